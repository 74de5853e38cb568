import { expect, test } from "vitest";
import { environment } from "../src/expressions/cel.ts";
import { FUNCTIONS } from "../src/expressions/syntax.ts";
import { checkTemplate, formatCount } from "../src/index.ts";

test("the syntax check knows the functions that the evaluator has", () => {
  const named = [...environment.funcs].map(({ name }) => name).filter((name) => /^[a-z]\w*$/.test(name));
  expect(FUNCTIONS).toEqual(new Set(named));
});

test.each([
  ["${vars.a.format([])}", /no function "format"/],
  ["${vars.list.map(x, nope(x))}", /no function "nope"/],
  ["${vars.list.map(x, x) + [x]}", /but not "x"/],
  ["${{tier: 1}}", /each\.value\. If tier is a variable, write vars\.tier/],
])("%s is refused without being evaluated", (text, cause) => {
  expect(() => checkTemplate(text)).toThrow(cause);
});

test.each([0, 999, 1000, -1234, 100_000, 1234.125, 2n ** 63n])("%s is written as Intl would", (count) => {
  expect(formatCount(count)).toBe(count.toLocaleString("en-US"));
});
