import {
  behaviourOf,
  differingKeys,
  equal,
  formatValue,
  type Info,
  isIntakeWrite,
  isParked,
  metadataOf,
  normalOf,
  OWNER_KEY,
  own,
  type RequestWrite,
  type Step,
  trims,
  userMetadataOf,
  valueIn,
} from "@headgate/shared";

// Holds a config that the JetStream API gives back against the write that asked for it.

export function shortfall({ kind }: Step, write: RequestWrite, info: Info): string[] {
  if (write.aside || (write.op !== "create" && write.op !== "update" && write.op !== "pause")) return [];
  const behaviour = behaviourOf(kind);
  const { table } = behaviour;
  const actual = normalOf(behaviour, info.config);
  const wanted = normalOf(behaviour, write.op === "pause" ? { ...info.config, pause_until: write.until } : write.body);
  const derived = write.op === "pause" ? [] : (write.derived ?? []);
  const faults = differingKeys(behaviour, wanted, actual)
    .filter((key) => !derived.includes(key) && !(table[key]?.derived && wanted[key] === undefined))
    .map(
      (key) =>
        `${key} is ${formatValue(table[key], valueIn(table, actual, key))}, not ${formatValue(table[key], valueIn(table, wanted, key))}`,
    );
  if (write.op === "pause" || !write.body.metadata) return faults;
  const [sent, stored] = [userMetadataOf(write.body), userMetadataOf(info.config)];
  const labels = Object.keys({ ...sent, ...stored }).filter((key) => !equal(own(sent, key), own(stored, key)));
  return [...faults, ...labels.map((key) => `the label ${key} was not stored`)];
}

export function hasLanded(step: Step, write: RequestWrite, info: Info | null): boolean {
  if (!info) return write.op === "delete";
  // Sending one of these twice does no harm.
  if (isIntakeWrite(write)) return false;
  if (write.op === "delete") {
    // An old server's restart changes `created` too, so only a stream that is no longer parked is surely a namesake.
    const wasParked = step.writes.some((other) => other.op === "update" && other.stopsIntake);
    return wasParked && !write.onCopy && info.created !== step.seen?.created && !isParked(info.config);
  }
  if (trims(write)) return info.config.max_msgs_per_subject === write.body.max_msgs_per_subject;
  // The read-back takes any value for these, the old one too.
  const live = normalOf(behaviourOf(step.kind), info.config);
  if (write.op === "update" && step.resets?.some((key) => equal(live[key], step.seen?.config[key]))) return false;
  const mark = write.op === "create" ? metadataOf(write.body)[OWNER_KEY] : undefined;
  return mark ? metadataOf(info.config)[OWNER_KEY] === mark : shortfall(step, write, info).length === 0;
}
