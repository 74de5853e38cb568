import {
  type Facts,
  findingKey,
  type OpenFinding,
  type Settled,
  samplesIn,
  settle,
  slotFor,
  useOf,
} from "@headgate/shared";
import { type AuditEvent, audit, SYSTEM_ACTOR } from "../../access/index.ts";
import { selectRows, type Tx, thenPause } from "../../platform/index.ts";
import type { TenantState } from "../../state/index.ts";
import { type Memory, type Remembered, recall, remember, type StoredFinding } from "./memory.ts";
import { type NewSample, savingSamples } from "./samples.ts";
import { addingUsage, type NewUsage } from "./usage.ts";

export interface HealthLook {
  state: TenantState;
  facts: Facts;
  endedAt: number;
}

type Judged = HealthLook & Settled & { before: Remembered };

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
 * `lastChecked` is each row's `checked_at` from before these looks.
 */
export async function recordHealth(tx: Tx, looks: HealthLook[], lastChecked: Map<string, number>): Promise<void> {
  const stored = await recall(
    tx,
    looks.map(({ state }) => state),
    lastChecked,
  );
  const judged: Judged[] = [];
  for (const look of looks) {
    const before = stored.get(look.state.id);
    if (before && !overlaps(look, before))
      judged.push({ ...look, before, ...(await thenPause(() => settle(look.facts, before.findings, before.memory))) });
  }
  const silences = await silencesOf(tx, judged.filter(hasNews));
  const changes: Changes = { memories: [], kept: [], cleared: [], samples: [], usage: [], events: [] };
  for (const each of judged) {
    const { state, facts } = each;
    const { findings, lookAgainAt } = addFindings(changes, each, silences);
    const memory = await thenPause(() => addFigures(changes, each, lookAgainAt));
    remember(state, facts.at, { memory, findings });
  }
  await saveFigures(tx, changes);
  await saveFindings(tx, changes);
  await audit(tx, ...changes.events);
}

/** A replica's clock may run this far ahead of another's. Beyond it, the clock has been set back. */
const MOST_SKEW_MS = 10 * 60_000;

/** Another replica has stored a look that overlaps this one, and so may have seen something later. */
function overlaps({ facts }: HealthLook, { memory }: Remembered): boolean {
  const lateMs = (memory?.endedAt ?? 0) - facts.at;
  return lateMs > 0 && lateMs < MOST_SKEW_MS;
}

/** It has a finding that webhooks have yet to hear of. */
function hasNews({ findings, before }: Judged): boolean {
  const told = new Set(before.findings.filter(({ announced }) => announced).map(findingKey));
  return findings.some((finding) => !told.has(findingKey(finding)));
}

/** When each ends, by the tenant's id and the finding's key. */
async function silencesOf(tx: Tx, looks: HealthLook[]): Promise<Map<string, number>> {
  if (looks.length === 0) return new Map();
  const rows = await tx.$queryRaw<{ id: string; address: string; code: string; until: Date }[]>`
    SELECT tenant_id::text AS id, address, code, until FROM health_silences
    WHERE tenant_id = ANY(${looks.map(({ state }) => state.id)}::uuid[]) AND until > now()`;
  return new Map(rows.map((silence) => [`${silence.id} ${findingKey(silence)}`, silence.until.getTime()]));
}

function addFindings(changes: Changes, judged: Judged, silences: Map<string, number>) {
  const { id, slug } = judged.state;
  const open = new Map(judged.before.findings.map((finding) => [findingKey(finding), finding]));
  let { lookAgainAt } = judged;
  const tell = (action: string, { address, code, severity, detail, since }: OpenFinding) => {
    const after = { address, code, severity, since: new Date(since).toISOString() };
    changes.events.push({ actor: SYSTEM_ACTOR, action, tenant: slug, target: address, detail, after });
  };
  const findings: StoredFinding[] = [];
  for (const finding of judged.findings) {
    const key = findingKey(finding);
    const [known, silencedUntil] = [open.get(key), silences.get(`${id} ${key}`)];
    const announced = known?.announced || silencedUntil === undefined;
    if (!announced) lookAgainAt = Math.min(lookAgainAt ?? silencedUntil, silencedUntil);
    else if (!known?.announced) tell("health.raised", finding);
    const now: StoredFinding = { ...finding, announced };
    if ((Object.keys(now) as (keyof StoredFinding)[]).some((each) => now[each] !== known?.[each]))
      changes.kept.push({ id, ...now });
    findings.push(now);
    open.delete(key);
  }
  for (const finding of open.values()) {
    changes.cleared.push({ id, address: finding.address, code: finding.code });
    if (finding.announced) tell("health.cleared", finding);
  }
  return { findings, lookAgainAt };
}

function addFigures(changes: Changes, judged: Judged, lookAgainAt: number | undefined): Memory {
  const { facts, endedAt, memory } = judged;
  const [{ id, slug }, was] = [judged.state, judged.before.memory];
  const lastSampledAt = was && was.endedAt <= facts.at ? was.sampledAt : 0;
  const slot = facts.streams.length > 0 ? slotFor(facts.at, lastSampledAt) : undefined;
  if (slot) changes.samples.push({ id, ...slot, at: facts.at, figures: samplesIn(facts) });
  const use = useOf(facts, memory.readings, was?.readings);
  if (use) changes.usage.push({ id, slug, at: facts.at, ...use });
  const next = { ...memory, endedAt, sampledAt: slot ? facts.at : lastSampledAt };
  changes.memories.push({ id, body: JSON.stringify(next), lookAgainAt });
  return next;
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
