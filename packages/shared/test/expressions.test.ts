import { expect, test } from "vitest";
import { environment, evaluate } from "../src/expressions/cel.ts";
import { FUNCTIONS } from "../src/expressions/syntax.ts";
import { atLeast, checkTemplate, formatCount, Meter } from "../src/index.ts";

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

test("an expression that has run before gives each scope its own value, at the same cost", () => {
  const source = "vars.list.map(x, x + tenant.slug).join('')";
  const long = Array(2000).fill("x".repeat(400));
  for (const round of [1, 2]) {
    for (const slug of ["a", "b"]) {
      const run = (list) => evaluate(source, { vars: { list }, tenant: { slug }, meter: new Meter() });
      expect(run([slug, `${round}`])).toBe(`${slug}${slug}${round}${slug}`);
      expect(() => run(long)).toThrow(/limit of 100,000 steps/);
    }
  }
});

test("versions compare by number, also when asked again", () => {
  const versions = ["2.9.25", "2.10.2", "2.10.11-RC.1", "2.15.0"];
  for (const [at, version] of [...versions.entries(), ...versions.entries()])
    expect(versions.map((least) => atLeast(version, least))).toEqual(versions.map((_, index) => index <= at));
});

test.each([0, 999, 1000, -1234, 100_000, 1234.125, 2n ** 63n])("%s is written as Intl would", (count) => {
  expect(formatCount(count)).toBe(count.toLocaleString("en-US"));
});
