import { type Failure, parseJson, type Resource } from "@headgate/shared";
import type { OutlineEntry } from "../../plans/index.ts";
import type { Db } from "../../platform/index.ts";
import type { Entry } from "../../runs/index.ts";

const RUNS_SEARCHED = 10;

/** Gives each resource that still waits for a change the failure of its last step, if that failed. */
export async function addFailures(db: Db, tenantId: string, resources: Resource[]): Promise<void> {
  const waiting = new Map(resources.filter(({ action }) => action).map((resource) => [resource.address, resource]));
  if (waiting.size === 0) return;
  const runs = await db.run.findMany({
    where: { tenantId, status: "failed", checked: true },
    select: { id: true, planId: true, createdAt: true },
    orderBy: { createdAt: "desc" },
    take: RUNS_SEARCHED,
  });
  for (const { id: runId, planId, createdAt } of runs) {
    const failed = [...(await failedSteps(db, runId, planId))].filter(([address]) => waiting.has(address));
    if (failed.length === 0) continue;
    const retried = await db.$queryRaw<{ address: string }[]>`
      SELECT address FROM unnest(${failed.map(([address]) => address)}::text[]) AS address
      WHERE EXISTS (
        SELECT FROM runs JOIN plans ON plans.id = runs.plan_id
        WHERE runs.tenant_id = ${tenantId}::uuid AND runs.checked AND runs.created_at > ${createdAt}
          AND strpos(outline, '[' || to_json(address)::text || ',') > 0)`;
    const superseded = new Set(retried.map(({ address }) => address));
    for (const [address, failure] of failed) {
      const resource = waiting.get(address);
      if (resource && !superseded.has(address)) resource.failure = { ...failure, runId };
    }
  }
}

/** Reads only the entries that can hold a failure, since the journal of a large run is long. */
async function failedSteps(db: Db, runId: string, planId: string | null): Promise<Map<string, Failure>> {
  const entries = await db.runEntry.findMany({ where: { runId, body: { contains: '"failed"' } } });
  const failures = new Map<number, Failure>();
  for (const { body } of entries) {
    for (const [index, status, failure] of parseJson<Entry>(body).ended ?? []) {
      if (status === "failed" && failure) failures.set(index, failure);
    }
  }
  const plan = planId ? await db.plan.findUnique({ where: { id: planId }, select: { outline: true } }) : null;
  return new Map(
    parseJson<OutlineEntry[]>(plan?.outline ?? "[]").flatMap(([address, , index]) => {
      const failure = failures.get(index);
      return failure ? [[address, failure]] : [];
    }),
  );
}
