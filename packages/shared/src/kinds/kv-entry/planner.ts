import {
  configChanges,
  differingKeys,
  type Item,
  inputsOf,
  type KindPlanner,
  Outage,
  targetOf,
  updates,
} from "../../plan/index.ts";
import { showKeeping } from "../stream/keeping/snapshots.ts";
import { lookUpStream } from "../stream/questions.ts";
import { checkEntries } from "./checks.ts";
import { type EntryInfo, goesWithBucket } from "./entry.ts";
import { assessEntries } from "./hazards.ts";
import { kvEntrySchema } from "./schema.ts";
import { scheduleEntries } from "./steps.ts";
import { bytesOfValue } from "./value.ts";

export const kvEntryPlanner: KindPlanner = {
  behaviour: {
    table: kvEntrySchema.table,
    constraints: [],
    hasMetadata: false,
    defaults: {},
    leftToPeople: [],
    yields: [],
    complete: (config) => config,
  },
  lookUp(name, observation) {
    const bucket = lookUpStream(name, observation);
    if (!bucket || bucket instanceof Outage) return bucket;
    const { place, stream, member: key = "" } = name;
    const entry = observation.read({ ask: "entry", place, stream, key, asOf: bucket.state.last_seq });
    return !entry || entry instanceof Outage ? entry : { ...entry, created: bucket.created };
  },
  decide(item) {
    decideWholeValue(item);
    decideCarried(item);
  },
  checks: [checkEntries],
  hazards: [assessEntries],
  schedule: scheduleEntries,
  // A value that is left to applications may change at any time.
  watched: ({ definition }, config) => (definition.ignore.length > 0 ? {} : config),
  present: (item, change, findings) => [showKeeping(item, change, findings)],
  figures(info) {
    const { time, revision, config } = info as EntryInfo;
    return { created: time, revision: String(revision), bytes: bytesOfValue(config).length };
  },
};

/** A rollout or a repair changes only some fields, but these two are one value. */
function decideWholeValue(item: Item): void {
  const { behaviour, found, record } = item;
  if (!item.paths || !found || !updates(item)) return;
  item.target = targetOf(inputsOf({ ...item, paths: undefined }, found.account, found.config));
  const { config } = item.target;
  const value = configChanges(behaviour, differingKeys(behaviour, found.config, config), found, config, record);
  item.fields = [...value, ...item.fields.filter(({ path }) => !(path in behaviour.table))];
}

/** An entry comes over with its bucket. A restore leaves it as the snapshot has it. */
function decideCarried(item: Item): void {
  const { found, parent } = item;
  const isKnown = item.desired && (item.record || item.leaves);
  if (parent?.carried === "restore" && !isKnown && item.action !== "forget") {
    Object.assign(item, { action: "none", writes: false, fields: [] });
    return;
  }
  if (!isKnown || !parent?.carried || (parent.carried === "migration" && !(found && goesWithBucket(item)))) return;
  Object.assign(item, { carried: parent.carried, missing: undefined, occupant: undefined });
  if (parent.carried === "restore" || item.pulledIn)
    item.fields = item.fields.filter(({ path }) => !(path in item.behaviour.table));
}
