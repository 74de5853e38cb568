import { isSameCreation } from "@headgate/shared";
import type { Tx } from "../../platform/index.ts";
import { contentsOf, type SnapshotRow, type Snapshots, unexpired } from "../../snapshots/index.ts";
import type { Job } from "./jobs.ts";

/**
 * Decides what becomes of a stream's backups once `newest` is good, and gives the part for a transaction.
 * Only those that are whole and of today's stream count towards `keep`. The others last as any snapshot does.
 */
export async function keeping(snapshots: Snapshots, { tenantId, address, keep }: Job, newest: SnapshotRow) {
  const { created = "", version } = contentsOf(newest);
  const earlier = await snapshots.platform.db.snapshot.findMany({
    where: { tenantId, address, cause: "backup", status: "ready", id: { not: newest.id }, ...unexpired() },
    orderBy: { createdAt: "desc" },
  });
  const [kept, surplus, others]: [string[], string[], string[]] = [[newest.id], [], []];
  for (const row of earlier) {
    const isOfToday = !row.error && isSameCreation(contentsOf(row).created ?? "", created, version);
    // Only one that is about to push another out has to prove that it is there.
    const isCounted = async () => earlier.length < keep || !(await snapshots.glanceAt(row));
    if (isOfToday && kept.length >= keep) surplus.push(row.id);
    else (isOfToday && (await isCounted()) ? kept : others).push(row.id);
  }
  return async (tx: Tx) => {
    const expire = (ids: string[], expiresAt: Date | null, only: object) =>
      ids.length > 0 && tx.snapshot.updateMany({ where: { id: { in: ids }, ...only }, data: { expiresAt } });
    if (newest.asOf) await tx.snapshot.updateMany({ where: { id: newest.id }, data: { asOf: newest.asOf } });
    // Someone may have deleted one meanwhile.
    await expire(kept, null, { expiresAt: { gt: new Date() } });
    await expire(surplus, new Date(0), {});
    await expire(others, snapshots.expiry(), { expiresAt: null });
  };
}
