import { mergePatch, readManifestYaml } from "@headgate/shared";
import { expect, test } from "vitest";
import { editYaml } from "../src/http/yaml-edit.ts";

const read = (text) => readManifestYaml(text).document.value;

test("a resource keeps its comments when it moves and changes", () => {
  const text = "resources:\n  - name: A\n  # second\n  - name: B # bee\n    config:\n      max_age: 1d # a day\n";
  const after = { resources: [{ name: "NEW" }, { name: "B", config: { max_age: "2d" } }, { name: "A" }] };
  expect(editYaml(text, after)).toBe(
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
  const after = mergePatch(read(text), patch);
  expect(read(editYaml(text, after))).toEqual(after);
});
