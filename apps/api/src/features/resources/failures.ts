import { type Failure, parseJson, type Resource } from "@headgate/shared";
import type { OutlineEntry } from "../../plans/index.ts";
import type { Db } from "../../platform/index.ts";
import type { Entry } from "../../runs/index.ts";

const RUNS_SEARCHED = 10;
/** With more resources waiting, looking for each would cost more than reading the runs. */
const MOST_SOUGHT = 50;

/** Gives each resource that still waits for a change the failure of its last step, if that failed. */
export async function addFailures(db: Db, tenantId: string, resources: Resource[]): Promise<void> {
  const waiting = new Map(resources.filter(({ action }) => action).map((resource) => [resource.address, resource]));
  if (waiting.size === 0) return;
  // The console asks every few seconds, so only the runs that had a step for a waiting resource are read.
  const sought =
    waiting.size <= MOST_SOUGHT ? [...waiting.keys()].map((address) => `[${JSON.stringify(address)},`) : [""];
  const runs = await db.$queryRaw<{ runId: string; createdAt: Date }[]>`
    SELECT failed.id::text AS "runId", failed.created_at AS "createdAt" FROM (
      SELECT id, plan_id, created_at FROM runs WHERE tenant_id = ${tenantId}::uuid AND status = 'failed' AND checked
      ORDER BY created_at DESC LIMIT ${RUNS_SEARCHED}
    ) AS failed JOIN plans ON plans.id = failed.plan_id
    WHERE EXISTS (SELECT FROM unnest(${sought}::text[]) AS entry WHERE strpos(outline, entry) > 0)
    ORDER BY failed.created_at DESC`;
  for (const { runId, createdAt } of runs) {
    const steps = (await stepsOf(db, runId)).filter(([address]) => waiting.has(address));
    const superseded = await db.$queryRaw<{ address: string }[]>`
      SELECT address FROM unnest(${steps.flatMap(([address, failure]) => (failure ? address : []))}::text[]) AS address
      WHERE EXISTS (
        SELECT FROM runs JOIN plans ON plans.id = runs.plan_id
        WHERE runs.tenant_id = ${tenantId}::uuid AND runs.checked AND runs.created_at > ${createdAt}
          AND strpos(outline, '[' || to_json(address)::text || ',') > 0)`;
    for (const { address } of superseded) waiting.delete(address);
    for (const [address, failure] of steps) {
      const resource = waiting.get(address);
      if (resource && failure) resource.failure = { ...failure, runId };
      // No earlier run has its last step.
      waiting.delete(address);
    }
    if (waiting.size === 0) return;
  }
}

/** Each address of a run, with its failure. It reads only the entries that can hold one, since a journal can be long. */
async function stepsOf(db: Db, runId: string): Promise<[string, Failure | undefined][]> {
  const [run] = await db.$queryRaw<{ outline: string; entries: string[] }[]>`
    SELECT outline, ARRAY(
      SELECT body FROM run_entries WHERE run_id = runs.id AND strpos(body, '"failed"') > 0 ORDER BY seq) AS entries
    FROM runs JOIN plans ON plans.id = runs.plan_id WHERE runs.id = ${runId}::uuid`;
  const ends = (run?.entries ?? []).flatMap((body) => parseJson<Entry>(body).ended ?? []);
  const failures = new Map(ends.flatMap(([index, status, failure]) => (status === "failed" ? [[index, failure]] : [])));
  return parseJson<OutlineEntry[]>(run?.outline ?? "[]").map(([address, , index]) => [address, failures.get(index)]);
}
