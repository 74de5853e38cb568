import {
  configChanges,
  differingKeys,
  type Found,
  type Item,
  inputsOf,
  type PlanInput,
  targetOf,
  updates,
} from "../../plan/index.ts";
import { equal } from "../../values/index.ts";
import { goesWithBucket } from "./entry.ts";

export function decideEntry(item: Item, { mode }: PlanInput): void {
  const { account, found } = item;
  decideCarried(item, mode === "recover");
  if (!found || !account || item.carried) return;
  // A rollout or a repair changes only some fields, but these two are one value.
  if (item.paths && updates(item)) aimAt(item, found, inputsOf({ ...item, paths: undefined }, account, found.config));
  // An application may write until its bucket closes, so no value that a plan has read is sure to be the last.
  if (item.action === "replace" && goesWithBucket(item))
    aimAt(item, found, { ...inputsOf(item, account), baseline: undefined });
}

function aimAt(item: Item, found: Found, inputs: Parameters<typeof targetOf>[0]): void {
  const { behaviour, record } = item;
  item.target = targetOf(inputs);
  const { config } = item.target;
  const value = configChanges(behaviour, differingKeys(behaviour, found.config, config), found, config, record);
  item.fields = [...value, ...item.fields.filter(({ path }) => !(path in behaviour.table))];
}

/** An entry comes over with its bucket. A restore leaves it as the snapshot has it. */
function decideCarried(item: Item, recovers: boolean): void {
  const { found, parent } = item;
  const isKnown = item.desired && (item.record || item.leaves || (item.desired.adopt && parent?.carried === "restore"));
  if (parent?.carried === "restore" && !isKnown && item.action !== "forget") {
    Object.assign(item, { action: "none", writes: false, fields: [] });
    return;
  }
  if (!isKnown || !parent?.carried || (parent.carried === "migration" && !(found && goesWithBucket(item)))) return;
  Object.assign(item, { carried: parent.carried, missing: undefined, occupant: undefined });
  if (recovers && isNewerThanSnapshot(item)) return;
  if (parent.carried === "restore" || item.pulledIn)
    item.fields = item.fields.filter(({ path }) => !(path in item.behaviour.table));
}

/** A recovery writes such an entry again, so that the next plan is empty. */
function isNewerThanSnapshot({ definition: { member, named, ignore }, parent }: Item): boolean {
  const saved = parent?.restoring?.contents.entries?.find((each) => each.member === member);
  return !saved || (ignore.length === 0 && !equal(saved.named, named));
}
