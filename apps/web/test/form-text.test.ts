import { readManifestText } from "@headgate/shared/yaml-edit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FormText } from "../src/editing/yaml/form-text.ts";

const TYPED = `# c01
description: 'orders'    # c02
variables: { regions: [eu,  us],   version: 1.10 }   # c03

defaultLabels:   # c04
  # c05
  team:   shop # c06
  env: "prod"


resources:
  # c07
  - name: ORDERS # c08
    kind:    stream
    config:
      subjects: # c09
        - orders.new     # c10
        # c11
        - "orders.paid"
      # c12
      max_age: 30d # c13
      placement:
          cluster: east # c14

    labels:
      tier: gold   # c15
  - { kind: kv,   name: carts } # c16
# c17
`;

/** The form as its inputs drive it: each step sets or clears one place, and a map that empties goes too. */
function form(text = TYPED) {
  const session = new FormText();
  const state = { text, read: (path) => path.reduce((value, key) => value?.[key], readManifestText(state.text)), set };
  function withValue(parent, [key, ...rest], value) {
    const item = rest.length > 0 ? withValue(parent?.[key], rest, value) : value;
    if (Array.isArray(parent)) return parent.with(key, item ?? (rest.length > 0 ? {} : ""));
    const entries = Object.entries({ ...parent, [key]: item }).filter(([, each]) => each !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
  function set(path, value) {
    const next = withValue(readManifestText(state.text), path, value);
    state.text = session.write(state.text, next);
    expect(readManifestText(state.text)).toEqual(next);
  }
  return state;
}

const CONFIG = ["resources", 0, "config"];
/** Each field, with the text of its line before and after the value. */
const FIELDS = [
  [["description"], "description: ", "    # c02"],
  [["defaultLabels", "team"], "  team:   ", " # c06"],
  [["resources", 0, "name"], "  - name: ", " # c08"],
  [[...CONFIG, "subjects", 0], "        - ", "     # c10"],
  [[...CONFIG, "max_age"], "      max_age: ", " # c13"],
  [[...CONFIG, "placement", "cluster"], "          cluster: ", " # c14"],
  [["resources", 0, "labels", "tier"], "      tier: ", "   # c15"],
  [["resources", 1, "name"], "  - { kind: kv,   name: ", " } # c16"],
];

test("backspacing over a value and typing another changes only the value", () => {
  const edited = form();
  for (const text of ["30", "3", undefined, 4, 45, "45d"]) edited.set([...CONFIG, "max_age"], text);
  expect(edited.text).toBe(TYPED.replace("30d", "45d"));
});

test("a list that gave way to an expression comes back as it was typed", () => {
  const edited = form();
  const subjects = edited.read([...CONFIG, "subjects"]);
  edited.set([...CONFIG, "subjects"], "${vars.subjects}");
  edited.set(["description"], "new");
  edited.set([...CONFIG, "subjects"], subjects);
  expect(edited.text).toBe(TYPED.replace("'orders'", "'new'"));
});

test("an anchor's edit reaches its aliases while a field is cleared", () => {
  const text = "description: a\nvariables:\n  a: &n 1\n  b: *n\n";
  const session = new FormText();
  const cleared = session.write(text, { variables: { a: 1, b: 1 } });
  expect(session.write(cleared, { variables: { a: 2, b: 1 } })).toBe("variables:\n  a: &n 2\n  b: *n\n");
});

test("any sequence of form edits keeps every comment and every other line", () => {
  const word = fc.constantFrom("45d", 7, true, "007", "a: b", "x # y", "it's", "${vars.a}", "*", "[", " ", "a, b");
  const field = fc.nat(FIELDS.length - 1);
  const added = fc.constantFrom([...CONFIG, "max_msgs"], ["resources", 0, "protect"], ["defaultLabels", "new"]);
  const step = fc.oneof(
    fc.record({ field, value: fc.option(word, { nil: undefined, freq: 2 }) }),
    fc.record({ added, value: fc.option(word, { nil: undefined }) }),
    fc.record({ toggled: fc.constantFrom([...CONFIG, "subjects"], ["resources", 0, "labels"]) }),
    fc.record({ renamed: fc.constantFrom("stage", "a b", "1", "true") }),
  );
  const property = fc.property(fc.array(step, { maxLength: 10 }), (steps) => {
    const edited = form();
    const set = (path, value) => {
      edited.set(path, value);
      expect(edited.text.match(/# c\d+/g).sort()).toEqual(TYPED.match(/# c\d+/g));
    };
    const touched = new Set();
    let env = "env";
    for (const { field, added, toggled, renamed, value } of steps) {
      if (toggled) {
        const plain = edited.read(toggled);
        set(toggled, "${vars.all}");
        set(toggled, plain);
      } else if (renamed) {
        const labels = Object.entries(edited.read(["defaultLabels"]));
        set(["defaultLabels"], Object.fromEntries(labels.map(([key, each]) => [key === env ? renamed : key, each])));
        env = renamed;
      } else {
        set(added ?? FIELDS[field][0], value);
        if (!added) touched.add(FIELDS[field]);
      }
    }
    // Once each field has a value again, its line has all but that value, and the other lines are untouched.
    for (const [path] of touched) set(path, edited.read(path) ?? "back");
    const lines = edited.text.split("\n").filter((line) => !/^ *(max_msgs|protect|new): /.test(line));
    expect(lines).toHaveLength(TYPED.split("\n").length);
    for (const [index, typed] of TYPED.split("\n").entries()) {
      const [, before, after] = [...touched].find(([, , end]) => typed.endsWith(end)) ?? [];
      if (before)
        expect([lines[index].slice(0, before.length), lines[index].slice(-after.length)]).toEqual([before, after]);
      else if (typed.includes("env:") && env !== "env") expect(lines[index]).toMatch(/^ {2}\S.*: "prod"$/);
      else expect(lines[index]).toBe(typed);
    }
  });
  fc.assert(property, { seed: 13, numRuns: 150 });
}, 120_000);
