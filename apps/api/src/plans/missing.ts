import { formatCount, type Hazard, type PlanResult } from "@headgate/shared";
import type { Db } from "../platform/index.ts";
import { contentsOf, unexpired } from "../vault/index.ts";

/** Creating a missing stream again leaves it empty, so its hazard names the newest snapshot that could bring it back. */
export async function withSnapshotsOfMissing(db: Db, tenantId: string, result: PlanResult): Promise<PlanResult> {
  const isMissing = ({ code }: Hazard) => code === "missing";
  const addresses = result.changes.flatMap(({ address, hazards }) => (hazards.some(isMissing) ? address : []));
  if (addresses.length === 0) return result;
  const rows = await db.snapshot.findMany({
    where: { tenantId, address: { in: addresses }, status: "ready", ...unexpired() },
    orderBy: { createdAt: "desc" },
    distinct: ["address"],
  });
  const newest = new Map(rows.map((row) => [row.address, row]));
  const changes = result.changes.map((change) => {
    const row = newest.get(change.address);
    if (!row) return change;
    const holds = `${formatCount(contentsOf(row).state.messages, "message")} from ${row.createdAt.toISOString().slice(0, 16)}Z`;
    const advice = `Its newest snapshot holds ${holds}. To bring those back instead: headgate snapshots restore ${row.id}`;
    const advised = (hazard: Hazard) => ({ ...hazard, snapshotId: row.id, detail: `${hazard.detail} ${advice}` });
    return { ...change, hazards: change.hazards.map((hazard) => (isMissing(hazard) ? advised(hazard) : hazard)) };
  });
  return { ...result, changes };
}
