import { batched, type Db, type rows } from "../platform/index.ts";

/** It may be a stream's only copy. A backup has no expiry either, but its schedule says when it goes. */
export const HELD = { expiresAt: null, cause: { not: "backup" } };

/** One that has expired is gone for callers, though the sweep may not have come by yet. */
export const unexpired = () => ({ OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] });

/** The cause of a snapshot that holds one message, and so can bring no stream back. */
export const ONE_MESSAGE = "delete-message";
export const OF_STREAMS = { cause: { not: ONE_MESSAGE } };

/** A tenant may have thousands, so few tenants share a statement. */
const GATHERED = { most: 32, gapMs: 25 };

/** What runs read and change of snapshots' rows. Calls that overlap are joined, as a fleet's recovery makes hundreds. */
export class SnapshotRows {
  constructor(
    private readonly db: Db,
    private readonly expiry: () => Date,
  ) {}

  readonly byId = batched(async (ids: string[]): Promise<(rows.Snapshot | undefined)[]> => {
    const found = await this.db.snapshot.findMany({ where: { id: { in: ids } } });
    return ids.map((id) => found.find((row) => row.id === id));
  });

  /** Those that could bring a stream back. */
  readonly ofTenant = batched(async (tenantIds: string[]) => {
    const found = await this.db.snapshot.findMany({
      where: { tenantId: { in: tenantIds }, status: "ready", ...OF_STREAMS, ...unexpired() },
    });
    return tenantIds.map((id) => found.filter((row) => row.tenantId === id));
  }, GATHERED);

  /** Keeps a snapshot from going while a run restores it. False if that is too late. */
  readonly hold = batched(async (asked: { id: string; runId: string }[]) => {
    const marked = await this.db.$queryRaw<{ id: string }[]>`
      UPDATE snapshots SET used_by = asked.run_id
      FROM unnest(${asked.map(({ id }) => id)}::uuid[], ${asked.map(({ runId }) => runId)}::uuid[]) AS asked (id, run_id)
      WHERE snapshots.id = asked.id AND status = 'ready' AND (expires_at IS NULL OR expires_at > ${new Date()})
      RETURNING snapshots.id::text`;
    return asked.map(({ id }) => marked.some((row) => row.id === id));
  });

  /** Lets a snapshot that was kept as an only copy expire again. */
  readonly release = batched<string, void>((ids) => this.#expire(ids, this.expiry()));

  /** The same, at once. */
  async erase(id: string): Promise<void> {
    await this.#expire([id], new Date(0));
  }

  async #expire(ids: string[], expiresAt: Date): Promise<[]> {
    await this.db.snapshot.updateMany({ where: { id: { in: ids }, ...HELD }, data: { expiresAt } });
    return [];
  }
}
