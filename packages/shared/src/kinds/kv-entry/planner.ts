import { type KindPlanner, Outage } from "../../plan/index.ts";
import { showKeeping } from "../stream/keeping/snapshots.ts";
import { lookUpStream } from "../stream/questions.ts";
import { checkEntries } from "./checks.ts";
import { decideEntry } from "./decide.ts";
import type { EntryInfo } from "./entry.ts";
import { assessEntries, guardAgainstLimits } from "./hazards.ts";
import { kvEntrySchema } from "./schema.ts";
import { scheduleEntries } from "./steps.ts";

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
  decide: decideEntry,
  checks: [checkEntries],
  hazards: [assessEntries],
  consequences: [guardAgainstLimits],
  schedule: scheduleEntries,
  // A value that is left to applications may change at any time.
  watched: ({ definition }, config) => (definition.ignore.length > 0 ? {} : config),
  present: (item, change, findings) => [showKeeping(item, change, findings)],
  figures(info) {
    const { time, revision } = info as EntryInfo;
    return { created: time, revision: String(revision) };
  },
};
