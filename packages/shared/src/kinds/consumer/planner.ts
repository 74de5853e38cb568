import { type Analysis, deletes, type KindPlanner } from "../../plan/index.ts";
import { assessFields } from "../stream/hazards/rules.ts";
import { Inventory } from "../stream/inventory.ts";
import { showKeeping } from "../stream/keeping/snapshots.ts";
import { consumerBehaviour, isConsumer } from "./behaviour.ts";
import { decideCarried } from "./carried.ts";
import { checkAdoptable, checkConsumers } from "./checks.ts";
import { assessRemoval } from "./hazards/removal.ts";
import { backlogOf, type ConsumerInfo, lookUpConsumer, lookUpStandIn } from "./questions.ts";
import { scheduleConsumers } from "./steps/schedule.ts";

function assessConsumers(analysis: Analysis): void {
  const { written, findings } = analysis;
  const inventory = Inventory.of(analysis);
  for (const item of written.filter(isConsumer)) {
    if ((item.action === "delete" || deletes(item)) && !item.carried) assessRemoval(item, inventory, findings);
    assessFields(item, inventory, findings);
  }
}

export const consumerPlanner: KindPlanner = {
  behaviour: consumerBehaviour,
  lookUp: lookUpConsumer,
  lookUpStandIn,
  decide: decideCarried,
  checks: [checkAdoptable, checkConsumers],
  hazards: [assessConsumers],
  schedule: scheduleConsumers,
  present: (item, change, findings) => [showKeeping(item, change, findings)],
  figures(live) {
    const info = live as ConsumerInfo;
    const { created, num_pending: pending, num_ack_pending: ackPending, num_redelivered: redelivered } = info;
    return { created, backlog: backlogOf(info), pending, ackPending, redelivered };
  },
};
