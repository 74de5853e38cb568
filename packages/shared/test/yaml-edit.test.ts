import fc from "fast-check";
import { expect, test } from "vitest";
import { mergePatch } from "../src/values/index.ts";
import { readManifestText, writeExactly, writeManifestText } from "../src/yaml-edit/manifest-text.ts";

function edit(text, change) {
  const value = readManifestText(text);
  change(value);
  const result = writeManifestText(text, value);
  expect(readManifestText(result)).toEqual(value);
  return result;
}

const TYPED = `# Orders, by region
variables: { regions: [eu, us],   version: 1.10, agent: 007 }   # aligned by hand


resources:
  # the main one
  - kind: stream
    forEach: \${vars.regions}
    name: ORDERS_\${each.key}
    config:
      subjects: ["orders.\${each.key}.>"]
      max_age: 30d # a month
      max_msgs: 9223372036854775807

  # the carts
  - { kind: kv, name: carts }
`;

test("a changed value changes its line alone, and keeps its comment", () => {
  const result = edit(TYPED, (value) => Object.assign(value.resources[0].config, { max_age: "7d" }));
  expect(result).toBe(TYPED.replace("30d", "7d"));
});

test("64-bit numbers are read and written exactly", () => {
  expect(readManifestText(TYPED).resources[0].config.max_msgs).toBe(9223372036854775807n);
  const result = edit(TYPED, (value) => Object.assign(value.resources[0].config, { max_msgs: 9007199254740993n }));
  expect(result).toBe(TYPED.replace("9223372036854775807", "9007199254740993"));
});

test("the rest of an edited line stays as typed", () => {
  const result = edit(TYPED, (value) => value.variables.regions.push("ap"));
  expect(result).toBe(TYPED.replace("[eu, us]", "[eu, us, ap]"));
});

test("adding and removing leave the other lines alone", () => {
  expect(edit(TYPED, (value) => value.resources.push({ kind: "stream", name: "NEW" }))).toBe(
    `${TYPED}  - kind: stream\n    name: NEW\n`,
  );
  expect(edit(TYPED, (value) => delete value.resources[0].config.max_age)).toBe(TYPED.replace("max_age: 30d ", ""));
});

test("a removed resource takes its own comment, and no other", () => {
  const result = edit(TYPED, (value) => value.resources.shift());
  expect(result).toContain("# the carts");
  expect(result).not.toContain("# the main one");
});

test("a renamed key keeps its place and comment", () => {
  const text = "defaultLabels:\n  tem: shop # who\n  env: prod\n";
  const result = edit(text, (value) => Object.assign(value, { defaultLabels: { team: "shop", env: "prod" } }));
  expect(result).toBe(text.replace("tem", "team"));
});

test.each([
  ["CRLF", TYPED.replaceAll("\n", "\r\n")],
  ["four spaces", "resources:\n    - kind: kv\n      name: a\n      config:\n          ttl: 30d\n"],
  ["lists at the margin", "resources:\n- kind: kv\n  name: a\n  config:\n    ttl: 30d\n"],
])("a file with %s keeps its style", (_name, text) => {
  const result = edit(text, ({ resources: [{ config }] }) => {
    config["ttl" in config ? "ttl" : "max_age"] = "7d";
  });
  expect(result).toBe(text.replace("30d", "7d"));
});

test("a byte-order mark and old Mac line ends are edited like a clean file", () => {
  const change = (value) => Object.assign(value.resources[0].config, { max_age: "7d" });
  expect(edit(`\uFEFF${TYPED.replaceAll("\n", "\r")}`, change)).toBe(edit(TYPED, change));
});

const ANCHORED = `resources:
  - kind: stream
    name: A
    config: &limits
      max_age: 1d
      max_msgs: 5
  - kind: stream
    name: B
    config: *limits
  - kind: stream
    name: C
    config:
      <<: *limits
      discard: new
`;

test.each([
  ["beside an alias", (r) => Object.assign(r[1], { name: "D" }), "config: *limits"],
  ["through an alias", (r) => Object.assign(r[1].config, { max_msgs: 6 }), "<<: *limits"],
  ["over a merge", (r) => Object.assign(r[2].config, { max_msgs: 6 }), "<<: *limits"],
  ["that removes a merged key", (r) => delete r[2].config.max_msgs, "config: *limits"],
  ["that removes the anchor", (r) => r.shift(), "<<: *limits"],
])("an edit %s means what was asked", (_name, change, kept) => {
  expect(edit(ANCHORED, (value) => change(value.resources))).toContain(kept);
});

test("an edit of an anchor reaches its aliases, as it does when typed", () => {
  const value = readManifestText(ANCHORED);
  value.resources[0].config.max_msgs = 6;
  expect(writeManifestText(ANCHORED, value)).toBe(ANCHORED.replace("5", "6"));
});

test("several documents each keep their part", () => {
  const text =
    "variables:\n  a: 1\nresources:\n  - kind: kv\n    name: a\n---\n# two\nresources:\n  - kind: kv\n    name: b\n";
  expect(edit(text, (value) => Object.assign(value.resources[1], { name: "c" }))).toBe(text.replace(": b", ": c"));
  expect(edit(text, (value) => Object.assign(value.variables, { b: 2 }))).toBe(text.replace("1\n", "1\n  b: 2\n"));
  expect(edit(text, (value) => value.resources.push({ kind: "kv" }))).toBe(`${text}  - kind: kv\n`);
  expect(edit(text, (value) => value.resources.shift())).toContain("# two");
});

test("a text of comments alone keeps them, and broken YAML has no value", () => {
  expect(edit("# soon\n", (value) => Object.assign(value, { resources: [] }))).toBe("# soon\nresources: []\n");
  expect(readManifestText("resources: [")).toBeUndefined();
});

test("whatever is written reads back the same, in block and in flow style", () => {
  const tricky = [
    "",
    "true",
    "null",
    "~",
    "1.10",
    "007",
    "1e3",
    "a: b",
    "${vars.a}",
    ">",
    "*",
    "<<",
    "a, b",
    " x",
    "a\nb",
  ];
  const word = fc.oneof(fc.constantFrom(...tricky), fc.string());
  const key = word.filter((name) => name !== "__proto__");
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 2 },
      word,
      fc.boolean(),
      fc.integer(),
      fc.constantFrom(null, 1.5, 2n ** 63n - 1n),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(key, tie("json"), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const property = fc.property(fc.array(fc.tuple(fc.boolean(), key, json), { maxLength: 4 }), (edits) => {
    let text = TYPED;
    for (const [flow, name, item] of edits) {
      text = edit(text, (value) => Object.assign(flow ? value.variables : value.resources[0].config, { [name]: item }));
    }
    expect(text).toContain("# the carts");
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a resource keeps its comments when it moves and changes", () => {
  const text = "resources:\n  - name: A\n  # second\n  - name: B # bee\n    config:\n      max_age: 1d # a day\n";
  const after = { resources: [{ name: "NEW" }, { name: "B", config: { max_age: "2d" } }, { name: "A" }] };
  expect(writeExactly(text, after)).toBe(
    "resources:\n  - name: NEW\n  # second\n  - name: B # bee\n    config:\n      max_age: 2d # a day\n  - name: A\n",
  );
});

test.each([
  [
    "an anchor that changes while its alias must not",
    "variables:\n  a: &x {n: 1}\n  b: *x\n",
    { variables: { a: { n: 2 } } },
  ],
  ["an anchor that goes", "variables:\n  a: &x 1\n  b: *x\n", { variables: { a: null } }],
  ["a merged key that goes", "variables:\n  a: &x {n: 1}\n  b: {<<: *x, m: 2}\n", { variables: { b: { n: null } } }],
  ["several documents", "resources: [{name: A}]\n---\nresources: [{name: B}]\n", { description: "two" }],
  [
    "texts that look like other values",
    "variables: {v: 1.10, z: 007}\n",
    { variables: { t: "true", n: "12", big: 2n ** 62n } },
  ],
  ["a key that looks like a merge", "variables: {}\n", { variables: { "<<": { a: 1 } } }],
])("the result reads back exactly, with %s", (_case, text, patch) => {
  const after = mergePatch(readManifestText(text), patch);
  expect(readManifestText(writeExactly(text, after))).toEqual(after);
});

test("a change leaves the spacing in brackets as typed", () => {
  const value = { ...readManifestText(TYPED), description: "new" };
  expect(writeExactly(TYPED, value)).toBe(`${TYPED}description: new\n`);
});

test("resources that are shuffled, dropped and changed each keep their own comments", () => {
  const block = (name, age) =>
    `  # about ${name}\n  - name: ${name} # ${name}\n    config: {max_age: ${age}, subjects: [a, b]}\n`;
  const names = [..."ABCDE"];
  const text = `resources:\n${names.map((name) => block(name, "1d")).join("")}`;
  const property = fc.property(fc.shuffledSubarray(names, { minLength: 1 }), fc.subarray(names), (order, changed) => {
    const ageOf = (name) => (changed.includes(name) ? "2d" : "1d");
    const resources = order.map((name) => ({ name, config: { max_age: ageOf(name), subjects: ["a", "b"] } }));
    const expected = `resources:\n${order.map((name) => block(name, ageOf(name))).join("")}`;
    expect(writeExactly(text, { resources })).toBe(expected);
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});
