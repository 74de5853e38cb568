import { randomBytes } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { type SnapshotContents, stringifyJson, type Transfer } from "@headgate/shared";
import pLimit from "p-limit";
import { parseStored } from "../platform/formats.ts";
import { isDatabaseDown, type Platform, Prisma, type rows } from "../platform/index.ts";
import { IN_DATA_FOLDER } from "../platform/snapshot-places.ts";
import { RestoreTurns } from "./restore-turns.ts";
import { SnapshotRows } from "./rows.ts";
import { decrypt, encrypt, type Seal, storedSize, verify } from "./store/cipher.ts";
import { DatabaseStore } from "./store/database-store.ts";
import { getsLabel, labelOf, writeLabel } from "./store/labels.ts";
import { isNamed, locationOf, openStore, storeIdOf } from "./store/locations.ts";
import { SnapshotFailure, type Store } from "./store/store.ts";

export type SnapshotRow = rows.Snapshot;
type Stored = Pick<SnapshotRow, "location" | "object">;
type Keyed = Stored & Pick<SnapshotRow, "key">;
type Sealed = Keyed & Pick<SnapshotRow, "size" | "checksum">;

/** A replica that has not shown its store for this long is taken to be gone. */
const PRESENT_MS = 15_000;
export const MAY_BE_SWEPT =
  "((tenant_id IS NULL AND former_tenant IS NULL) OR expires_at <= now() OR (status = 'taking' AND run_id IS NOT NULL))";
const SWEPT_AT_ONCE = 200;
const CHECKS_AT_ONCE = 8;

export const contentsOf = ({ contents }: Pick<SnapshotRow, "contents">) =>
  parseStored<SnapshotContents>("snapshot", contents);

/** How old its data is. */
export const asOf = (row: Pick<SnapshotRow, "asOf" | "createdAt">) => row.asOf ?? row.createdAt;

/** No run that took it, or is restoring it, is still going. */
export const IS_IDLE = Prisma.sql`NOT EXISTS (
  SELECT FROM runs WHERE runs.id IN (snapshots.run_id, snapshots.used_by) AND runs.ended_at IS NULL)`;

/** The snapshots' bytes: encrypted on the way into the store, checked on the way out, and removed when they expire. */
export class Snapshots {
  readonly location: string;
  /** Equal for replicas that see the same snapshots. */
  readonly storeId: string;
  readonly rows: SnapshotRows;
  readonly restoreTurns = new RestoreTurns();
  readonly #stores = new Map<string, Promise<Store>>();
  readonly #checks = pLimit(CHECKS_AT_ONCE);
  #otherStores: string[] = [];

  constructor(readonly platform: Platform) {
    this.location = locationOf(platform.config);
    this.storeId = storeIdOf(this.location);
    this.rows = new SnapshotRows(platform.db, () => this.expiry());
  }

  /** Why no snapshot can be relied on now. */
  get fault(): string | undefined {
    return this.#otherStores.length > 0
      ? "Headgate's replicas do not share a snapshot store. Give them all the same HEADGATE_SNAPSHOT_URL."
      : undefined;
  }

  async start(): Promise<void> {
    await this.compareStores();
    if (this.platform.config.databaseUrl && !this.platform.standby.since) await this.#emptyDataFolder();
  }

  /** Release 0.1.0 kept snapshots in the data folder on PostgreSQL too, where they would go with the container. */
  async #emptyDataFolder(): Promise<void> {
    const { db, log } = this.platform;
    const { location, storeId } = this;
    const [folder, store] = [await this.#store({ location: IN_DATA_FOLDER }), await this.#store({ location })];
    // The setting may name that very folder.
    const [from, to] = await Promise.all([folder, store].map(({ name }) => realpath(name).catch(() => name)));
    if (from === to) return;
    for (const row of await db.snapshot.findMany({ where: { location: IN_DATA_FOLDER, status: "ready" } })) {
      const { id, object } = row;
      if (!existsSync(join(folder.name, object))) continue;
      try {
        await store.write(object, createReadStream(join(folder.name, object)), Number(row.size));
        await this.check({ ...row, location }, () => {});
        await db.snapshot.updateMany({ where: { id }, data: { location, storeId } });
        await folder.remove(object, false);
      } catch (err) {
        log.warn({ err, snapshot: id }, "Could not move a snapshot out of the data folder");
      }
    }
  }

  /** Shows this replica's store to the others, and looks at theirs. */
  async compareStores(): Promise<void> {
    const { config, db } = this.platform;
    if (!config.databaseUrl) return;
    const others = await db.$queryRaw<{ id: string }[]>`
      WITH shown AS (
        INSERT INTO snapshot_stores VALUES (${this.storeId}, now()) ON CONFLICT (id) DO UPDATE SET seen_at = now()
      ) SELECT id FROM snapshot_stores WHERE id <> ${this.storeId} AND seen_at > now() - ${PRESENT_MS} * interval '1 millisecond'`;
    this.#otherStores = others.map(({ id }) => id);
  }

  async stop(): Promise<void> {
    const { config, db } = this.platform;
    if (config.databaseUrl) await db.snapshotStore.deleteMany({ where: { id: this.storeId } }).catch(() => undefined);
  }

  /** A name and a key for one attempt at a snapshot. */
  newObject(id: string): Pick<SnapshotRow, "object" | "key"> {
    const object = `${id}.${randomBytes(8).toString("hex")}`;
    return { object, key: this.platform.secrets.seal(randomBytes(32).toString("base64"), `snapshot/${object}`) };
  }

  expiry(): Date {
    return new Date(Date.now() + this.platform.config.snapshotTtlMs);
  }

  /** Throws `SnapshotFailure`, or what reading `chunks` or `tick` threw. */
  async write(
    row: Keyed,
    chunks: AsyncIterable<Uint8Array>,
    seal: Seal,
    size: number,
    tick: () => void,
  ): Promise<void> {
    const store = await this.#store(row);
    let upstream: unknown;
    const source = async function* (key: Buffer) {
      const pieces = encrypt(key, chunks, seal);
      const fail = (error: unknown) => {
        upstream = error;
        throw error;
      };
      const next = () =>
        pieces.next().then((piece) => {
          tick();
          return piece;
        });
      for (let piece = await next().catch(fail); !piece.done; piece = await next().catch(fail)) yield piece.value;
    };
    await store.write(row.object, source(this.#key(row)), size).catch((error) => {
      throw upstream ?? refusal(store, "written to", error);
    });
  }

  /** The archive, as the server sent it. Throws `SnapshotFailure`. */
  read(row: Sealed, report: (transfer: Transfer) => void): AsyncIterable<Uint8Array> {
    return this.#readThrough(decrypt, row, "restoring", report);
  }

  /** Reads it to its end. Throws `SnapshotFailure`. */
  async check(row: Sealed, report: (transfer: Transfer) => void): Promise<void> {
    for await (const _ of this.#readThrough(verify, row, "checking", report));
  }

  /** Like `check`, when its turn comes. It notes what it finds, so that no recovery chooses a damaged one. */
  async examine(row: SnapshotRow, report: (transfer: Transfer) => void = () => {}): Promise<void> {
    const note = (error: string | null) =>
      this.platform.db.snapshot.updateMany({ where: { id: row.id }, data: { error } });
    try {
      await this.#checks(() => this.check(row, report));
    } catch (error) {
      const isDamage = error instanceof SnapshotFailure && error.code === "snapshot-damaged";
      // What a glance shows is not noted, since a disk that was not mounted may come back.
      if (isDamage && !(await this.glanceAt(row)))
        await note(stringifyJson({ code: error.code, detail: error.message }));
      throw error;
    }
    if (row.error) await note(null);
  }

  /** What is wrong with it, as far as that shows without reading it. Throws `SnapshotFailure` if the store does not say. */
  async glanceAt(row: Stored & Pick<SnapshotRow, "size">): Promise<string | undefined> {
    const store = await this.#store(row);
    const size = await store.sizeOf(row.object).catch((error) => Promise.reject(refusal(store, "looked up in", error)));
    const stored = storedSize(Number(row.size));
    if (size === undefined) return `is missing from ${store.name}`;
    return size === stored ? undefined : `is damaged: it has ${size} bytes, where ${stored} were stored`;
  }

  /** Puts a snapshot's row beside it, unless that is there, or the store would be lost with the database. */
  async label(row: SnapshotRow, isNew: boolean): Promise<void> {
    if (!getsLabel(row) || !isNamed(row.location)) return;
    const store = await this.#store(row);
    try {
      if (isNew || !(await store.sizeOf(labelOf(row.object))))
        await writeLabel(store, row.object, this.platform.secrets, { row: { ...row, size: String(row.size) } });
    } catch (error) {
      throw refusal(store, "written to", error);
    }
  }

  async *#readThrough(
    open: typeof decrypt,
    row: Sealed,
    activity: Transfer["activity"],
    report: (transfer: Transfer) => void,
  ) {
    const store = await this.#store(row);
    const stored = async function* () {
      try {
        yield* store.read(row.object);
      } catch (error) {
        throw refusal(store, "read from", error);
      }
    };
    const total = Number(row.size);
    let bytes = 0;
    report({ activity, bytes, total });
    for await (const chunk of open(this.#key(row), stored(), { size: total, checksum: row.checksum ?? "" })) {
      bytes = Math.min(total, bytes + chunk.length);
      yield chunk;
      report({ activity, bytes, total });
    }
  }

  async removeObject(row: Stored & Pick<SnapshotRow, "status" | "cause">): Promise<void> {
    const store = await this.#store(row);
    if (getsLabel(row)) await store.remove(labelOf(row.object), false);
    await store.remove(row.object, row.status !== "ready");
  }

  /** Removes what has expired, is nobody's, or a run left unfinished. Another replica's own store is left to that replica. */
  async sweep(only: string | null = null): Promise<void> {
    const { db } = this.platform;
    // Marking comes first, so that no restore starts on what is about to go.
    const due = await db.$queryRaw<(Stored & { id: string; status: string; cause: string })[]>`
      UPDATE snapshots SET status = CASE status WHEN 'ready' THEN 'gone' ELSE status END WHERE id IN (
        SELECT id FROM snapshots WHERE ${Prisma.raw(MAY_BE_SWEPT)}
          AND ${IS_IDLE} AND store_id <> ALL(${this.#otherStores}::text[]) AND id = coalesce(${only}::uuid, id)
        ORDER BY random() LIMIT ${SWEPT_AT_ONCE} FOR UPDATE SKIP LOCKED)
      RETURNING id::text, status, cause, location, object`;
    const removed: string[] = [];
    const failures = new Map<string, unknown>();
    for (const row of due) {
      if (failures.has(row.location)) continue;
      await this.removeObject({ ...row, status: row.status === "gone" ? "ready" : row.status }).then(
        () => removed.push(row.id),
        (error) => failures.set(row.location, error),
      );
    }
    if (removed.length > 0) await db.snapshot.deleteMany({ where: { id: { in: removed } } });
    for (const error of failures.values()) throw error;
  }

  /** A snapshot stays readable where it was put, after the setting has changed. */
  #store({ location }: Pick<Stored, "location">): Promise<Store> {
    const store = this.#stores.get(location) ?? openStore(location, this.platform);
    this.#stores.set(location, store);
    return store;
  }

  #key({ object, key }: Keyed): Buffer {
    return Buffer.from(this.platform.secrets.open(key, `snapshot/${object}`), "base64");
  }
}

const PLAIN_CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  TimeoutError: "it does not answer",
  AbortError: "it does not answer",
};

export function refusal(store: Store, verb: string, error: unknown): unknown {
  // Where the store is the database, the run is interrupted like any other, and goes on when that is back.
  if (store instanceof DatabaseStore && isDatabaseDown(error)) return error;
  const { code, name, message } = error as NodeJS.ErrnoException;
  if (verb === "read from" && (code === "ENOENT" || name === "NoSuchKey"))
    return new SnapshotFailure("snapshot-damaged", `The snapshot is missing from ${store.name}.`);
  const cause = PLAIN_CAUSES[code ?? ""] ?? PLAIN_CAUSES[name] ?? (message?.replace(/\.$/, "") || code || name);
  return new SnapshotFailure("snapshot-store", `The snapshot could not be ${verb} ${store.name}: ${cause}.`);
}
