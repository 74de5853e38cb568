import { PassThrough } from "node:stream";
import { hasEnded, type RunEvents, runHeadSchema, runSchema, stringifyJson } from "@headgate/shared";
import { z } from "zod";
import { audit } from "../access/index.ts";
import { findTenant, tenantParams } from "../documents/tenants/index.ts";
import { type Api, idParams, listOf, newestFirst, routeGroup, timeKey, toPage } from "../http/index.ts";
import type { Services } from "../state/index.ts";
import { applyRoutes, waitQuery } from "./apply-routes.ts";
import { stepsIn } from "./progress.ts";
import { recountRoutes } from "./recount-routes.ts";
import { authorizeCancel } from "./start.ts";
import { findRun, RunReader, RunSignals, runHeadOf } from "./view.ts";
import type { RunWorker } from "./worker.ts";

/** A run that is not in the middle of a write has ended by then, so the answer shows it. */
const CANCEL_WAIT_SECONDS = 2;
const KEEP_ALIVE_MS = 15_000;

export function runRoutes(api: Api, services: Services, worker: RunWorker): void {
  const routes = routeGroup(api, "Runs");
  const { db } = services.platform;
  const signals = new RunSignals(services.platform);

  applyRoutes(api, services, worker, signals);
  recountRoutes(api, services);

  routes.get("/tenants/:slug/runs", {
    access: "viewer",
    operationId: "listRuns",
    summary: "List a tenant's runs, newest first",
    params: tenantParams,
    ...listOf(runHeadSchema),
    async handler({ actor, params: { slug }, query }) {
      const { where, ...page } = newestFirst(query);
      const tenantId = (await findTenant(db, actor, slug)).id;
      const rows = await db.run.findMany({ ...page, where: { ...where, tenantId }, omit: { options: true } });
      return toPage(rows, query.limit, timeKey, (row) => runHeadOf(row, slug));
    },
  });

  routes.get("/runs/:id", {
    access: "viewer",
    operationId: "getRun",
    summary: "Read a run, or wait for its end",
    params: idParams,
    querystring: waitQuery,
    response: { 200: runSchema },
    async handler({ actor, params: { id }, query }, reply) {
      const { tenant } = await findRun(db, actor, id);
      return signals.waitFor(id, tenant.slug, query.wait ?? 0, reply);
    },
  });

  routes.get("/runs/:id/events", {
    access: "viewer",
    operationId: "followRun",
    summary: "Follow a run as server-sent events",
    description:
      "A run event, with the whole run, comes first and whenever the status changes. A step event carries one step and its index. The stream closes when the run has ended.",
    params: idParams,
    response: { 200: { description: "The events.", content: { "text/event-stream": { schema: z.unknown() } } } },
    async handler({ actor, params: { id }, log }, reply) {
      const { tenant } = await findRun(db, actor, id);
      const stream = new PassThrough();
      followRun(new RunReader(db, id, tenant.slug), stream, (look) => signals.follow(id, reply, undefined, look))
        .catch((err) => log.warn({ err, run: id }, "Could not follow a run"))
        .finally(() => stream.end());
      return reply
        .headers({
          "content-type": "text/event-stream",
          "cache-control": "no-store, no-transform",
          "x-accel-buffering": "no",
        })
        .send(stream);
    },
  });

  routes.post("/runs/:id/cancel", {
    access: "operator",
    ownManifests: true,
    operationId: "cancelRun",
    summary: "Cancel a run",
    description:
      "Steps that have begun are finished, so that no replace is left half done. A run that has ended stays as it is.",
    params: idParams,
    response: { 200: runSchema },
    async handler({ actor, params: { id } }, reply) {
      const { tenant, tenantId } = await findRun(db, actor, id);
      await authorizeCancel(db, actor, tenant.slug, id);
      await db.$transaction(async (tx) => {
        const where = { id, endedAt: null, cancelRequested: false };
        const { count } = await tx.run.updateMany({ where, data: { cancelRequested: true, due: true } });
        if (count === 0) return;
        await audit(tx, { actor, action: "run.cancel", tenant: tenant.slug, target: `run/${id}` });
        await worker.enqueue(tenantId, tx);
      });
      return signals.waitFor(id, tenant.slug, CANCEL_WAIT_SECONDS, reply);
    },
  });
}

async function followRun(
  reader: RunReader,
  stream: PassThrough,
  follow: (look: () => Promise<boolean>) => Promise<void>,
): Promise<void> {
  const send = <Name extends keyof RunEvents>(name: Name, data: RunEvents[Name]) =>
    stream.write(`event: ${name}\ndata: ${stringifyJson(data)}\n\n`);
  const keepAlive = setInterval(() => stream.write(":\n\n"), KEEP_ALIVE_MS);
  let last: { status: string; planId: string | null } | undefined;
  await follow(async () => {
    const { run, entries } = await reader.read();
    const touched = new Set(last?.planId ? entries.flatMap(stepsIn) : []);
    for (const [index, step] of run.steps.entries()) {
      if (touched.has(reader.outline?.[index]?.[2] ?? -1)) send("step", { ...step, index });
    }
    if (run.status !== last?.status || run.planId !== last.planId) send("run", run);
    last = run;
    return hasEnded(run.status);
  }).finally(() => clearInterval(keepAlive));
}
