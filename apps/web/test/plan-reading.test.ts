import { fieldAt } from "@headgate/shared/kinds";
import { expect, test } from "vitest";
import { diffItems } from "../src/lib/diff.ts";
import { verdictOf } from "../src/lib/verdict.ts";

const pairs = (address, path, before, after) =>
  diffItems(fieldAt(address, path), before, after)?.map((item) => [item.before, item.after]);

test("subjects are compared as a set, backoff by position, and a map by key", () => {
  expect(pairs("stream/A", "subjects", ["a", "b"], ["c", "a"])).toEqual([
    ["a", "a"],
    ["b", undefined],
    [undefined, "c"],
  ]);
  expect(pairs("consumer/A.b", "backoff", [1, 2], [2, 1, 3])).toEqual([
    [1, 2],
    [2, 1],
    [undefined, 3],
  ]);
  expect(pairs("stream/A", "placement", null, { cluster: "eu" })).toEqual([[undefined, "eu"]]);
  expect(pairs("stream/A", "max_msgs", -1, 10)).toBeUndefined();
});

const verdict = (status, ...hazards) =>
  verdictOf({ status, blockers: [], summary: { update: 2, delete: 1 }, changes: [{ hazards }] });
const loss = (messages, accuracy = "exact") => ({ code: "data-loss", messages, accuracy });

test("only a plan without hazards is called safe", () => {
  expect(verdict("ready")).toMatchObject({
    headline: "Safe to apply",
    detail: "This plan deletes 1 resource and updates 2. No message is lost.",
  });
  expect(verdict("ready", loss(0)).kind).toBe("hazardous");
  expect(verdict("ready", { code: "unprotect" }).kind).toBe("hazardous");
  expect(verdict("stale").kind).toBe("stale");
});

test("a sum of losses is no more exact than its parts", () => {
  expect(verdict("ready", loss(1000), loss(5)).headline).toBe("Discards 1,005 messages");
  expect(verdict("ready", loss(1), loss(5, "at-most")).headline).toBe("Discards up to 6 messages");
  expect(verdict("ready", loss(1, "estimate"), loss(5, "at-most")).headline).toBe("Discards about 6 messages");
});
