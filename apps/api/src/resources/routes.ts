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
  type Survey,
  type Surveyed,
  storedMessageSchema,
  survey,
  warningSchema,
} from "@headgate/shared";
import { z } from "zod";
import { authorizeDocument } from "../access/index.ts";
import { audit } from "../audit/index.ts";
import { type Api, cursorKey, notFound, Problem, pageQuery, pageSchema, toPage } from "../http/index.ts";
import { NatsFailure } from "../nats/failure.ts";
import { latestMessages } from "../nats/messages.ts";
import { openAhead, reviewIn } from "../plans/index.ts";
import { RunReader } from "../runs/index.ts";
import { type Engine, linesOf, resolvedInPieces, type TenantState, withLines } from "../state/index.ts";
import { findTenant, tenantParams } from "../tenants/index.ts";

const tags = ["Resources"];
const url = "/tenants/:slug/resources/:kind/:name";
const params = tenantParams.extend({
  kind: z.enum(KINDS),
  name: z.string().min(1).max(600).describe("The address after its slash."),
});
const MOST_LISTED = 50_000;
const limitQuery = (most: number) => z.object({ limit: z.coerce.number().int().min(1).max(most).default(20) });

export function resourceRoutes(api: Api, engine: Engine): void {
  const { db } = engine.platform;

  async function surveyOf(state: TenantState): Promise<Survey> {
    const { documents, records, owner, profiles } = state;
    const dialable = [...profiles.values()].filter(({ pending }) => !pending).map(({ name }) => name);
    const resolved = await resolvedInPieces(documents);
    return engine.serversOf(state).observe(survey({ resolved, records, owner }, dialable));
  }

  async function findResource(state: TenantState, address: string): Promise<Surveyed> {
    const found = (await surveyOf(state)).resources.find(({ resource }) => resource.address === address);
    if (!found) throw notFound(`${state.slug} has no ${address}.`);
    return found;
  }

  api.get(
    "/tenants/:slug/resources",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "listResources",
        summary: "List a tenant's resources, managed or not, as the servers have them now",
        tags,
        params: tenantParams,
        querystring: pageQuery.extend({ limit: z.coerce.number().int().min(1).max(MOST_LISTED).default(MOST_LISTED) }),
        response: {
          200: pageSchema(resourceSchema).extend({
            blockers: z.array(blockerSchema),
            warnings: z.array(warningSchema),
          }),
        },
      },
    },
    async ({ actor, params: { slug }, query }) => {
      const state = await engine.stateOf(actor, slug);
      const { resources, blockers: found, warnings } = await surveyOf(state);
      const blockers = await withLines(state.documents, found);
      // Unmanaged streams on two connections can share an address.
      const keyOf = ({ resource }: Surveyed) => `${resource.address} ${placeKey(resource.connection)}`;
      const after = cursorKey(query.cursor);
      const rest = after === undefined ? resources : resources.filter((each) => keyOf(each) > after);
      return { ...toPage(rest, query.limit, keyOf, ({ resource }) => resource), blockers, warnings };
    },
  );

  api.get(
    url,
    {
      config: { access: "viewer" },
      schema: {
        operationId: "getResource",
        summary: "Read a resource's desired and live values",
        tags,
        params,
        response: { 200: resourceDetailSchema },
      },
    },
    async ({ actor, params: { slug, kind, name } }) => {
      const state = await engine.stateOf(actor, slug);
      const detail = detailOf(await findResource(state, `${kind}/${name}`), state.documents);
      const at = detail.definedAt;
      if (at) at.line ??= (await linesOf(state.documents, at.document, [at.pointer]))?.get(at.pointer);
      return detail;
    },
  );

  api.get(
    `${url}/history`,
    {
      config: { access: "viewer" },
      schema: {
        operationId: "getResourceHistory",
        summary: "List the latest runs that had a step for a resource",
        tags,
        params,
        querystring: limitQuery(100),
        response: { 200: pageSchema(historyEntrySchema) },
      },
    },
    async ({ actor, params: { slug, kind, name }, query }) => {
      const address = `${kind}/${name}`;
      const plans = await db.$queryRaw<{ runId: string; review: Uint8Array }[]>`
        SELECT plans.run_id::text AS "runId", review FROM plans JOIN runs ON runs.id = plans.run_id
        WHERE plans.tenant_id = ${(await findTenant(db, actor, slug)).id}::uuid AND runs.checked
          AND strpos(outline, ${`[${JSON.stringify(address)},`}) > 0
        ORDER BY runs.created_at DESC LIMIT ${query.limit}`;
      const items: HistoryEntry[] = [];
      for (const { runId, review } of plans) {
        await openAhead({ review });
        const { steps, ...run } = (await new RunReader(db, runId, slug).read()).run;
        const step = steps.find((each) => each.address === address);
        const fields = reviewIn({ review }).changes.find((change) => change.address === address)?.fields ?? [];
        if (step) items.push({ run, step, fields });
      }
      return { items, nextCursor: null };
    },
  );

  api.get(
    `${url}/messages`,
    {
      config: { access: "operator", ownManifests: true },
      schema: {
        operationId: "getResourceMessages",
        summary: "Read a stream's latest messages, or a bucket's first keys",
        description: "It creates no consumer and changes nothing. Each look is in the audit log.",
        tags,
        params,
        querystring: limitQuery(100),
        response: { 200: pageSchema(storedMessageSchema) },
      },
    },
    async ({ actor, params: { slug, kind, name }, query }) => {
      const state = await engine.stateOf(actor, slug);
      authorizeDocument(actor, slug, ownerOf(state.records, `${kind}/${name}`), `${kind}/${name}`);
      const { live, resource } = await findResource(state, `${kind}/${name}`);
      if (resource.state === "unknown" && !live)
        throw new Problem(502, "unreachable", `The server of ${resource.address} cannot be read now.`);
      if (!live || kind === "consumer") throw notFound(`${resource.address} holds no messages.`);
      const items = await engine
        .serversOf(state)
        .use(live.place, (session) => latestMessages(session, live.stream, kind, query.limit))
        .catch((error) =>
          Promise.reject(error instanceof NatsFailure ? new Problem(502, "unreachable", error.message) : error),
        );
      await audit.record(db, { actor, action: "messages.read", tenant: slug, target: resource.address });
      return { items, nextCursor: null };
    },
  );
}
