import type { Change, Summary, Warning } from "../contract/index.ts";
import { isBucket } from "../fields/index.ts";
import { backingAddressOf, type Resolved } from "../resolve/index.ts";
import { childPointer, compareText } from "../values/index.ts";
import { changesOf } from "./changes.ts";
import { checkConsumers } from "./checks/consumers.ts";
import { checkIdentity, checkReach, checkSideEffects } from "./checks/identity.ts";
import { askForLimits, checkAccountLimits } from "./checks/limits.ts";
import { checkOrigins } from "./checks/origins.ts";
import { checkStalled } from "./checks/stalled.ts";
import { checkSubjects } from "./checks/subjects.ts";
import { checkLabelSupport, checkSupport } from "./checks/support.ts";
import { compare } from "./compare/compare.ts";
import { type Selection, select } from "./compare/selection.ts";
import { Future } from "./future.ts";
import { enforceProtection } from "./hazards/protection.ts";
import { assessRemoval } from "./hazards/removal.ts";
import { assessRestarts } from "./hazards/restart.ts";
import { assessFields } from "./hazards/rules.ts";
import { assessStreams } from "./hazards/streams.ts";
import { deletes, Findings, type Item, isConsumer, type Pair, type PlanInput } from "./item.ts";
import { assessKeeping, rewriteForKeeping, showKeeping } from "./keeping/assess.ts";
import { Keeping } from "./keeping/assessment.ts";
import type { KeepingInput } from "./keeping/contents.ts";
import { planCopy } from "./keeping/copy.ts";
import { heldByRestores, leavingOriginals } from "./keeping/restore.ts";
import { withKeeping } from "./keeping/writes.ts";
import { type Asking, Observation } from "./live.ts";
import { emptySummary, type PlanResult } from "./result.ts";
import { withHandover } from "./steps/handover.ts";
import { refreshSteps } from "./steps/refresh.ts";
import { stepsOf } from "./steps/steps.ts";

/**
 * Works out what it takes to bring the servers to the definitions. It is pure: it yields its
 * questions about the servers, and equal input with equal answers gives an equal plan.
 */
export function* plan(input: PlanInput & KeepingInput, selection: Selection = select(input)): Asking<PlanResult> {
  if (input.keeping?.copy) return yield* planCopy(input.keeping.copy);
  const observation = new Observation();
  const items = yield* compare(leavingOriginals(selection.pairs, input), input, observation);
  yield [];
  rewriteForKeeping(items, input);
  const changed = items.filter(({ action }) => action !== "none" && action !== "unknown").sort(inReadingOrder);
  yield* observation.settle(() => askForLimits(changed, observation));
  const future = new Future(changed.length > 0 ? items : [], observation);
  const { findings, keeping } = yield* observation.settle(() =>
    examine(items, changed, selection.everything, future, input),
  );

  const changes: Change[] = [];
  const indexes = changed.map((item) =>
    changesOf(item, findings.risks.get(item)).map(
      (change, at) => changes.push(at === 0 ? showKeeping(item, change, keeping) : change) - 1,
    ),
  );
  yield [];
  const blockers = [...selection.errors, ...findings.blockers];
  return {
    summary: summarise(changes, items),
    changes,
    blockers,
    warnings: [
      ...selection.warnings,
      ...idleOverrides(input.resolved, selection.everything),
      ...heldByRestores(selection.pairs),
      ...findings.warnings,
    ],
    steps: stepsOf(changed, indexes, future, findings, input, keeping)
      .map((step, index) => withKeeping(step, changed[index] as Item, keeping, input))
      .map((step, index) => withHandover(step, changed[index] as Item, future, findings))
      .concat(refreshSteps(items)),
  };
}

function examine(items: Item[], changed: Item[], everything: Pair[], future: Future, input: PlanInput & KeepingInput) {
  const findings = new Findings();
  checkReach(items, input.resolved, findings);
  checkLabelSupport(items, findings);
  checkStalled(items, findings);
  if (changed.length === 0) return { findings, keeping: new Keeping() };

  const written = changed.filter(({ writes, action }) => writes || action === "delete");
  const streams = written.filter((item) => !isConsumer(item));
  const consumers = written.filter(isConsumer);
  checkIdentity(changed, everything, future, input, findings);
  checkSupport(written, input.resolved, findings);
  checkSubjects(streams, future, findings);
  checkOrigins(streams, future, findings);
  checkAccountLimits(streams, future, findings);
  checkConsumers(streams, consumers, future, findings);
  assessStreams(streams, future, findings, input.keeping?.restore);
  for (const item of consumers) {
    if (item.action === "delete" || deletes(item)) assessRemoval(item, future, findings);
    assessFields(item, future, findings);
  }
  assessRestarts(written, future, findings);
  const keeping = assessKeeping(written, future, findings, input);
  checkSideEffects(changed, future, input, findings);
  enforceProtection(changed, everything, input.resolved, findings);
  return { findings, keeping };
}

/** Streams and buckets by address, then consumers. */
function inReadingOrder(a: Item, b: Item): number {
  return Number(isConsumer(a)) - Number(isConsumer(b)) || compareText(a.address, b.address);
}

function summarise(changes: Change[], items: Item[]): Summary {
  const summary = emptySummary();
  for (const { action } of changes) summary[action]++;
  const listed = new Set(changes.map(({ address }) => address));
  for (const { address, definition, action, guest } of items) {
    if (guest || (action !== "none" && action !== "update" && action !== "move")) continue;
    if (!listed.has(address)) summary.unchanged++;
    if (isBucket(definition.kind) && !listed.has(backingAddressOf(address) ?? "")) summary.unchanged++;
  }
  return summary;
}

function idleOverrides({ documents, unresolved }: Resolved, everything: Pair[]): Warning[] {
  const idle = new Set(Object.keys(documents.tenant.overrides));
  if (idle.size === 0) return [];
  for (const { definition, record } of everything) {
    for (const { address, joined = [] } of record ? [definition, record.definition] : [definition]) {
      for (const known of [address, backingAddressOf(address), ...joined.map((source) => source.address)])
        idle.delete(known ?? "");
    }
  }
  return [...idle]
    .filter((address) => !unresolved.has(address))
    .map((address) => ({
      code: "override-unmatched",
      address,
      document: "tenant",
      pointer: childPointer("/overrides", address),
      detail: `The tenant overrides ${address}, which is neither defined nor managed. Correct the address, or remove the override.`,
    }));
}
