import { parseJson } from "@headgate/shared";
import { type Actor, Refusal, samePerson } from "../access/index.ts";
import type { Prisma } from "../platform/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { editShippedBy } from "./authors.ts";
import { rulesOf } from "./purposes/index.ts";
import { draftDigestOf, type StoredPlan } from "./stored.ts";

export function refuseOwnPlan(actor: Actor, { author }: { author: string }, slug?: string): void {
  if (!samePerson(parseJson<Actor>(author), actor)) return;
  const detail = "A plan's author cannot approve it, through a token either. Ask another operator.";
  throw new Refusal(403, "forbidden", detail, slug);
}

/** Runs the checks of an approval without giving one. */
export async function tryApprover(check: () => Promise<void>): Promise<{ refusal: string | null }> {
  try {
    await check();
    return { refusal: null };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

/** How far back a draft is looked for. */
const PLANS_SEARCHED = 200;

interface EarlierPlan {
  author: string;
  applied: boolean;
}

/** Whoever first planned a draft stays its author until it is applied. `alike` are the plans with it, newest first. */
function refuseOwnDraft(actor: Actor, alike: EarlierPlan[], slug?: string): void {
  const spent = alike.findIndex(({ applied }) => applied);
  const first = (spent < 0 ? alike : alike.slice(0, spent)).at(-1);
  if (!first || parseJson<Actor>(first.author).person !== actor.person) return;
  const detail = "You were the first to plan this draft, and an author cannot approve it. Ask another operator.";
  throw new Refusal(403, "forbidden", detail, slug);
}

/** The same for a fleet's draft of the settings or of a blueprint. */
export async function refuseOwnRevision(
  { platform: { db } }: Services,
  actor: Actor,
  fleetPlanId: string | null,
  document: string,
): Promise<void> {
  const alike = await db.$queryRaw<EarlierPlan[]>`
    SELECT earlier.author, EXISTS (SELECT FROM rollouts WHERE fleet_plan_id = earlier.id AND status = 'succeeded') AS applied
    FROM fleet_plans own JOIN drafted_revisions drafted ON drafted.fleet_plan_id = own.id, LATERAL (
      SELECT id, author, created_at FROM fleet_plans WHERE created_at <= own.created_at
      ORDER BY created_at DESC LIMIT ${PLANS_SEARCHED}
    ) AS earlier JOIN drafted_revisions alike ON alike.fleet_plan_id = earlier.id
    WHERE own.id = ${fleetPlanId}::uuid AND drafted.document = ${document}
      AND alike.document = drafted.document AND alike.revision_id = drafted.revision_id
    ORDER BY earlier.created_at DESC`;
  refuseOwnDraft(actor, alike);
}

/** Whoever wrote a change is its author too, no matter who has planned it. */
export async function refuseOwnEdits(
  services: Services,
  actor: Actor,
  state: TenantState,
  plan: StoredPlan,
): Promise<void> {
  const { draft, revisions = {} } = rulesOf(plan.purpose);
  if (plan.edits && draft) {
    const alike = await services.platform.db.$queryRaw<EarlierPlan[]>`
      SELECT author, run_id IS NOT NULL AND (SELECT checked FROM runs WHERE id = run_id) AS applied FROM (
        SELECT * FROM plans WHERE tenant_id = ${state.id}::uuid AND created_at <= ${plan.createdAt}
        ORDER BY created_at DESC LIMIT ${PLANS_SEARCHED}
      ) AS earlier WHERE draft_digest = ${draftDigestOf(draft)} ORDER BY created_at DESC`;
    refuseOwnDraft(actor, alike, state.slug);
  }
  for (const drafted of Object.keys(revisions)) await refuseOwnRevision(services, actor, plan.fleetPlanId, drafted);
  const document = await editShippedBy(services, actor, state, plan);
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
