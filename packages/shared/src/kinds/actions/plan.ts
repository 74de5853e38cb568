import type { Hazard } from "../../contract/index.ts";
import {
  type Asking,
  emptySummary,
  fieldChange,
  normalOf,
  type PlanInput,
  type PlanResult,
  type Selection,
  type Step,
  seenOf,
  type Write,
} from "../../plan/index.ts";
import { consumerBehaviour } from "../consumer/behaviour.ts";
import { streamBehaviour } from "../stream/behaviour.ts";
import { Acting, type ActionOf, type AnyAction, type Planned, Refused, type Target } from "./acting.ts";
import { planDeleteMessage, planRepublish, planSkipMessage } from "./message.ts";
import { planPause } from "./pause.ts";
import { judgeProtection, takeoverOf } from "./protection.ts";
import { planPurge } from "./purge.ts";
import { planReset } from "./reset.ts";
import { extentOf, refuseReusedSequences } from "./sequences.ts";
import { findTarget } from "./target.ts";

/** Gives a text where there is nothing to do. `stored` is its step in the plan that is being checked again. */
type Planner<Action> = (acting: Acting, action: Action, target: Target, stored?: Step) => Asking<Planned | string>;

const PLANNERS: { [Type in AnyAction["type"]]: Planner<ActionOf<Type>> } = {
  purge: planPurge,
  "delete-message": planDeleteMessage,
  "skip-message": planSkipMessage,
  reset: planReset,
  pause: planPause,
  resume: planPause,
  restore: planRepublish,
};

/** Plans actions, which run one after the other. No definition changes, so the next plan is as it was. */
export function* planActions(actions: AnyAction[], input: PlanInput, { everything }: Selection): Asking<PlanResult> {
  const acting = new Acting(input, everything);
  const result: PlanResult = {
    summary: emptySummary(),
    changes: [],
    blockers: [],
    warnings: acting.warnings,
    steps: [],
  };
  for (const [nth, action] of actions.entries()) {
    const stored = input.stored?.find((step) => step.nth === nth);
    if (input.stored && !stored) continue;
    try {
      const target = yield* findTarget(acting, action);
      if (stored) yield* refuseReusedSequences(acting, target, stored);
      const planned = yield* (PLANNERS[action.type] as Planner<AnyAction>)(acting, action, target, stored);
      if (typeof planned === "string") {
        acting.warn(target, "nothing-to-do", planned);
        continue;
      }
      const followsPurge = target.consumer && acting.removalsFrom(target).purges.length > 0;
      const hazards = followsPurge ? planned.hazards.map(asBound) : planned.hazards;
      add(result, acting, { nth, type: action.type, target }, { ...planned, hazards });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const { code, message: detail, connection } = error;
      result.blockers.push({ code, address: action.address, pointer: `/actions/${nth}`, connection, detail });
    }
  }
  return result;
}

/** An earlier purge may take some of the messages that a consumer's action counts. */
const asBound = (hazard: Hazard): Hazard => (hazard.messages ? { ...hazard, accuracy: "at-most" } : hazard);

function add(
  { summary, changes, blockers, steps }: PlanResult,
  acting: Acting,
  { nth, type, target }: { nth: number; type: AnyAction["type"]; target: Target },
  { fields, hazards, writes, step }: Planned,
): void {
  const { address, name, pair, consumer, server } = target;
  const { own, refusals, spent } = judgeProtection(acting, target, hazards);
  for (const detail of refusals) blockers.push({ code: "protected", address, detail });
  summary[type] = (summary[type] ?? 0) + 1;
  const info = consumer ?? target.stream;
  const index = changes.length;
  changes.push({
    address,
    action: type,
    document: pair?.definition.document,
    deferred: false,
    protected: own.protected,
    protectedBy: own.by,
    fields: [...(pair ? [] : [fieldChange("connection", null, name.place.profile)]), ...fields],
    effectiveLabels: {},
    hazards: [...hazards, ...takeoverOf(acting, target)],
  });
  steps.push({
    address,
    action: type,
    kind: consumer ? "consumer" : "stream",
    nth,
    extent: type === "pause" || type === "resume" || type === "restore" ? undefined : extentOf(target),
    changes: [index],
    writes: writes.map((write) => ({ ...write, phase: index }) as Write),
    needs: index > 0 ? [index - 1] : [],
    record: null,
    unmanaged: true,
    seen: seenOf({ info, config: normalOf(consumer ? consumerBehaviour : streamBehaviour, info.config) }),
    version: server.version,
    loses: hazards.find(({ code }) => code === "data-loss")?.messages,
    overrides: spent.length > 0 ? spent : undefined,
    ...step,
  });
}
