import { type FleetPlan, parseJson } from "@headgate/shared";
import { type Actor, canSee, Refusal } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import type { Engine } from "../state/index.ts";
import type { FleetBasis, FleetPlanBody, FleetPlanRow } from "./plan.ts";

export const withRolloutId = { rollout: { select: { id: true } } };
export type StoredFleetPlan = FleetPlanRow & { rollout: { id: string } | null };

/** A fleet plan names all its tenants, so only someone who may see each of them may see it. */
export function seesAll(actor: Actor, row: Pick<FleetPlanRow, "body">): boolean {
  return (
    actor.tenants === null || Object.keys(parseJson<FleetPlanBody>(row.body).plans).every((slug) => canSee(actor, slug))
  );
}

export async function findFleetPlan({ platform: { db } }: Engine, actor: Actor, id: string): Promise<StoredFleetPlan> {
  const row = await db.fleetPlan.findUnique({ where: { id }, include: withRolloutId });
  const absent = `There is no fleet plan ${id}.`;
  if (!row) throw notFound(absent);
  if (!seesAll(actor, row)) throw new Refusal(404, "not-found", absent);
  return row;
}

/** The drafted document that has been saved anew since the plan was made, if any. */
export async function overtakenDocument(engine: Engine, { basis }: FleetPlanRow): Promise<string | undefined> {
  const drafted = Object.entries(parseJson<FleetBasis>(basis).drafted);
  const saved = drafted.length > 0 ? await engine.states.shared.heads() : undefined;
  return drafted.find(([document, { etag }]) => (saved?.get(document) ?? null) !== etag)?.[0];
}

export async function fleetPlanView(engine: Engine, row: StoredFleetPlan): Promise<FleetPlan> {
  const { needsApproval, status, ...body } = parseJson<FleetPlanBody>(row.body);
  return {
    id: row.id,
    status: row.rollout ? "applied" : (await overtakenDocument(engine, row)) ? "stale" : status,
    ...body,
    author: parseJson<Actor>(row.author).name,
    createdAt: row.createdAt.toISOString(),
    rolloutId: row.rollout?.id ?? null,
    approval: { required: needsApproval, by: row.approvedBy, at: row.approvedAt?.toISOString() ?? null },
  };
}
