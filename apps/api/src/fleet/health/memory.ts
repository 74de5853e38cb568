// What a tenant's last check left for the next.
import type { HealthMemory, OpenFinding } from "@headgate/shared";
import type { Tx } from "../../platform/index.ts";
import type { TenantState } from "../../state/index.ts";

export type StoredFinding = OpenFinding & { announced: boolean };
export type Memory = HealthMemory & { sampledAt: number; endedAt: number };

export interface Remembered {
  memory: Memory | undefined;
  findings: StoredFinding[];
}

/** Cache. Key: the tenant's state and its row's `checked_at`, which differs after a rollback or another replica's check. */
const written = new WeakMap<TenantState, Remembered & { checkedAt: number }>();

export function remember(state: TenantState, checkedAt: number, remembered: Remembered): void {
  written.set(state, { ...remembered, checkedAt });
}

/** By id, for the tenants that still exist. */
export async function recall(
  tx: Tx,
  states: TenantState[],
  lastChecked: Map<string, number>,
): Promise<Map<string, Remembered>> {
  const known = new Map<string, Remembered>();
  const unknown: string[] = [];
  for (const state of states) {
    const last = written.get(state);
    if (last && last.checkedAt === lastChecked.get(state.id)) known.set(state.id, last);
    else unknown.push(state.id);
  }
  if (unknown.length === 0) return known;
  const rows = await tx.$queryRaw<{ id: string; memory: string | null; findings: StoredFinding[] | null }[]>`
    SELECT id::text, (SELECT body FROM health_memories WHERE tenant_id = tenants.id) AS memory,
      (SELECT json_agg(f) FROM (
        SELECT address, code, severity, detail, remedy, path, basis, announced, extract(epoch FROM since) * 1000 AS since
        FROM health_findings WHERE tenant_id = tenants.id) f) AS findings
    FROM tenants WHERE id = ANY(${unknown}::uuid[])`;
  for (const { id, memory, findings } of rows)
    known.set(id, { memory: memory ? JSON.parse(memory) : undefined, findings: findings ?? [] });
  return known;
}
