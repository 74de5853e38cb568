import fc from "fast-check";
import { expect, test } from "vitest";
import { Judge, parseExpression, parsePolicy, RULE_NAMES, rulesIn, type Subject } from "../src/index.ts";
import { Condition } from "../src/policies/condition.ts";
import { shortcutOf } from "../src/policies/shortcut.ts";

const faultsOf = (input) => {
  const read = parsePolicy(input);
  return read.ok ? [] : read.issues;
};
const TEN = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
const loops = (depth, range = TEN) => (depth === 0 ? "true" : `${range}.all(x${depth}, ${loops(depth - 1, range)})`);

test.each([
  ["vars.tier == 'pro'", "does not see vars"],
  ["each.key == 'a'", "knows resource and tenant"],
  ["resource.kind ==", "not valid CEL"],
  ["${resource.protected}", "plain CEL"],
  ["resource.confg.storage == 'file'", 'resource has no "confg"'],
  ["tenant.tag.env == ''", 'tenant has no "tag"'],
  ["resource.config.num_replica > 1", "Did you mean resource.config.num_replicas?"],
  ["resource.name", "must give true or false"],
  [loops(6), "more than the limit of 100,000 steps"],
])("%s is refused", (require, words) => {
  expect(faultsOf({ rules: [{ name: "a", require }] })).toEqual([
    { pointer: "/rules/0/require", detail: expect.stringContaining(words) },
  ]);
});

test("every fault of a text comes at once, with its line", () => {
  const text =
    "rules:\n  - name: a\n    require: 1 <\n    enforce: stop\n  - name: a\n    mesage: m\n    except: [stream/A]\n";
  expect(faultsOf(text).map(({ line, pointer }) => `${line} ${pointer}`)).toEqual([
    "3 /rules/0/require",
    "4 /rules/0/enforce",
    "5 /rules/1/require",
    "5 /rules/1/name",
    "6 /rules/1/mesage",
    "7 /rules/1/except/0",
  ]);
  for (const input of ["", "# nothing\n", "rules: []\n---\nrules: []\n", "- a\n", {}, null, { rules: [3] }])
    expect(faultsOf(input)).toHaveLength(1);
});

function judgeWith(rule, tags = {}) {
  const read = parsePolicy({ rules: [{ name: "a", message: "No.", ...rule }] });
  if (!read.ok) throw new Error(read.issues[0].detail);
  const judge = new Judge(rulesIn(new Map([["p", read.value]])), { slug: "acme", name: "Acme", tags, blueprints: [] });
  const stream: Subject = {
    address: "stream/S",
    kind: "stream",
    serverName: "S",
    labels: {},
    protected: false,
    config: {},
  };
  return (subject = {}) => judge.brokenBy({ ...stream, ...subject })[0]?.detail;
}

test.each([
  ["resource.config.num_replicas == 1 && resource.config.max_bytes == -1 && resource.config.storage == 'file'", {}],
  ["resource.config.description == '' && resource.config.sources == [] && !resource.config.sealed", {}],
  ["resource.config.mirror == null && !has(resource.config.mirror) && !has(resource.config.history)", {}],
  [
    "resource.config.placement.tags == [] && has(resource.config.placement)",
    { config: { placement: { cluster: "c" } } },
  ],
  ["resource.config.max_age == 9223372036854775807", { config: { max_age: 9223372036854775807n } }],
  ["resource.name == 'S' && resource.config.name == 'OTHER'", { serverName: "OTHER" }],
  ["'storage' in resource.config && size(resource) == 6 && resource['kind'] == 'stream'", {}],
  ["resource.labels.all(resource, resource != '')", { labels: { a: "b" } }],
  [
    "resource.config.history == 5 && resource.config.ttl == 7 && resource.config.name == 'b' && !has(resource.config.max_age)",
    { address: "kv/b", kind: "kv", serverName: "KV_b", config: { max_msgs_per_subject: 5, max_age: 7 } },
  ],
  [
    "resource.config.limits.conn == 0 && resource.config.limits.leaf == -1",
    { address: "account/a", kind: "account", config: { "limits.conn": 0 } },
  ],
  [
    "resource.name == 'a.b' && resource.config.value == 'defined'",
    { address: "kv-entry/b.a.b", kind: "kv-entry", config: { value: "secret" }, named: { value: "defined" } },
  ],
])("a rule sees that %s", (require, subject) => {
  expect(judgeWith({ require })(subject)).toBeUndefined();
  expect(judgeWith({ require: `!(${require})` })(subject)).toBe("No.");
});

test("an absent tag reads as empty, and has() still tells", () => {
  const require =
    'tenant.tags.env == "" && tenant.tags["cost-centre"] == "" && !has(tenant.tags.env) && !("env" in tenant.tags)';
  expect([judgeWith({ require })(), judgeWith({ require }, { env: "" })()]).toEqual([undefined, "No."]);
});

test("a label that is absent fails the rule, and says so", () => {
  const judge = judgeWith({ require: "resource.labels.owner != '' && resource.config.subjects.size() < 2" });
  const owned = { labels: { owner: "a" } };
  const verdicts = [owned, { labels: { owner: "" } }, { ...owned, config: { subjects: ["a", "b"] } }, {}, owned].map(
    judge,
  );
  const failed = "No. The rule's require could not be evaluated: resource.labels.owner is not set.";
  expect(verdicts).toEqual([undefined, "No.", "No.", failed, undefined]);
});

test("a where that fails breaks the rule, and so does running out of steps", () => {
  expect(judgeWith({ where: "resource.config.history > 1", require: true })()).toContain(
    "where could not be evaluated",
  );
  const costly = judgeWith({ require: loops(4) });
  const verdicts = Array.from({ length: 400 }, () => costly());
  expect([verdicts[0], verdicts.at(-1)]).toEqual([undefined, expect.stringContaining("3,000,000 steps")]);
});

test("where the shortcut has an answer, it is CEL's", () => {
  const subject: Subject = {
    address: "stream/S_1",
    kind: "stream",
    serverName: "S_1",
    labels: { owner: "a", empty: "" },
    protected: true,
    config: {
      subjects: ["a.b", "c"],
      max_age: 2n ** 62n,
      max_bytes: 2,
      placement: { cluster: "a" },
      sources: [{ name: "a" }],
    },
  };
  const tenant = { slug: "a", name: "é😀", tags: { env: "a" }, blueprints: [] };
  const texts = [
    "''",
    "'a'",
    "'^[A-Z]_'",
    "'('",
    "resource.name",
    "tenant.slug",
    "tenant.name",
    "tenant.tags.env",
    "tenant.tags['no']",
    "resource.labels.empty",
    "resource.labels.no",
    "resource.config.placement.cluster",
  ];
  const numbers = [
    "0",
    "2",
    "-1",
    "2.0",
    "2u",
    "9007199254740991",
    "4611686018427387904",
    "resource.config.max_age",
    "resource.config.max_bytes",
    "resource.config.max_msgs",
  ];
  const lists = [
    "[]",
    "['a', 2, null]",
    "[true]",
    "resource.config.subjects",
    "resource.config.sources",
    "tenant.blueprints",
    "tenant.tags",
  ];
  const others = [
    "null",
    "true",
    "resource.protected",
    "resource.config.mirror",
    "resource.config.mirror.name",
    "resource.config.history",
    "int",
  ];
  const tested = [
    "resource.labels.owner",
    "resource.labels.no",
    "tenant.tags.no",
    "tenant.tags.env.x",
    "resource.config.mirror",
    "resource.config.placement",
    "resource.config.history",
    "resource.config.mirror.name",
    "resource.name.x",
  ];
  const filled = (templates, ...parts) =>
    fc
      .tuple(fc.constantFrom(...templates), ...parts)
      .map(([template, ...values]) => template.replace(/#/g, () => values.shift()));
  const any = fc.constantFrom(...texts, ...numbers, ...lists, ...others);
  const text = fc.oneof(fc.constantFrom(...texts), filled(["(# + #)"], fc.constantFrom(...texts), any));
  const number = fc.oneof(
    fc.constantFrom(...numbers),
    filled(["(# + #)", "(# * #)"], fc.constantFrom(...numbers), fc.constantFrom(...numbers)),
    filled(["size(#)", "(#).size()"], any),
  );
  const relations = ["# == #", "# != #", "# < #", "# <= #", "# > #", "# >= #"];
  const methods = ["(#).startsWith(#)", "(#).endsWith(#)", "(#).contains(#)", "(#).matches(#)", "contains(#, #)"];
  const item = fc.constantFrom(
    "x == 'a'",
    "x.name == 'a'",
    "has(x.name)",
    "x.startsWith('a')",
    "x",
    "resource.config.subjects.exists(y, y == x)",
    "[x].all(x, x != 2)",
  );
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      filled([...relations, ...methods, "# in #"], any, any),
      filled([...relations, ...methods], text, text),
      filled(relations, number, number),
      filled(["# in #"], any, fc.constantFrom(...lists)),
      filled(["has(#)", "has(#) == true"], fc.constantFrom(...tested)),
      filled(
        ["#.all(x, #)", "#.exists(x, #)", "#.exists_one(x, #)"],
        fc.constantFrom(...lists),
        fc.oneof(item, tie("condition")),
      ),
      filled(["(# && #)", "(# || #)", "(# && # && true)", "!(#)"], tie("condition"), fc.oneof(tie("condition"), any)),
    ),
  }));
  let answered = 0;
  for (const source of fc.sample(condition, { seed: 1, numRuns: 2000 })) {
    const value = shortcutOf(parseExpression(source, RULE_NAMES).expr)({ subject, tenant, locals: [], work: 0 });
    if (value === undefined) continue;
    answered++;
    expect(new Condition(source).inCel(subject, tenant), source).toMatchObject({ value });
  }
  expect(answered).toBeGreaterThan(400);
});
