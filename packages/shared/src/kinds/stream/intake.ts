import { type Config, objectsIn, serverDoes, textsIn } from "../../fields/index.ts";
import { metadataOf } from "../../plan/index.ts";
import { equal, parseJson, pickKeys, stringifyJson } from "../../values/index.ts";

/** How the description begins of a copy that has taken no publish yet, and so may be thrown away. */
export const UNFINISHED = "Headgate is restoring this stream.";

export const parkedSubject = (stream: string) => `_headgate.parked.${stream}`;
export const isUnfinishedCopy = (config: Config) => String(config.description).startsWith(UNFINISHED);

/** While a stream is closed, this metadata key holds, as JSON, the fields that it had when it was open. */
export const PARKED_KEY = "headgate.parked";

/** NATS 2.9 can neither change `republish` nor leave it without a subject to match. */
export function keepsItsSubjects(config: Config, version: string): boolean {
  const [republish] = objectsIn(config.republish);
  return !serverDoes(version, "updatesRepublish") && republish !== undefined && (republish.src || ">") !== ">";
}

/** The fields that closing a stream changes, with null for one that is unset. */
function stoppedFields(config: Config, version: string): Config {
  const keys = keepsItsSubjects(config, version)
    ? ["max_msg_size"]
    : ["subjects", "subject_transform", ...(serverDoes(version, "updatesRepublish") ? ["republish"] : [])];
  return Object.fromEntries(keys.map((key) => [key, config[key] ?? null]));
}

/** What a stream's sources deliver meanwhile must still be transformed and republished. */
function publishersFields(config: Config, version: string): Config {
  const fields = stoppedFields(config, version);
  return config.sources ? pickKeys(fields, (key) => key !== "subject_transform" && key !== "republish") : fields;
}

/** What to put back after `withoutPublishers`. Undefined for a stream that takes no publishes anyway. */
export function intakeOf(config: Config, version: string): Config | undefined {
  return config.sealed || textsIn(config.subjects).length === 0 ? undefined : publishersFields(config, version);
}

/** A stream's config with nothing coming in. Undefined for a mirror or a sealed stream, which take no publishes. */
export function withoutIntake(config: Config, version: string): Config | undefined {
  if (config.mirror || config.sealed) return undefined;
  return withParked({ ...stoppedFields(config, version), sources: config.sources ?? null }, config, version);
}

/** The same, with its sources still running. */
export const withoutPublishers = (config: Config, version: string) =>
  withParked(publishersFields(config, version), config, version);

/** Closed, and with `fields` kept for `withIntake` to put back. */
export function withParked(fields: Config, config: Config, version: string): Config {
  const closed = pickKeys(config, (key) => !(key in fields));
  if ("subjects" in fields) closed.subjects = [parkedSubject(String(config.name))];
  else closed.max_msg_size = 1;
  if (serverDoes(version, "storesMetadata") && !isParked(config)) {
    const taken = pickKeys(fields, (key) => key === "subjects" || fields[key] !== null);
    closed.metadata = { ...metadataOf(config), [PARKED_KEY]: stringifyJson(taken) };
  }
  return closed;
}

/** A closed stream's config as it was when it was open. `intake` serves where the server keeps no metadata. */
export function withIntake(config: Config, intake: Config = {}): Config {
  const { [PARKED_KEY]: parked, ...metadata } = metadataOf(config);
  const sources = objectsIn(config.sources).filter(({ name }) => name !== NO_SOURCE.name);
  const open: Config = { ...config, sources, ...(isParked(config) && parked ? parseJson<Config>(parked) : intake) };
  if (parked) open.metadata = metadata;
  return pickKeys(open, (key) => open[key] !== null && !equal(open[key], []));
}

/** The same for a stream that an earlier run may have left closed. Without metadata, its subjects are those last read back. */
export const asLeftOpen = (config: Config, { subjects }: Config = {}) =>
  withIntake(config, subjects && isParked(config) ? { subjects } : {});

export function isParked(config: Config): boolean {
  return textsIn(config.subjects).some((subject) => subject.startsWith(parkedSubject("")));
}

/** An unfinished copy that nobody has opened by hand, after which it may hold messages that no snapshot does. */
export function isClosedCopy(config: Config): boolean {
  return isUnfinishedCopy(config) && (isParked(config) || Boolean(config.mirror) || config.max_msg_size === 1);
}

const NO_SOURCE = { name: "_headgate_nothing", external: { api: "_headgate.nowhere", deliver: "" } };

/** NATS 2.9 refuses a consumer whose filter is outside the subjects, unless the stream has an external source. */
export function takingAnyFilter(config: Config, version: string): Config {
  if (!serverDoes(version, "refusesStrayFilters") || config.mirror) return config;
  const sources = objectsIn(config.sources);
  return sources.some(({ external }) => external) ? config : { ...config, sources: [...sources, NO_SOURCE] };
}
