import { afterEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { fillEnvironment } from "../src/input/environment.ts";

afterEach(() => vi.unstubAllEnvs());

function fill(text: string, value?: string) {
  vi.stubEnv("VALUE", value);
  return fillEnvironment(text, "app.yaml");
}

test.each([
  ["a: {$env: VALUE}", "text", { a: "text" }],
  ["a: {$env: VALUE}", "007", { a: "007" }],
  ["a: {$env: VALUE}", 'x: "y" # z\n- w', { a: 'x: "y" # z\n- w' }],
  ["a: {$env: VALUE, default: 1}", "3", { a: 3 }],
  ["a: {$env: VALUE, default: 1}", "1GiB", { a: "1GiB" }],
  ["a: {$env: VALUE, default: 1}", "", { a: 1 }],
  ["a: {$env: VALUE, default: [x, y]}", undefined, { a: ["x", "y"] }],
  ["a: {$env: VALUE, default: ''}", undefined, { a: "" }],
  ["a: {$env: UNSET_HERE, default: {$env: VALUE}}", "inner", { a: "inner" }],
  ["a: {$env: VALUE, default: true}", "FALSE", { a: false }],
  ["protect: {$env: VALUE}", "false", { protect: false }],
  ["auth: {password: {$env: VALUE, default: 1}}", "1234", { auth: { password: "1234" } }],
  ["a:\n  $env: VALUE\n  default: 1\nb: 2", "3", { a: 3, b: 2 }],
  ["a:\r\n  $env: VALUE\r\n  default:\r\n    - x\r\n    - y\r\nb: 2", undefined, { a: ["x", "y"], b: 2 }],
  ["a:\n  - $env: VALUE\n  - y", "x", { a: ["x", "y"] }],
  ["a: &x {$env: VALUE}\nb: *x", "both", { a: "both", b: "both" }],
  ['{"a": {"$env": "VALUE"}}', "json", { a: "json" }],
  ["resources: [{$env: VALUE}]", "${vars.secret}", { resources: ["$${vars.secret}"] }],
  ["a: '{$env: VALUE}' # {$env: VALUE}", "no", { a: "{$env: VALUE}" }],
])("%j with %j", (text, value, expected) => {
  const filled = fill(text, value);
  expect(parse(filled)).toEqual(expected);
  expect(filled.split("\n")).toHaveLength(text.split("\n").length);
});

test.each([
  ["a: 1\nb: {$env: VALUE}", "", /VALUE is not set/],
  ["a: 1\nb: {$env: constructor}", "", /constructor is not set/],
  ["a: 1\nb: {$env: VALUE, defualt: 1}", "x", /no other key/],
  ["a: 1\nb: {$env: VALUE, default: true}", "yes", /true or false/],
])("%j with %j is an error on its line", (text, value, detail) => {
  const particulars = { errors: [{ file: "app.yaml", line: 2, detail: expect.stringMatching(detail) }] };
  expect(() => fill(text, value)).toThrow(expect.objectContaining({ particulars }));
});
