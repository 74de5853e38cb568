import { parseJson } from "@headgate/shared";
import { type Actor, Refusal, samePerson } from "../access/index.ts";
import type { Prisma } from "../platform/index.ts";
import type { Engine, TenantState } from "../state/index.ts";
import { editShippedBy } from "./authors.ts";
import type { PlanRow } from "./row.ts";

export function refuseOwnPlan(actor: Actor, { author }: { author: string }, slug?: string): void {
  if (!samePerson(parseJson<Actor>(author), actor)) return;
  const detail = "A plan's author cannot approve it, through a token either. Ask another operator.";
  throw new Refusal(403, "forbidden", detail, slug);
}

/** Whoever wrote a change is its author too, no matter who has planned it. */
export async function refuseOwnEdits(
  engine: Engine,
  actor: Actor,
  state: TenantState,
  row: Omit<PlanRow, "steps">,
): Promise<void> {
  const document = await editShippedBy(engine, actor, state, row);
  if (!document) return;
  const detail = `The plan for ${state.slug} ships what you saved in ${document}, and an author cannot approve it. Ask another operator.`;
  throw new Refusal(403, "forbidden", detail, state.slug);
}

/** The update that approves plans. One that is approved already takes only a further consent to skip its snapshots. */
export function approving(actor: Actor, snapshot: boolean, plans: Prisma.PlanWhereInput) {
  return {
    where: {
      ...plans,
      runId: null,
      verdict: { not: "blocked" },
      ...(snapshot ? { approvedBy: null } : { approvedErasure: false }),
    },
    data: { approvedBy: actor.name, approvedAt: new Date(), approvedErasure: !snapshot },
  };
}
