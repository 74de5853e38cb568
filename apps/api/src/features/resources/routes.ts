import {
  blockerSchema,
  detailOf,
  type HistoryEntry,
  historyEntrySchema,
  KINDS,
  ownerOf,
  placeKey,
  resourceDetailSchema,
  resourceSchema,
  SCHEMAS,
  type Survey,
  type Surveyed,
  storedMessageSchema,
  warningSchema,
  withoutPrivateValues,
} from "@headgate/shared";
import { z } from "zod";
import { audit, authorizeDocument } from "../../access/index.ts";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import {
  type Api,
  cursorKey,
  notFound,
  Problem,
  pageQuery,
  pageSchema,
  routeGroup,
  toCursor,
  toPage,
} from "../../http/index.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { pageOfKeys, pageOfMessages } from "../../nats/messages.ts";
import { mayLookAt, reviewIn } from "../../plans/index.ts";
import { RunReader } from "../../runs/index.ts";
import { linesOf, type Services, surveyOf, withLines } from "../../state/index.ts";
import { addFailures } from "./failures.ts";

const url = "/tenants/:slug/resources/:kind/:name";
const params = tenantParams.extend({
  kind: z.enum(KINDS),
  name: z.string().min(1).max(600).describe("The address after its slash."),
});
const MOST_LISTED = 50_000;
const END_OF_TIME = Date.UTC(9999, 0);
const limitQuery = (most: number) => z.object({ limit: z.coerce.number().int().min(1).max(most).default(20) });

export function resourceRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Resources");
  const { db } = services.platform;

  function findIn({ resources, unread }: Survey, slug: string, address: string): Surveyed {
    const found = resources.find(({ resource }) => resource.address === address);
    if (found) return found;
    if (unread[0]) throw new Problem(502, unread[0].code, `Cannot tell whether ${address} exists. ${unread[0].detail}`);
    throw notFound(`${slug} has no ${address}.`);
  }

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

  routes.get(url, {
    access: "viewer",
    operationId: "getResource",
    summary: "Read a resource's desired and live values",
    params,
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

  routes.get(`${url}/history`, {
    access: "viewer",
    operationId: "getResourceHistory",
    summary: "List the runs that had a step for a resource, newest first",
    params,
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

  routes.get(`${url}/messages`, {
    access: "operator",
    ownManifests: true,
    operationId: "getResourceMessages",
    summary: "Read a stream's messages, newest first, or a bucket's keys by name",
    description: "It creates no consumer and changes nothing. Each look is in the audit log.",
    params,
    querystring: limitQuery(100).extend({
      cursor: z.string().max(8000).optional().describe("The nextCursor of the page before."),
      q: z.string().max(1000).optional().describe("In a bucket: only the names that contain this, in any case."),
    }),
    response: {
      200: pageSchema(storedMessageSchema).extend({
        partial: z.boolean().optional().describe("The bucket has over a million names; the rest were not read."),
      }),
    },
    async handler({ actor, params: { slug, kind, name }, query }) {
      const state = await services.stateOf(actor, slug);
      authorizeDocument(actor, slug, ownerOf(state.records, `${kind}/${name}`), `${kind}/${name}`);
      const { live, resource } = findIn(await surveyOf(services, state, actor), slug, `${kind}/${name}`);
      // After a mishap the live object with that name is not the one that the manifest defines.
      if (resource.mishap) authorizeDocument(actor, slug, undefined, resource.address);
      if (resource.state === "unknown" && !live)
        throw new Problem(502, "unreachable", `The server of ${resource.address} cannot be read now.`);
      if (!live || !SCHEMAS[kind].holdsMessages) throw notFound(`${resource.address} holds no messages.`);
      const { limit, q: search } = query;
      const isBucket = kind === "kv" || kind === "object-store";
      const from = cursorKey(query.cursor, isBucket ? undefined : /^\d{1,20}$/);
      const { next, ...page } = await services
        .serversOf(state)
        .use(live.place, (session) =>
          isBucket
            ? pageOfKeys(session, live.stream, kind, { limit, from, search })
            : pageOfMessages(session, live.stream, limit, from),
        )
        .catch((error) =>
          Promise.reject(error instanceof NatsFailure ? new Problem(502, "unreachable", error.message) : error),
        );
      await audit(db, { actor, action: "messages.read", tenant: slug, target: resource.address });
      return { ...page, nextCursor: next === undefined ? null : toCursor(next) };
    },
  });
}
