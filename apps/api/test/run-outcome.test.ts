import { HALF_REPLACED } from "@headgate/shared";
import { expect, test } from "vitest";
import { failureOfRun } from "../src/runs/outcome.ts";
import { Progress } from "../src/runs/progress.ts";

/** The failure of a run whose steps ended with these errors. */
function failureOf(...errors) {
  const steps = errors.map((_, index) => ({ kind: "consumer", address: `consumer/S/${index}`, writes: [] }));
  const ended = errors.map((error, index) => [index, "failed", error]);
  return failureOfRun(steps, new Progress([{ ended }])).detail;
}

test("a run's failure names what is gone first, and then what failed by itself", () => {
  const follower = { code: "dependency", detail: "Its stream failed." };
  const refused = { code: "api", detail: "Refused." };
  const gone = { code: "unreachable", detail: `No answer. ${HALF_REPLACED}` };
  expect(failureOf(follower, refused)).toBe("consumer/S/1: Refused. 1 other step failed too.");
  expect(failureOf(follower, refused, gone)).toBe(`consumer/S/2: ${gone.detail} 2 other steps failed too.`);
});
