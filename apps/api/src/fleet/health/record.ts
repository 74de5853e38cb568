import {
  type Facts,
  findingKey,
  type HealthMemory,
  type OpenFinding,
  samplesIn,
  settle,
  slotFor,
  useOf,
} from "@headgate/shared";
import { type AuditEvent, audit, SYSTEM_ACTOR } from "../../access/index.ts";
import { selectRows, type Tx, thenPause } from "../../platform/index.ts";
import type { TenantState } from "../../state/index.ts";
import { type NewSample, savingSamples } from "./samples.ts";
import { addingUsage, type NewUsage } from "./usage.ts";

export interface HealthLook {
  state: TenantState;
  facts: Facts;
  endedAt: number;
}

type StoredFinding = OpenFinding & { announced: boolean };
type Memory = HealthMemory & { sampledAt: number; endedAt: number };

interface Before {
  id: string;
  memory: string | null;
  findings: StoredFinding[] | null;
  silences: { address: string; code: string; until: number }[] | null;
}

interface Changes {
  memories: { id: string; body: string; lookAgainAt: number | undefined }[];
  kept: (StoredFinding & { id: string })[];
  cleared: { id: string; address: string; code: string }[];
  samples: NewSample[];
  usage: NewUsage[];
  events: AuditEvent[];
}

/**
 * Stores what these looks show. `tx` must hold the tenants' rows of `tenant_checks`: replicas then take turns, each
 * starts from what the other left, and so every event is recorded once and every message counted once.
 */
export async function recordHealth(tx: Tx, looks: HealthLook[]): Promise<void> {
  const stored = await tx.$queryRaw<Before[]>`
    SELECT id::text, (SELECT body FROM health_memories WHERE tenant_id = tenants.id) AS memory,
      (SELECT json_agg(f) FROM (
        SELECT address, code, severity, detail, remedy, path, basis, announced, extract(epoch FROM since) * 1000 AS since
        FROM health_findings WHERE tenant_id = tenants.id) f) AS findings,
      (SELECT json_agg(s) FROM (
        SELECT address, code, extract(epoch FROM until) * 1000 AS until
        FROM health_silences WHERE tenant_id = tenants.id AND until > now()) s) AS silences
    FROM tenants WHERE id = ANY(${looks.map(({ state }) => state.id)}::uuid[])`;
  const byId = new Map(stored.map((before) => [before.id, before]));
  const changes: Changes = { memories: [], kept: [], cleared: [], samples: [], usage: [], events: [] };
  for (const look of looks) {
    const before = byId.get(look.state.id);
    if (before) await thenPause(() => addChanges(changes, look, before));
  }
  await saveFigures(tx, changes);
  await saveFindings(tx, changes);
  await audit(tx, ...changes.events);
}

/** A replica's clock may run this far ahead of another's. Beyond it, the clock has been set back. */
const MOST_SKEW_MS = 10 * 60_000;

function addChanges(changes: Changes, { state: { id, slug }, facts, endedAt }: HealthLook, before: Before): void {
  const was: Memory | undefined = JSON.parse(before.memory ?? "null") ?? undefined;
  const lateMs = (was?.endedAt ?? 0) - facts.at;
  // Another replica has stored a look that overlaps this one, and so may have seen something later.
  if (lateMs > 0 && lateMs < MOST_SKEW_MS) return;
  const open = new Map(before.findings?.map((finding) => [findingKey(finding), finding]));
  const silences = new Map(before.silences?.map((silence) => [findingKey(silence), silence.until]));
  let { memory, findings, lookAgainAt } = settle(facts, [...open.values()], was);

  const tell = (action: string, { address, code, severity, detail, since }: OpenFinding) => {
    const after = { address, code, severity, since: new Date(since).toISOString() };
    changes.events.push({ actor: SYSTEM_ACTOR, action, tenant: slug, target: address, detail, after });
  };
  for (const finding of findings) {
    const key = findingKey(finding);
    const [known, silencedUntil] = [open.get(key), silences.get(key)];
    const announced = known?.announced || silencedUntil === undefined;
    if (!announced) lookAgainAt = Math.min(lookAgainAt ?? silencedUntil, silencedUntil);
    else if (!known?.announced) tell("health.raised", finding);
    const now: StoredFinding = { ...finding, announced };
    if ((Object.keys(now) as (keyof StoredFinding)[]).some((each) => now[each] !== known?.[each]))
      changes.kept.push({ id, ...now });
    open.delete(key);
  }
  for (const finding of open.values()) {
    changes.cleared.push({ id, address: finding.address, code: finding.code });
    if (finding.announced) tell("health.cleared", finding);
  }

  const lastSampledAt = lateMs > 0 ? 0 : (was?.sampledAt ?? 0);
  const slot = facts.streams.length > 0 ? slotFor(facts.at, lastSampledAt) : undefined;
  if (slot) changes.samples.push({ id, ...slot, at: facts.at, figures: samplesIn(facts) });
  const use = useOf(facts, memory.readings, was?.readings);
  if (use) changes.usage.push({ id, slug, at: facts.at, ...use });
  const next: Memory = { ...memory, endedAt, sampledAt: slot ? facts.at : lastSampledAt };
  changes.memories.push({ id, body: JSON.stringify(next), lookAgainAt });
}

/** Every check has these, so they take one statement. */
async function saveFigures(tx: Tx, { memories, samples, usage }: Changes): Promise<void> {
  if (memories.length === 0) return;
  await tx.$executeRaw`
    WITH sampled AS (${savingSamples(samples)}), used AS (${addingUsage(usage)})
    INSERT INTO health_memories (tenant_id, body)
    ${selectRows([
      ["uuid", memories.map(({ id }) => id)],
      ["text", memories.map(({ body }) => body)],
    ])}
    ON CONFLICT (tenant_id) DO UPDATE SET body = excluded.body`;
  const early = memories.flatMap(({ id, lookAgainAt: at }) => (at === undefined ? [] : { id, at }));
  if (early.length === 0) return;
  await tx.$executeRaw`
    UPDATE tenant_checks SET due_at = least(due_at, to_timestamp(given.at / 1000))
    FROM json_to_recordset(${JSON.stringify(early)}::json) AS given (id uuid, at float8) WHERE tenant_id = given.id`;
}

async function saveFindings(tx: Tx, { kept, cleared }: Changes): Promise<void> {
  if (kept.length + cleared.length === 0) return;
  await tx.$executeRaw`
    WITH cleared AS (
      DELETE FROM health_findings f USING json_to_recordset(${JSON.stringify(cleared)}::json) AS gone (id uuid, address text, code text)
      WHERE (f.tenant_id, f.address, f.code) = (gone.id, gone.address, gone.code)
    )
    INSERT INTO health_findings (tenant_id, address, code, severity, detail, remedy, path, basis, announced, since)
    SELECT id, address, code, severity, detail, remedy, path, basis, announced, to_timestamp(since / 1000)
    FROM json_to_recordset(${JSON.stringify(kept)}::json) AS given (id uuid, address text, code text, severity text,
      detail text, remedy text, path text, basis text, announced boolean, since float8)
    ON CONFLICT (tenant_id, address, code) DO UPDATE SET severity = excluded.severity, detail = excluded.detail,
      remedy = excluded.remedy, path = excluded.path, basis = excluded.basis, announced = excluded.announced`;
}
