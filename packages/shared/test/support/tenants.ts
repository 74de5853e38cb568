// Random tenants, small enough that their names, subjects and labels keep meeting.
import fc from "fast-check";
import { parseManifest, parseSettings, parseTenant, resolve } from "../../src/index.ts";

export const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 20_262, numRuns: 60 });
export const one = (...values) => fc.constantFrom(...values);
export const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
export const shuffled = (list) => fc.shuffledSubarray(list, { minLength: list.length });

const accepted = (checked) => {
  if (!checked.ok) throw new Error(JSON.stringify(checked.issues));
  return checked.value;
};
const sources = (documents) =>
  new Map(Object.entries(documents).map(([name, body]) => [name, accepted(parseManifest(body))]));

/** Resolves documents as they are saved. The tenant follows every blueprint. */
export function resolved({ manifests = {}, blueprints = {}, tenant = {}, settings = {} }) {
  return resolve({
    slug: "acme",
    tenant: accepted(parseTenant({ blueprints: Object.keys(blueprints), ...tenant })),
    settings: accepted(parseSettings(settings)),
    manifests: sources(manifests),
    blueprints: sources(blueprints),
  });
}

export const labels = some({ team: one("a", "b", false), tier: one("x", "y", false) });
const common = { labels, protect: one(true, false, false, false), onRemove: one("delete", "delete", "keep") };
const resource = (heading, config) =>
  fc.tuple(some(config), some(common)).map(([given, more]) => ({ ...heading, config: given, ...more }));
const maybe = (arbitrary) => fc.oneof({ arbitrary, weight: 3 }, fc.constant([]));

const STREAM_FIELDS = {
  storage: one("file", "file", "memory"),
  max_msgs: one(5, 50, "unlimited"),
  max_age: one("90s", "365d", "31536000000000001"),
  description: one("first", "second"),
};
const CONSUMER_FIELDS = { ack_wait: one("1m", "2m"), ack_policy: one("explicit", "all"), max_deliver: one(2, 5) };

const family = (name, subject) =>
  fc
    .tuple(
      resource({ kind: "stream", name }, STREAM_FIELDS),
      maybe(resource({ kind: "consumer", stream: name, name: "c" }, CONSUMER_FIELDS)),
    )
    .map(([stream, consumer]) => [{ ...stream, config: { ...stream.config, subjects: [subject] } }, consumer].flat());

const everything = {
  kind: "stream",
  name: "ALL",
  config: { sources: [{ name: "LEGACY" }, { select: { labels: { team: "a" } } }] },
};

/** The resources of a manifest. From one to the next, streams trade their subjects. */
export const resources = shuffled(["a.>", "b.>", "c.>", "d.>"]).chain((subjects) =>
  fc
    .tuple(
      ...["A", "B", "C"].map((name, index) => maybe(family(name, subjects[index]))),
      maybe(resource({ kind: "kv", name: "k" }, { history: one(1, 5), ttl: one("1m", "1h") })),
      one([], [everything], [everything, { kind: "source", stream: "ALL", name: "JOINED" }]),
    )
    .map((parts) => parts.flat()),
);
