import { expect, test } from "vitest";
import { commentLines } from "../src/views/markdown.ts";

const comment = (parts) =>
  commentLines({ title: "Plan", verdict: [], blockers: [], body: [], link: "http://127.0.0.1/plans/1", ...parts }).join(
    "\n",
  );

test("a user's text cannot leave its code block, or mention anyone", () => {
  const text = comment({ title: "Plan (only @team <b>)", body: ["+ labels.note  ```", "````", "@team"] });
  expect(text).toContain("### Plan (only `@team` `<b>)`");
  expect(text).toMatch(/^`{5}diff\n.*\n````\n@team\n`{5}$/m);
});

test("a long diff is cut to fit a comment, and says so", () => {
  const text = comment({ body: Array.from({ length: 10_000 }, (_, index) => `+ stream/S${index}  create`) });
  expect(text.length).toBeLessThan(65_536);
  expect(text).toMatch(/[\d,]+ more lines did not fit\.\n\n\[Open it in Headgate\]/);
});
