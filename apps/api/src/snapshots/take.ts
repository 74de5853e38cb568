import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Config,
  type Int,
  type ManagedRecord,
  type Place,
  type SnapshotCause,
  type SnapshotContents,
  type StreamInfo,
  type StreamState,
  stringifyJson,
  type Transfer,
  timedQuestion,
  withIntake,
} from "@headgate/shared";
import { NatsFailure } from "../nats/failure.ts";
import type { Servers } from "../nats/observer.ts";
import { countCarrying, hasPublishesAfter } from "../nats/scan.ts";
import type { Session } from "../nats/session.ts";
import { IncompleteSnapshot, receiveSnapshot } from "../nats/snapshot-receive.ts";
import { readSourced } from "../nats/sourced.ts";
import { countStranded } from "../nats/stranded.ts";
import { contentsOf, type SnapshotRow, type Snapshots } from "./snapshots.ts";
import { consumersOf, countsOf, fingerprintOf, readDeadlines, recordsOf, sampleAges, survey } from "./survey.ts";

const MOST_TRIES = 3;
/** An old server takes one snapshot of a stream at a time, and needs a while to notice that its reader has died. */
const BUSY_MS = 15_000;
const BUSY_PAUSE_MS = 250;

/** What is known of a snapshot when its first bytes arrive. */
export type Begun = Pick<SnapshotContents, "config" | "state" | "consumers">;
/** Sees each attempt's bytes on their way to the store. */
export type Onlooker = (begun: Begun, chunks: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>;

export interface TakeRequest {
  id: string;
  tenantId: string;
  cause: SnapshotCause;
  author: string;
  runId?: string;
  place: Place;
  stream: string;
  /** Where the server that is dialled may not be the one that stores the stream. */
  version?: string;
  /** Its config before its intake was stopped. */
  config?: Config;
  /** What closing it has changed, where it is to stay. */
  intake?: Config;
  /** Nothing may arrive while it is taken. */
  still?: boolean;
  /** It does not expire until it is released. */
  held?: boolean;
  records: ReadonlyMap<string, ManagedRecord>;
  /** Throwing here gives the snapshot up. */
  report(transfer: Transfer): void;
  /** Called before each attempt. */
  mayGoOn?(): Promise<void>;
  onlooker?: Onlooker;
}

/** A snapshot's row before anything is transferred. */
export function outlineOf(
  snapshots: Snapshots,
  request: Omit<TakeRequest, "report">,
  info: StreamInfo,
  version: string,
) {
  const { id, tenantId, cause, author, runId = null, place, stream } = request;
  const records = recordsOf(request.records.values(), place, info);
  const contents: SnapshotContents = {
    format: 1,
    archive: "files",
    version,
    place,
    stream,
    config: request.config ?? withIntake(info.config, request.intake),
    state: info.state as StreamState,
    least: 0,
    owed: 0,
    consumers: [],
    definition: records.stream?.definition,
    entries: records.entries.length > 0 ? records.entries : undefined,
  };
  const row = {
    id,
    tenantId,
    formerTenant: null,
    cause,
    author,
    runId,
    address: contents.definition?.address ?? `stream/${stream}`,
    status: "taking",
    location: snapshots.location,
    storeId: snapshots.storeId,
    ...snapshots.newObject(id),
    contents: stringifyJson(contents),
    size: 0n,
    checksum: null,
    error: null,
    asOf: null,
    expiresAt: snapshots.expiry(),
  };
  return { row, contents, definitions: records.consumers };
}

/**
 * Takes a snapshot, reads it back and marks it ready. Taking one id again goes on from what is there.
 * Throws `NatsFailure` or `SnapshotFailure`.
 */
export async function takeSnapshot(snapshots: Snapshots, servers: Servers, request: TakeRequest): Promise<SnapshotRow> {
  const busyUntil = performance.now() + BUSY_MS;
  for (let tries = 1; ; ) {
    try {
      return await servers.use(request.place, (session) => attempt(snapshots, session, request));
    } catch (error) {
      // NATS gives every failed snapshot the same code.
      const busy = error instanceof NatsFailure && /snapshot in progress/.test(error.message);
      if (busy && performance.now() < busyUntil) await sleep(BUSY_PAUSE_MS);
      else if (!(error instanceof IncompleteSnapshot) || tries++ === MOST_TRIES) throw error;
    }
  }
}

async function attempt(snapshots: Snapshots, session: Session, request: TakeRequest): Promise<SnapshotRow> {
  const { db } = snapshots.platform;
  const { id, stream, still, report } = request;
  const before = await survey(session, stream);
  const earlier = await db.snapshot.findUnique({ where: { id } });
  const lacksSome = (info: StreamInfo, last: Int) => still && hasPublishesAfter(session, info, last);
  if (earlier?.status === "ready" && !(await lacksSome(before.info, contentsOf(earlier).state.last_seq)))
    return earlier;

  await request.mayGoOn?.();
  const outline = outlineOf(snapshots, request, before.info, request.version ?? session.server.version);
  const { row } = outline;
  const { config } = outline.contents;
  if (earlier) await discardAttempt(snapshots, earlier);
  const { createdAt, usedBy } = await db.snapshot.upsert({ where: { id }, create: row, update: row });
  const seal = { size: 0, checksum: "" };
  const total = before.info.state.bytes;
  try {
    report({ activity: "saving", bytes: 0, total });
    const ages = await sampleAges(session, before.info);
    const { state, archive } = await receiveSnapshot(session, stream, (chunks, state) => {
      const passing = request.onlooker?.({ config, state, consumers: consumersOf(before, before) }, chunks);
      return snapshots.write(row, passing ?? chunks, seal, total, () =>
        report({ activity: "saving", bytes: Math.min(seal.size, total), total }),
      );
    });
    // Between the two, so that it covers every message that the copy will be held to.
    const deadlines = await readDeadlines(session, { ...before.info, state });
    const after = await survey(session, stream);
    if (await lacksSome(after.info, state.last_seq))
      throw new IncompleteSnapshot("messages kept arriving, so someone may have reopened the stream");
    const isQueue = after.info.config.retention !== "limits" && after.info.state.messages > 0;
    const stranded = (isQueue && (await countStranded(session, stream)).messages) || undefined;
    const question = timedQuestion(after.info, archive);
    const timed = (question && (await countCarrying(session, question)).messages) || undefined;
    const sourced = config.sources ? await readSourced(session, { ...before.info, config, state }) : undefined;
    const consumers = consumersOf(before, after).map((each) => ({
      ...each,
      definition: outline.definitions.get(each.name),
    }));
    const contents = {
      ...outline.contents,
      ...countsOf(state.last_seq, after),
      archive,
      state,
      consumers,
      ages,
      deadlines,
      stranded,
      timed,
      sourced,
      created: before.info.created,
      fingerprint: fingerprintOf(before),
    };
    const ready = {
      status: "ready",
      contents: stringifyJson(contents),
      size: BigInt(seal.size),
      checksum: seal.checksum,
      expiresAt: request.held ? null : snapshots.expiry(),
    };
    const taken = { ...row, ...ready, createdAt, usedBy };
    await snapshots.check(taken, report);
    await snapshots.label(taken, true);
    const { count } = await db.snapshot.updateMany({ where: { id, object: row.object }, data: ready });
    if (count === 0) throw new NatsFailure("closed", "The snapshot was deleted, or begun again, while it was taken.");
    return taken;
  } catch (error) {
    // A full disk needs its room back at once. The sweep tries again if this fails.
    await snapshots.removeObject(row).catch(() => undefined);
    throw error;
  }
}

/** Its row is about to name another object. If the store refuses now, a row without a tenant leaves it to the sweep. */
async function discardAttempt(snapshots: Snapshots, row: SnapshotRow): Promise<void> {
  const orphan = { ...row, id: randomUUID(), tenantId: null, runId: null, usedBy: null };
  await snapshots.removeObject(row).catch(() => snapshots.platform.db.snapshot.createMany({ data: orphan }));
}
