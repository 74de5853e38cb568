import { randomUUID } from "node:crypto";
import {
  backingAddressOf,
  nearest,
  normalOf,
  Outage,
  type Questions,
  SCHEMAS,
  type StreamInfo,
  snapshotObstacle,
  streamBehaviour,
  stringifyJson,
} from "@headgate/shared";
import { type Actor, audit, authorizeDocument } from "../../access/index.ts";
import { invalidAt, Problem } from "../../http/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { RUNS_CHANGED } from "../../runs/index.ts";
import { contentsOf, outlineOf, SnapshotFailure, takeSnapshot } from "../../snapshots/index.ts";
import type { Services, TenantState } from "../../state/index.ts";

export const QUEUE = "snapshots";
const REPORT_MS = 400;
/** Long enough for whoever asked to read why. */
const FAILED_LIFE_MS = 60 * 60_000;

/** Queues a snapshot of a managed stream or bucket, and gives its id. Throws 409 or 422. */
export async function requestSnapshot(
  services: Services,
  state: TenantState,
  actor: Actor,
  address: string,
): Promise<string> {
  const { db, jobs } = services.platform;
  const streams = [...state.records.values()].filter(({ definition }) => SCHEMAS[definition.kind].holdsMessages);
  const record = streams.find(({ definition }) =>
    [definition.address, backingAddressOf(definition.address)].includes(address),
  );
  if (!record) {
    const similar = nearest(
      address,
      streams.slice(0, 1000).map(({ definition }) => definition.address),
    );
    const detail = `${state.slug} manages no stream or bucket at that address.${similar ? ` The nearest is ${similar}.` : ""}`;
    throw invalidAt("/address", detail);
  }
  authorizeDocument(actor, state.slug, record.definition.document, address);
  const { place, stream } = record.definition;
  const refuse = (why: string) => new Problem(409, "snapshot-failed", `No snapshot of ${address} can be taken. ${why}`);
  const [listing, info, access] = await services.serversOf(state).answer([
    { ask: "streams", place },
    { ask: "stream", place, stream },
    { ask: "snapshot", place, stream },
  ]);
  for (const answer of [listing, info, access]) if (answer instanceof Outage) throw refuse(answer.detail);
  if (!info) throw refuse("It is not on the server.");
  const { version } = (listing as Questions["streams"]["answer"]).server;
  const obstacle =
    services.snapshots.fault ??
    snapshotObstacle(normalOf(streamBehaviour, (info as StreamInfo).config), version) ??
    (access as Questions["snapshot"]["answer"]).refusal;
  if (obstacle) throw refuse(obstacle);

  const request = { id: randomUUID(), tenantId: state.id, author: actor.name, place, stream, records: state.records };
  const { row } = outlineOf(services.snapshots, { ...request, cause: "request" }, info as StreamInfo, version);
  await db.$transaction(async (tx) => {
    await tx.snapshot.createMany({ data: row });
    const target = `snapshot/${row.id}`;
    await audit(tx, { actor, action: "snapshot.take", tenant: state.slug, target, detail: row.address });
    await jobs.enqueue(QUEUE, { id: row.id }, { tx, retries: 5 });
  });
  return row.id;
}

/** The job. After a crash it starts the snapshot again. */
export async function takeRequested(services: Services, id: string, signal: AbortSignal): Promise<void> {
  const { db, events } = services.platform;
  const where = { id, status: "taking" };
  const row = await db.snapshot.findFirst({ where });
  const state = row?.tenantId && (await services.states.load(row.tenantId));
  if (!row || !state) return;
  const { place, stream, version } = contentsOf(row);
  let reportedAt = performance.now();
  try {
    await takeSnapshot(services.snapshots, services.serversOf(state), {
      ...{ id, place, stream, version, tenantId: state.id, author: row.author, records: state.records },
      cause: "request",
      report({ activity, bytes }) {
        signal.throwIfAborted();
        if (activity !== "saving" || performance.now() - reportedAt < REPORT_MS) return;
        reportedAt = performance.now();
        db.snapshot.updateMany({ where, data: { size: bytes } }).catch(() => undefined);
      },
    });
  } catch (cause) {
    if (signal.aborted || !(cause instanceof NatsFailure || cause instanceof SnapshotFailure)) throw cause;
    const error = stringifyJson({ code: "snapshot-failed", detail: cause.message });
    const expiresAt = new Date(Date.now() + FAILED_LIFE_MS);
    await db.snapshot.updateMany({ where, data: { status: "failed", error, expiresAt } });
  }
  events.publish(RUNS_CHANGED, [id]);
}
