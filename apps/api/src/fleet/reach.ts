import { type Desired, equal, own, type Reach, reachRequestSchema, reachSchema } from "@headgate/shared";
import { SharedDraft } from "../documents/revisions/index.ts";
import { readSettings } from "../documents/settings/index.ts";
import { type Api, routeGroup } from "../http/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import { forEachTenant, visibleTenants } from "./tenants.ts";

/** Resources listed for each tenant; the totals count them all. */
const LISTED = 200;

export function reachRoutes(api: Api, services: Services): void {
  routeGroup(api, "Fleet").post("/fleet/reach", {
    access: "planner",
    operationId: "previewReach",
    summary: "List the resources whose definitions a draft would change",
    description: "It compares documents only, so it is quick and needs no server.",
    body: reachRequestSchema,
    response: { 200: reachSchema },
    async handler({ actor, body }) {
      const draft = await SharedDraft.read(body.draft, (await readSettings(services.platform.db)).body);
      const all = await forEachTenant(services, await visibleTenants(services, actor), async (state) =>
        draft.reaches(state.documents) ? reachOf(state, draft) : undefined,
      );
      const tenants = all.filter(({ resources, errors }) => resources.length + errors.length > 0);
      return {
        total: {
          tenants: tenants.length,
          resources: tenants.reduce((sum, { resources }) => sum + resources.length, 0),
        },
        tenants: tenants.map((tenant) => ({ ...tenant, resources: tenant.resources.slice(0, LISTED) })),
      };
    },
  });
}

async function reachOf({ slug, documents }: TenantState, draft: SharedDraft): Promise<Reach["tenants"][number]> {
  try {
    const [before, after] = [await resolvedInPieces(documents), await resolvedInPieces(draft.over(documents))];
    const known = new Set(before.errors.map(({ detail }) => detail));
    const errors = after.errors.map(({ detail }) => detail).filter((detail) => !known.has(detail));
    const addresses = [...new Set([...before.desired.keys(), ...after.desired.keys()])].filter(
      (address) => !after.unresolved.has(address),
    );
    const resources = addresses
      .sort()
      .flatMap((address) => difference(address, before.desired.get(address), after.desired.get(address)));
    return { tenant: slug, resources, errors };
  } catch (error) {
    return { tenant: slug, resources: [], errors: [(error as Error).message] };
  }
}

function difference(address: string, before: Desired | undefined, after: Desired | undefined) {
  const [was = {}, is = {}] = [before?.definition.labels, after?.definition.labels];
  const labels = Object.keys({ ...was, ...is })
    .filter((key) => own(was, key) !== own(is, key))
    .map((key) => ({ key, before: own(was, key) ?? null, after: own(is, key) ?? null }));
  const rest = (desired?: Desired) =>
    desired && [{ ...desired.definition, labels: null }, desired.protection.protected];
  const other = !equal(rest(before), rest(after));
  return labels.length > 0 || other ? [{ address, labels, other }] : [];
}
