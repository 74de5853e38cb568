import { parseJson } from "@headgate/shared";
import { openRunnable, replanDeferred } from "../plans/index.ts";
import type { Services } from "../state/index.ts";
import { type Entry, Progress } from "./progress.ts";
import { settle } from "./settle.ts";

/** If the replica that took a look dies, another takes one after this long. */
const LOOK_LEASE_MS = 10_000;
const QUICK_LOOKS_FOR_MS = 60_000;

/** Looks in on runs that wait, or have a step to settle, without their tenants' turns. Gives the tenants that have a run which can go on. */
export async function watchWaitingRuns(services: Services, onDue: (tenantId: string) => Promise<void>): Promise<void> {
  const { db, log } = services.platform;
  const ids = await db.$queryRaw<{ id: string }[]>`
    UPDATE runs SET wake_at = now() + ${LOOK_LEASE_MS} * interval '1 millisecond'
    WHERE id IN (SELECT id FROM runs WHERE wake_at <= now() AND NOT due ORDER BY wake_at LIMIT 200 FOR UPDATE SKIP LOCKED)
    RETURNING id::text`;
  for (const { id } of ids)
    look(services, id, onDue).catch(
      (err) => services.platform.stopping.aborted || log.warn({ err, run: id }, "Could not look in on a waiting run"),
    );
}

async function look(services: Services, id: string, onDue: (tenantId: string) => Promise<void>): Promise<void> {
  const { db } = services.platform;
  const run = await db.run.findUniqueOrThrow({ where: { id }, include: { entries: { orderBy: { seq: "asc" } } } });
  if (run.endedAt) return settle(services, run);
  const where = { id, status: "waiting" };
  const expired = (run.waitsUntil?.getTime() ?? 0) <= Date.now();
  // If the check throws, the run gets a turn, which meets the same error and ends the run with it.
  if (expired || (await canGoOn(services, run).catch(() => true))) {
    await db.run.updateMany({ where, data: { due: true } });
    await onDue(run.tenantId);
    return;
  }
  const pauseMs = Date.now() - run.createdAt.getTime() < QUICK_LOOKS_FOR_MS ? 250 : 3000;
  await db.$executeRaw`UPDATE runs SET wake_at = now() + ${pauseMs} * interval '1 millisecond' WHERE id = ${id}::uuid AND status = 'waiting'`;
}

async function canGoOn(
  services: Services,
  run: { tenantId: string; planId: string | null; entries: { body: string }[] },
): Promise<boolean> {
  const state = await services.states.load(run.tenantId);
  if (!state) return false;
  const row = await services.platform.db.plan.findUniqueOrThrow({ where: { id: run.planId ?? "" } });
  const plan = await openRunnable(row);
  const { waiting } = new Progress(run.entries.map(({ body }) => parseJson<Entry>(body)));
  const deferred = await replanDeferred(services, state, plan, plan.steps, [...waiting.keys()]);
  return (
    waiting.size === 0 ||
    deferred.waiting.length < waiting.size ||
    deferred.waiting.some(([index, reason]) => waiting.get(index) !== reason)
  );
}
