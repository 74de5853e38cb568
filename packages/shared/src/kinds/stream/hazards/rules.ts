import { type Rule, UNKNOWN_FROM } from "../../../fields/index.ts";
import {
  deletes,
  differingKeys,
  type Findings,
  type Item,
  migrates,
  rulesBetween,
  updates,
} from "../../../plan/index.ts";
import { atLeast, listSome } from "../../../values/index.ts";
import { isConsumer } from "../../consumer/behaviour.ts";
import { assessDeliveries, assessFilter } from "../../consumer/hazards/updates.ts";
import type { Inventory } from "../inventory.ts";
import { assessIdleness } from "./idleness.ts";
import { assessIntake } from "./intake.ts";
import { atMost, counted, type Edit } from "./loss.ts";
import { assessOrigins } from "./origins.ts";
import { assessReplicas } from "./replicas.ts";
import { describeUpdate, isTrim, lossOfUpdate, type TrimRule, whileTrimming } from "./trim.ts";

/** With the trims, every rule that a field of a stream or a consumer can name. */
const RULES: Record<Exclude<Rule, TrimRule | "jetstream">, (edit: Edit) => void> = {
  recreation(edit) {
    const isInPlace = updates(edit.item) && !edit.item.fields.some(({ forcesReplace }) => forcesReplace);
    if (isInPlace) cannotJudge(edit, "it knows that only as a replace");
  },
  idleness: assessIdleness,
  origins: ({ item, inventory, findings }) => updates(item) && assessOrigins(item, inventory, findings),
  intake: assessIntake,
  replicas: (edit) => updates(edit.item) && assessReplicas(edit),
  filter: assessFilter,
  deliveries: assessDeliveries,
};

/** Runs the rules that the changed fields of an object name. */
export function assessFields(item: Item, inventory: Inventory, findings: Findings): void {
  const { found, target, definition } = item;
  // What is recreated empty has nothing more to lose.
  const stream = isConsumer(item) ? item.parent : item;
  if (!found || !target || (deletes(stream) && !migrates(stream))) return;
  const edit = { item, found, before: found.config, after: target.config, inventory, findings };
  const { version } = found.account.server;
  const meanwhile = updates(item) ? whileTrimming(edit.before, edit.after, version) : "";
  if (updates(item) && atLeast(version, UNKNOWN_FROM))
    cannotJudge(edit, `it knows NATS before ${UNKNOWN_FROM}, and this is ${version}`, meanwhile);
  const rules = rulesBetween(item.behaviour, edit.before, edit.after);
  if (updates(item) && rules.some(isTrim)) {
    const update = describeUpdate(definition.kind, found, version, edit.after);
    const loss = lossOfUpdate(update, (question) => inventory.ask(question, item));
    if (loss?.messages) loss.detail += meanwhile;
    if (loss) findings.risk(item, { code: "data-loss", affects: ["stored", "later"], ...loss });
  }
  for (const rule of rules) if (!isTrim(rule) && rule !== "jetstream") RULES[rule](edit);
}

function cannotJudge({ item, found, before, after, inventory, findings }: Edit, why: string, meanwhile = ""): void {
  const keys = differingKeys(item.behaviour, before, after);
  if (keys.length === 0) return;
  const total = inventory.streams(found.account).get(found.stream)?.info?.state.messages ?? 0;
  findings.risk(item, {
    code: "data-loss",
    affects: ["stored", "later", "position"],
    ...atMost(total),
    ...(isConsumer(item) && { stream: found.stream, victim: found }),
    detail: `Headgate cannot tell what changing ${listSome(keys)} does: ${why}. That may discard ${counted(total, "at-most", total)}.${total > 0 ? meanwhile : ""}`,
  });
}
