import type { Change, FieldChange } from "@headgate/shared";
import { ownerOf, parentAddressesOf, reaches } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { ownsDocument } from "../access/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import type { RunnablePlan, StoredPlan } from "./stored.ts";
import { stepsIn } from "./stored.ts";

/** Whether the actor may look at the messages of the stream that holds the resource at `address`. */
export function mayLookAt(actor: Actor, { records }: TenantState, address: string): boolean {
  if (!reaches({ ...actor, manifests: null }, "operator")) return false;
  return !actor.manifests || parentAddressesOf(address).some((parent) => ownsDocument(actor, ownerOf(records, parent)));
}

/** A plan's changes with the values that applications wrote, which only its steps hold, as far as the actor may see them. */
export async function revealedChanges(
  services: Services,
  actor: Actor,
  state: TenantState,
  plan: StoredPlan | RunnablePlan,
): Promise<Change[]> {
  const reveals = ({ address, fields }: Change) =>
    fields.some(({ hidden }) => hidden) && mayLookAt(actor, state, address);
  if (!plan.changes.some(reveals)) return plan.changes;
  const stored = () => services.platform.db.plan.findUniqueOrThrow({ where: { id: plan.id }, select: { steps: true } });
  const steps = new Map(
    ("steps" in plan ? plan.steps : await stepsIn(await stored())).map((step) => [step.address, step]),
  );
  return plan.changes.map((change) => {
    const { seen, writes = [] } = steps.get(change.address) ?? {};
    const body = writes.findLast((write) => "body" in write)?.body;
    const reveal = ({ hidden, ...field }: FieldChange) =>
      hidden
        ? {
            ...field,
            hidden: false,
            before: field.before ?? seen?.config[field.path] ?? null,
            after: field.after ?? body?.[field.path] ?? null,
          }
        : field;
    return reveals(change) ? { ...change, fields: change.fields.map(reveal) } : change;
  });
}
