import {
  type Change,
  type Draft,
  type DriftRequest,
  driftRequestSchema,
  editForDrift,
  type FieldChange,
  type JsonObject,
  planSchema,
  quote,
  repairOf,
} from "@headgate/shared";
import { API_PREFIX, type Api, invalid } from "../http/index.ts";
import { withBody } from "../manifests/index.ts";
import { makePlan, type Order, submitPlan } from "../plans/index.ts";
import { type Engine, resolvedInPieces, type TenantState } from "../state/index.ts";
import { tenantParams } from "../tenants/index.ts";

export function driftRoutes(api: Api, engine: Engine): void {
  api.post(
    "/tenants/:slug/drift",
    {
      config: { access: "planner" },
      schema: {
        operationId: "resolveDrift",
        summary: "Plan what to do about drifted fields",
        description:
          "The plan touches those fields and nothing else. To accept or ignore, its draft edits the manifest, or the tenant's override where the definition is shared or computed.",
        tags: ["Plans"],
        params: tenantParams,
        body: driftRequestSchema,
        response: { 201: planSchema },
      },
    },
    async ({ actor, params, body }, reply) => {
      const state = await engine.stateOf(actor, params.slug);
      const { changes, blockers } = (await makePlan(engine, state, {})).result;
      const change = changes.find(({ address }) => address === body.address);
      const fields = body.paths.map((path, index) => {
        const field = change?.fields.find((each) => each.drift && each.path === path);
        if (field) return field;
        const cause = blockers.find(({ address }) => address === body.address)?.detail ?? "Plan again to see what has.";
        throw invalid([
          {
            pointer: `/paths/${index}`,
            detail: `${quote(path)} of ${body.address} is not known to have drifted. ${cause}`,
          },
        ]);
      });
      const order = await orderFor(state, change as Change, fields, body);
      const ref = `${body.resolution} drift of ${body.address}`;
      const plan = await submitPlan(engine, await makePlan(engine, state, order), actor, { ref });
      return reply.code(201).header("location", `${API_PREFIX}/plans/${plan.id}`).send(plan);
    },
  );
}

async function orderFor(
  { documents }: TenantState,
  change: Change,
  fields: FieldChange[],
  { resolution }: DriftRequest,
): Promise<Order> {
  if (resolution === "revert") return { repair: repairOf([change], (field) => fields.includes(field)) };
  const edit = editForDrift(await resolvedInPieces(documents), change, fields, resolution);
  if ("issues" in edit) throw invalid(edit.issues);
  if ("tenant" in edit) return { draft: edit, delta: true };
  const { yaml, body } = await withBody(documents.manifests.get(edit.manifest), edit.body);
  const draft: Draft = { manifests: { [edit.manifest]: yaml ?? (body as JsonObject) } };
  return { draft, delta: true };
}
