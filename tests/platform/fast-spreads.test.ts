import { expect, test } from "vitest";
import { withFastSpreads } from "../../scripts/fast-spreads.ts";

test("the build changes object literals that begin with a spread, and no pattern, text or comment", () => {
  const untouched =
    'let { ...a } = { ...b }; f("{ ...c, d }", `{ ...e, f }`, /{ ...g, h }/, [...i, j]); // { ...k, l }\n';
  expect(withFastSpreads(`${untouched}x = { ...a, b: {\n...c.d } };`)).toBe(
    `${untouched}x = { ...null, ...a, b: {\n...null, ...c.d } };`,
  );
});
