import type { Change, Summary } from "../contract/index.ts";
import { compareText } from "../values/index.ts";
import { analyzersOf } from "./analyzers/index.ts";
import { changesOf } from "./changes.ts";
import { compare } from "./diff/compare.ts";
import { Findings, hasParent, type Item, type PlanInput } from "./item.ts";
import { type Analysis, type Kinds, ofEveryKind } from "./kind.ts";
import { type Asking, Observation } from "./observe/observation.ts";
import { refreshSteps, stepsOf } from "./order/steps.ts";
import type { Selection } from "./pair/selection.ts";
import { emptySummary, type PlanResult } from "./result.ts";

/** With more changes than this, one analyzer takes long enough for others to go first. */
const MANY = 500;

/**
 * Works out what it takes to bring the servers to the definitions. It is pure: it yields its
 * questions about the servers, and equal input with equal answers gives an equal plan.
 */
export function* planWith(kinds: Kinds, input: PlanInput, selection: Selection): Asking<PlanResult> {
  const observation = new Observation();
  const { items, accounts } = yield* compare(selection.pairs, input, kinds, observation);
  yield [];
  const changed = items.filter(({ action }) => action !== "none" && action !== "unknown").sort(inReadingOrder);
  const written = changed.filter(({ writes, action, deferred }) => writes || (action === "delete" && !deferred));
  yield* observation.settle(() =>
    ofEveryKind(kinds, ({ askAhead }) => askAhead).map((ask) => ask(changed, observation)),
  );
  const { everything } = selection;
  const decided = { input, kinds, everything, items, changed, written, observation, accounts, notes: new Map() };
  const analysis = yield* observation.settleInParts(() => analyzed({ ...decided, findings: new Findings() }));

  const { findings } = analysis;
  const changes: Change[] = [];
  const indexes = changed.map((item) => changesOf(item, kinds, findings).map((change) => changes.push(change) - 1));
  yield [];
  return {
    summary: summarise(changes, items),
    changes,
    blockers: [...selection.errors, ...findings.blockers],
    warnings: [...selection.warnings, ...findings.warnings],
    steps: [...stepsOf(analysis, indexes), ...refreshSteps(analysis)],
  };
}

function* analyzed(analysis: Analysis): Generator<[], Analysis, unknown> {
  for (const analyze of analyzersOf(analysis.kinds)) {
    analyze(analysis);
    if (analysis.changed.length > MANY) yield [];
  }
  return analysis;
}

/** Parents by address, then what belongs to them. */
function inReadingOrder(a: Item, b: Item): number {
  return Number(hasParent(a)) - Number(hasParent(b)) || compareText(a.address, b.address);
}

function summarise(changes: Change[], items: Item[]): Summary {
  const summary = emptySummary();
  for (const { action } of changes) summary[action]++;
  const listed = new Set(changes.map(({ address }) => address));
  for (const { address, desired, action, pulledIn } of items) {
    if (pulledIn || (action !== "none" && action !== "update" && action !== "move")) continue;
    if (!listed.has(address)) summary.unchanged++;
    if (desired?.backing && !listed.has(desired.backing.address)) summary.unchanged++;
  }
  return summary;
}
