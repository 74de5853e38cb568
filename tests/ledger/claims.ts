// What a plan and its run say, held against what the server shows.
import { isDeepStrictEqual } from "node:util";
import { readerOf, slotOf } from "./names.ts";
import { originsOf, type View } from "./observe.ts";
import { isHolder, type Period, type Report, wasRestarted } from "./period.ts";

const AFFECTS = ["stored", "later", "position"];
/** A bucket's fields that its stream calls something else. */
const ON_STREAM = { history: "max_msgs_per_subject", ttl: "max_age" };

export function checkHazards(plan, report: Report) {
  for (const { address, hazards } of plan.changes) {
    for (const { affects, accuracy, detail } of hazards.filter(({ code }) => code === "data-loss")) {
      if (!affects?.length || !affects.every((each) => AFFECTS.includes(each))) {
        report("hazard unclear", `${address} does not say what it affects: ${detail}`);
      }
      if (accuracy !== undefined && !["exact", "at-most"].includes(accuracy)) {
        report("hazard unclear", `${address} has a count that is no bound, but "${accuracy}": ${detail}`);
      }
    }
  }
}

function objectAt(view: View, address: string) {
  const stream = view.streams.get(slotOf(address));
  if (isHolder({ address })) return stream;
  if (address.startsWith("kv-entry/")) return stream?.entry;
  if (address.startsWith("consumer/")) return stream?.readers.get(readerOf(address));
  const config = originsOf(stream?.config ?? {}).find(({ name }) => slotOf(name) === readerOf(address));
  return config && { config };
}

/** The changed fields that can be read straight from a config, each with whether the server has the new value. */
function fieldsOf({ address, fields }, config) {
  const isBucket = /^(kv|object-store)\//.test(address);
  return fields
    .filter(({ path, before, after }) => after && typeof after !== "object" && before !== after && path !== "name")
    .map((field) => ({ ...field, live: config[(isBucket && ON_STREAM[field.path]) || field.path] }))
    .filter(({ live }) => live !== undefined)
    .map((field) => ({ ...field, taken: isDeepStrictEqual(field.live, field.after) }));
}

function outcomeFault(change, period: Period) {
  const { action, address, step, fields } = change;
  const [was, now] = [period.before, period.after].map((view) => objectAt(view, address));
  const stream = period.after.streams.get(slotOf(address));
  const mayExpire =
    address.startsWith("consumer/") &&
    (was?.config.inactive_threshold ||
      stream?.config.consumer_limits?.inactive_threshold ||
      fields.some(({ path, after }) => path === "inactive_threshold" && after) ||
      change.mayExpire);
  // A restart takes whatever was in memory.
  // An entry falls to its bucket's limits like any message, and a restore leaves it as the snapshot has it.
  const mayFall = address.startsWith("kv-entry/") && (action === "restore" || stream?.config.max_age);
  const mayVanish = mayExpire || mayFall || wasRestarted(period);

  if (step.status === "unknown") return "its outcome was never settled";
  if (step.status === "succeeded") {
    // A failed run may have left two streams in the slot, of which this one deletes the first.
    const [had, has] = [period.before, period.after].map(({ all }) =>
      all.filter(({ slot }) => slot === slotOf(address)),
    );
    const isOthers = has.length < had.length || period.changes.some(makes(change));
    if (action === "delete") return now && !isOthers && "it is still there";
    if (!now) return !mayVanish && action !== "forget" && "it is not there";
    const missed = fieldsOf(change, now.config).find(({ taken }) => !taken);
    return missed && `${missed.path} is ${missed.live}, not ${missed.after}`;
  }
  if (action === "create") return now && !was && "it is there";
  if (was && !now) {
    const told = action !== "delete" && /deleted|snapshot/i.test(step.error?.detail ?? "");
    const withStream =
      !isHolder(change) && period.changes.some((other) => isHolder(other) && slotOf(other.address) === slotOf(address));
    return !mayVanish && !told && !withStream && "it is gone";
  }
  const changed = action === "update" && now ? fieldsOf(change, now.config) : [];
  return changed.length > 0 && changed.every(({ taken }) => taken) && `${changed[0].path} is ${changed[0].after}`;
}

/** Whether another change of the plan puts something in the same slot. */
const makes = (change) => (other) =>
  other.action !== "delete" &&
  slotOf(other.address) === slotOf(change.address) &&
  readerOf(other.address) === readerOf(change.address);

export function checkOutcomes(period: Period, report: Report) {
  for (const change of period.changes.filter(({ step }) => step)) {
    const fault = outcomeFault(change, period);
    const { address, action, status, error, discarded } = change.step;
    if (fault)
      report("false outcome", `The ${action} of ${address} is ${status}, but ${fault}. ${error?.detail ?? ""}`);

    const [was, now] = [period.before, period.after].map(({ streams }) => streams.get(slotOf(address)));
    const own = change.hazards.every(({ stream }) => !stream);
    const still = period.quiet && was && originsOf(was.config).length === 0 && !was.config.subject_delete_marker_ttl;
    const kept = [...(was?.messages.keys() ?? [])].filter((id) => now?.messages.has(id)).length;
    if (own && still && action !== "restore" && discarded > was.count - kept) {
      report("discarded too high", `${address} reported ${discarded}, but only ${was.count - kept} went.`);
    }
  }
}

export function checkLeftovers({ after }: Period, report: Report) {
  for (const { config, consumerNames } of after.all) {
    const left = [...consumerNames, ...(config.subjects ?? [])].filter((name) => name.startsWith("_headgate"));
    if (left.length > 0) report("left behind", `${config.name} still has ${left}.`);
  }
}
