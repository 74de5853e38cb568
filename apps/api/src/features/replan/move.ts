import { type JsonObject, type MoveRequest, moveRequestSchema, planSchema, quote, SCHEMAS } from "@headgate/shared";
import { tenantParams } from "../../documents/tenants/index.ts";
import { type Api, created, invalidAt, routeGroup } from "../../http/index.ts";
import { type Purpose, prepare, requireProfile, submitPlan } from "../../plans/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../../state/index.ts";

export function moveRoutes(api: Api, services: Services): void {
  routeGroup(api, "Plans").post("/tenants/:slug/move", {
    access: "planner",
    operationId: "planMove",
    summary: "Plan a tenant's move to another connection",
    description:
      "The plan's draft points the tenant at the new profile, and migrates every stream and bucket that leaves the old one. Accounts and users stay.",
    params: tenantParams,
    body: moveRequestSchema,
    response: { 201: planSchema },
    async handler({ actor, params, body }, reply) {
      const state = await services.stateOf(actor, params.slug);
      const { ref, preview } = body;
      const plan = await submitPlan(services, state, await moveOf(services, state, body), { actor, ref, preview });
      return created(reply, plan.id && `/plans/${plan.id}`, plan);
    },
  });
}

/** A move is an edit of the tenant alone, so that blueprints stay shared, and an ordinary plan finishes one that failed. */
async function moveOf(services: Services, state: TenantState, { to, from: named }: MoveRequest): Promise<Purpose> {
  const { defaultConnection, migrateFrom } = state.documents.tenant;
  const from = named ?? (defaultConnection === to ? (migrateFrom ?? to) : defaultConnection);
  requireProfile(state, to, "/to");
  if (named !== undefined) requireProfile(state, named, "/from");
  if (from === to) throw invalidAt("/to", `${quote(to)} is the connection that it would leave. Name another.`);

  const overrides: Record<string, JsonObject> = {};
  const drafted = (): Purpose => {
    const tenant: JsonObject = { migrateFrom: from, overrides: structuredClone(overrides) };
    if (defaultConnection === from) tenant.defaultConnection = to;
    return { type: "apply", draft: { tenant } };
  };
  const leaving = [...(await resolvedInPieces(state.documents)).desired.values()]
    .map(({ definition }) => definition)
    .filter(({ kind, place }) => place.profile === from && kind !== "share" && kind !== "feed");
  // What belongs to a stream follows it, unless it names a connection itself. So the streams come first.
  for (const hasParent of [false, true]) {
    const { desired } = (await prepare(services, state, drafted())).input.resolved;
    for (const { address, kind, place } of leaving) {
      if ((SCHEMAS[kind].parent?.calls === "consumer" || SCHEMAS[kind].parent?.calls === "member") !== hasParent)
        continue;
      // An account is its operator's, and its credentials work nowhere else. A resource with its own servers is elsewhere.
      const profile = SCHEMAS[kind].inClaims || place.servers ? from : to;
      if (desired.get(address)?.definition.place.profile !== profile)
        overrides[address] = { connection: place.servers ? { profile, servers: [...place.servers] } : profile };
    }
  }
  return drafted();
}
