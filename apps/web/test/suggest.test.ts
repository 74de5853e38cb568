import { expect, test } from "vitest";
import { suggest } from "../src/editing/yaml/suggest.ts";

const labelsAt = (text) =>
  suggest(text.replace("|", ""), text.indexOf("|"), { variables: ["tier"], connections: ["edge"] }).options.map(
    ({ label }) => label,
  );
const of = (kind, lines) => `resources:\n  - kind: ${kind}\n    name: A\n    ${lines}\n  - kind: kv\n`;

test.each([
  ["the top", "res|", "resources", "kind"],
  ["a new resource", "resources:\n  - |", "kind", "resources"],
  ["a kind", "resources:\n  - kind: |", "object-store", "kind"],
  ["a resource's keys, less those it has", of("consumer", "|"), "stream", "name"],
  ["a stream's config", of("stream", "config:\n      max_|\n      storage: file"), "max_age", "storage"],
  ["a bucket's config, inside braces", of("kv", "config: { ttl: 1h, h| }"), "history", "max_age"],
  ["an enum", of("stream", "config:\n      retention: w|"), "workqueue", "file"],
  ["a source", of("stream", "config:\n      sources:\n        - |"), "select", "max_age"],
  ["a loop's item", of("stream", "config: { sources: [{ forEach: x, item: { f| } }] }"), "filter_subject", "select"],
  ["a backing stream", of("kv", "backingStream:\n      config:\n        |"), "duplicate_window", "subjects"],
  ["ignored fields", of("kv", "ignore: [|]"), "ttl", "name"],
  ["a connection", of("kv", "connection: |"), "edge", "profile"],
  ["outer variables", of("kv", "when: ${vars.|"), "vars.tier", "kind"],
  ["own variables", `variables: { n: 1 }\n${of("kv", "when: ${1 < va|}")}`, "vars.n", "kind"],
])("suggests for %s", (_name, text, offered, withheld) => {
  expect(labelsAt(text)).toContain(offered);
  expect(labelsAt(text)).not.toContain(withheld);
});

test("suggests nothing in a comment", () => {
  expect(labelsAt("# res|")).toEqual([]);
});
