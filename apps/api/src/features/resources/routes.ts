import {
  blockerSchema,
  detailOf,
  type HistoryEntry,
  historyEntrySchema,
  placeKey,
  resourceDetailSchema,
  resourceSchema,
  type Surveyed,
  warningSchema,
  withoutPrivateValues,
} from "@headgate/shared";
import { z } from "zod";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import { type Api, cursorKey, pageQuery, pageSchema, routeGroup, toPage } from "../../http/index.ts";
import { mayLookAt, reviewIn } from "../../plans/index.ts";
import { RunReader } from "../../runs/index.ts";
import { linesOf, type Services, surveyOf, withLines } from "../../state/index.ts";
import { addFailures } from "./failures.ts";
import { findIn, RESOURCE_URL, resourceParams } from "./find.ts";

const MOST_LISTED = 50_000;
const END_OF_TIME = Date.UTC(9999, 0);
const limitQuery = (most: number) => z.object({ limit: z.coerce.number().int().min(1).max(most).default(20) });

export function resourceRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Resources");
  const { db } = services.platform;

  routes.get("/tenants/:slug/resources", {
    access: "viewer",
    operationId: "listResources",
    summary: "List a tenant's resources, managed or not, as the servers have them now",
    params: tenantParams,
    querystring: pageQuery.extend({ limit: z.coerce.number().int().min(1).max(MOST_LISTED).default(MOST_LISTED) }),
    response: {
      200: pageSchema(resourceSchema).extend({
        blockers: z.array(blockerSchema),
        unread: z.array(blockerSchema).describe("What did not answer, and may hold more than is listed."),
        warnings: z.array(warningSchema),
      }),
    },
    async handler({ actor, params: { slug }, query }) {
      const state = await services.stateOf(actor, slug);
      const { resources, blockers: found, unread, warnings } = await surveyOf(services, state, actor);
      const blockers = await withLines(state.documents, found);
      // Unmanaged streams on two connections can share an address.
      const keyOf = ({ resource }: Surveyed) => `${resource.address} ${placeKey(resource.connection)}`;
      const after = cursorKey(query.cursor);
      const rest = after === undefined ? resources : resources.filter((each) => keyOf(each) > after);
      const page = toPage(rest, query.limit, keyOf, ({ resource }) => resource);
      await addFailures(db, state.id, page.items);
      return { ...page, blockers, unread, warnings };
    },
  });

  routes.get(RESOURCE_URL, {
    access: "viewer",
    operationId: "getResource",
    summary: "Read a resource's desired and live values",
    params: resourceParams,
    response: { 200: resourceDetailSchema },
    async handler({ actor, params: { slug, kind, name } }) {
      const state = await services.stateOf(actor, slug);
      const all = await surveyOf(services, state, actor);
      const surveyed = findIn(all, slug, `${kind}/${name}`);
      const whole = detailOf(surveyed, all.resources, state.documents);
      const detail = mayLookAt(actor, state, whole.address) ? whole : withoutPrivateValues(whole, surveyed);
      await addFailures(db, state.id, [detail]);
      const at = detail.definedAt;
      if (at) at.line ??= (await linesOf(state.documents, at.document, [at.pointer]))?.get(at.pointer);
      return detail;
    },
  });

  routes.get(`${RESOURCE_URL}/history`, {
    access: "viewer",
    operationId: "getResourceHistory",
    summary: "List the runs that had a step for a resource, newest first",
    params: resourceParams,
    querystring: limitQuery(100).extend({ cursor: pageQuery.shape.cursor }),
    response: { 200: pageSchema(historyEntrySchema) },
    async handler({ actor, params: { slug, kind, name }, query }) {
      const address = `${kind}/${name}`;
      const before = new Date(Number(cursorKey(query.cursor, /^\d{1,14}$/) ?? END_OF_TIME));
      const plans = await db.$queryRaw<{ runId: string; at: Date; review: Uint8Array }[]>`
        SELECT plans.run_id::text AS "runId", runs.created_at AS at, review FROM plans JOIN runs ON runs.id = plans.run_id
        WHERE plans.tenant_id = ${(await findTenant(db, actor, slug)).id}::uuid AND runs.checked
          AND runs.created_at < ${before}
          AND strpos(outline, ${`[${JSON.stringify(address)},`}) > 0
        ORDER BY runs.created_at DESC LIMIT ${query.limit + 1}`;
      const page = toPage(plans, query.limit, ({ at }) => String(at.getTime()));
      const items: HistoryEntry[] = [];
      for (const { runId, review } of page.items) {
        const { steps, ...run } = (await new RunReader(db, runId, slug).read()).run;
        const step = steps.find((each) => each.address === address);
        const fields = (await reviewIn({ review })).changes.find((change) => change.address === address)?.fields ?? [];
        if (step) items.push({ run, step, fields });
      }
      return { items, nextCursor: page.nextCursor };
    },
  });
}
