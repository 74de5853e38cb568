import {
  type Breach,
  type Compliance,
  complianceSchema,
  documentNameSchema,
  type HouseRule,
  type Judged,
  judgeSurvey,
  type Policies,
  policyTrialSchema,
  quote,
  rulesIn,
  slugSchema,
  type TenantCompliance,
} from "@headgate/shared";
import { z } from "zod";
import { type Actor, visibleSlugs } from "../access/index.ts";
import { PolicyDraft } from "../documents/policies/index.ts";
import { findTenant } from "../documents/tenants/index.ts";
import { type Api, cursorKey, notFound, Problem, pageQuery, routeGroup, toCursor } from "../http/index.ts";
import { inPieces } from "../platform/index.ts";
import { type Services, surveyOf, type TenantState, withLines } from "../state/index.ts";
import { forEachTenant } from "./tenants.ts";

/** Each tenant's servers are asked, so a page ends after this many tenants even if it has room for more breaches. */
const TENANTS_PER_PAGE = 250;

const querySchema = pageQuery.extend({
  limit: z.coerce.number().int().min(1).max(10_000).default(1000),
  tenant: slugSchema.optional().describe("Only this tenant."),
});

export function complianceRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Policies");

  routes.get("/fleet/compliance", {
    access: "viewer",
    operationId: "getCompliance",
    summary: "List every breach of the saved policies, as the servers are now",
    description: "Unmanaged streams, buckets and consumers count too. Follow nextCursor until it is null.",
    querystring: querySchema.extend({ policy: documentNameSchema.optional().describe("Only this policy.") }),
    response: { 200: complianceSchema },
    async handler({ actor, query: { policy, ...query } }) {
      const saved = await services.states.policies();
      if (policy && !saved.has(policy)) throw notFound(`There is no policy ${quote(policy)}.`);
      const policies = new Map([...saved].filter(([name]) => !policy || name === policy));
      return compliancePage(services.inBackground(), actor, policies, query);
    },
  });

  routes.post("/fleet/compliance", {
    access: "planner",
    operationId: "tryPolicies",
    summary: "List what unsaved policies would catch",
    description: "Only the given policies judge, and nothing is saved. Send the same body for each page.",
    querystring: querySchema,
    body: policyTrialSchema,
    response: { 200: complianceSchema },
    async handler({ actor, query, body }) {
      const draft = await PolicyDraft.read(body.policies, "/policies");
      return compliancePage(services.inBackground(), actor, draft.over(new Map()), query);
    },
  });
}

/** A cursor holds the tenant to go on with, and how many of its breaches have been listed. */
async function compliancePage(
  services: Services,
  actor: Actor,
  policies: Policies,
  { limit, cursor, tenant }: z.infer<typeof querySchema>,
): Promise<Compliance> {
  const { db } = services.platform;
  const [from, listed] = cursorKey(cursor, /^[\w-]+ \d{1,9}$/)?.split(" ") ?? [];
  if (tenant) await findTenant(db, actor, tenant);
  const rules = rulesIn(policies);
  const page: Compliance = { items: [], tenants: [], rules: rules.length, nextCursor: null };
  if (rules.length === 0) return page;

  const rows = await db.tenant.findMany({
    where: { slug: { ...visibleSlugs(actor), gte: from, equals: tenant } },
    select: { id: true, slug: true },
    orderBy: { slug: "asc" },
    take: TENANTS_PER_PAGE + 1,
  });
  const ids = rows.slice(0, TENANTS_PER_PAGE).map(({ id }) => id);
  let found = -Number(listed ?? 0);
  const judged = await forEachTenant(services, ids, async (state) => {
    // Tenants start in order, so once earlier ones have filled the page, this one is not on it.
    if (found > limit) return undefined;
    const result = await judgeTenant(services, actor, state, rules);
    found += result.breaches.length;
    return { state, ...result };
  });
  const endsAt = (slug: string, count: number) => ({ ...page, nextCursor: toCursor(`${slug} ${count}`) });
  for (const { state, ...result } of judged) {
    const [start, room] = [state.slug === from ? Number(listed) : 0, limit - page.items.length];
    if (room === 0 && result.breaches.length > 0) return endsAt(state.slug, 0);
    if (start === 0) page.tenants.push(summarise(state.slug, result));
    page.items.push(...(await withLines<Breach>(state.documents, result.breaches.slice(start, start + room))));
    if (result.breaches.length > start + room) return endsAt(state.slug, start + room);
  }
  const next = rows[TENANTS_PER_PAGE];
  return next ? endsAt(next.slug, 0) : page;
}

async function judgeTenant(services: Services, actor: Actor, state: TenantState, rules: HouseRule[]): Promise<Judged> {
  try {
    const judged = await inPieces(judgeSurvey(state.documents, await surveyOf(services, state, actor), rules));
    const pending = [...state.profiles.values()].find((profile) => profile.pending);
    return {
      ...judged,
      unknown: judged.unknown ?? (pending && `The connection ${quote(pending.name)} has no address yet.`),
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { resources: 0, breaches: [], unknown: error.message };
  }
}

function summarise(tenant: string, { resources, breaches, unknown }: Judged): TenantCompliance {
  const status = unknown ? "unknown" : breaches.length > 0 ? "breaking" : "compliant";
  return { tenant, status, resources, breaches: breaches.length, detail: unknown };
}
