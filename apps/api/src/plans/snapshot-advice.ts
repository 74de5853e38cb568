import { type Blocker, formatCount, type Hazard, type PlanResult, type Warning } from "@headgate/shared";
import type { Db } from "../platform/index.ts";
import { contentsOf, HELD, OF_STREAMS, type SnapshotRow, unexpired } from "../snapshots/index.ts";

const holds = (row: SnapshotRow) =>
  `${formatCount(contentsOf(row).state.messages, "message")} from ${row.createdAt.toISOString().slice(0, 16)}Z`;

/**
 * Creating a missing stream again leaves it empty, so its hazard names the newest snapshot that could bring it back.
 * So does the blocker of one whose name another stream has taken.
 */
export async function withSnapshotsOfMissing(db: Db, tenantId: string, result: PlanResult): Promise<PlanResult> {
  const isMissing = ({ code }: Hazard | Blocker) => code === "missing" || code === "exists";
  const addresses = [
    ...result.changes.flatMap(({ address, hazards }) => (hazards.some(isMissing) ? address : [])),
    ...result.blockers.flatMap((blocker) => (isMissing(blocker) && blocker.address) || []),
  ];
  if (addresses.length === 0) return result;
  const rows = await db.snapshot.findMany({
    where: { tenantId, address: { in: addresses }, status: "ready", error: null, ...OF_STREAMS, ...unexpired() },
    orderBy: { createdAt: "desc" },
    distinct: ["address"],
  });
  const newest = new Map(rows.map((row) => [row.address, row]));

  const changes = result.changes.map((change) => {
    const row = newest.get(change.address);
    if (!row) return change;
    const advice = `Its newest snapshot holds ${holds(row)}. To bring those back instead, plan with --recover, or: headgate snapshots restore ${row.id}`;
    const advised = (hazard: Hazard) => ({ ...hazard, snapshotId: row.id, detail: `${hazard.detail} ${advice}` });
    return { ...change, hazards: change.hazards.map((hazard) => (isMissing(hazard) ? advised(hazard) : hazard)) };
  });
  const blockers = result.blockers.map((blocker) => {
    const row = isMissing(blocker) && newest.get(blocker.address ?? "");
    if (!row) return blocker;
    return { ...blocker, detail: `${blocker.detail} Snapshot ${row.id} holds the earlier one's ${holds(row)}.` };
  });
  return { ...result, changes, blockers };
}

/**
 * A failed migration or restore may have left a stream's only copy in a snapshot, and no later plan hides that.
 * Gives the warnings by tenant id, for all tenants or `only` one.
 */
export async function heldSnapshots(db: Db, only?: string): Promise<Map<string, Warning[]>> {
  const warnings = new Map<string, Warning[]>();
  const rows = await db.snapshot.findMany({ where: { tenantId: only, status: "ready", ...HELD } });
  for (const row of rows) {
    const { id, tenantId, runId, address } = row;
    if (!tenantId || (runId && (await db.run.count({ where: { id: runId, endedAt: null } })) > 0)) continue;
    const detail = `A run that did not finish left ${holds(row)} in snapshot ${id}, which may be their only copy. Restore it, or delete it if the stream has them.`;
    warnings.set(tenantId, [...(warnings.get(tenantId) ?? []), { code: "snapshot-held", address, detail }]);
  }
  return warnings;
}
