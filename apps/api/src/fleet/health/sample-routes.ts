import { forecastOf, isStreamInfo, pointsOf, RANGES_MS, type Samples, sampleOf, samplesSchema } from "@headgate/shared";
import { z } from "zod";
import { tenantParams } from "../../documents/tenants/index.ts";
import { type Api, notFound, routeGroup } from "../../http/index.ts";
import type { Db } from "../../platform/index.ts";
import { type Services, surveyOf } from "../../state/index.ts";
import type { DriftChecks } from "../checks.ts";
import { refreshTenants } from "../freshness.ts";
import { readSamples } from "./samples.ts";

/** A chart that is open gets the finest samples. */
const WHILE_WATCHED = { freshMs: 10_000, patienceMs: 0 };
/** A sample this fresh would give the present a rate from next to no time. */
const TOO_CLOSE_MS = 1000;

export function sampleRoutes(api: Api, services: Services, checks: DriftChecks): void {
  const { db } = services.platform;

  routeGroup(api, "Health").get("/tenants/:slug/resources/:kind/:name/samples", {
    access: "viewer",
    operationId: "getResourceSamples",
    summary: "Read a stream's size and intake, or a consumer's backlog, over time",
    params: tenantParams.extend({
      kind: z.enum(["stream", "consumer", "kv", "object-store"]),
      name: z.string().min(1).max(600).describe("The address after its slash."),
    }),
    querystring: z.object({ range: z.enum(["hour", "day", "month"]).default("day") }),
    response: { 200: samplesSchema },
    async handler({ actor, params: { slug, kind, name }, query: { range } }) {
      const state = await services.stateOf(actor, slug);
      const { resources, unread } = await surveyOf(services, state, actor);
      const found = resources.find(({ resource }) => resource.address === `${kind}/${name}`);
      if (!found && unread.length === 0) throw notFound(`${slug} has no ${kind}/${name}.`);
      // A backing stream's figures are its bucket's.
      const address = (kind === "stream" && found?.resource.parent) || `${kind}/${name}`;
      const now = Date.now();
      const since = new Date(now - RANGES_MS[range]);
      const info = found?.live?.info;
      const stored = await readSamples(db, state.id, address, since);
      const present = info ? [{ at: now, figures: sampleOf(info) }] : [];
      const points = pointsOf([...stored.filter(({ at }) => !info || at < now - TOO_CLOSE_MS), ...present]);
      await refreshTenants(services, checks, [slug], WHILE_WATCHED);
      return {
        since: since.toISOString(),
        until: new Date(now).toISOString(),
        points,
        runs: await runsFor(db, state.id, address, since),
        forecast: info && isStreamInfo(info) ? forecastOf(points, info.config) : null,
      };
    },
  });
}

async function runsFor(db: Db, tenantId: string, address: string, since: Date): Promise<Samples["runs"]> {
  const runs = await db.$queryRaw<(Omit<Samples["runs"][number], "createdAt"> & { at: Date })[]>`
    SELECT runs.id::text, runs.status, runs.ref, runs.created_at AS at FROM runs JOIN plans ON plans.id = runs.plan_id
    WHERE runs.tenant_id = ${tenantId}::uuid AND runs.checked AND runs.created_at >= ${since}
      AND strpos(outline, ${`[${JSON.stringify(address)},`}) > 0
    ORDER BY runs.created_at DESC LIMIT 100`;
  return runs.reverse().map(({ at, ...run }) => ({ ...run, createdAt: at.toISOString() }));
}
