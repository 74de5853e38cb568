import { expect, test } from "vitest";
import { describeGroups } from "../src/features/fleet/verdict.ts";
import { readWaves, waveSizes } from "../src/features/fleet/waves.ts";

const change = (address, hazards = []) => ({ address, action: "update", deferred: false, fields: [], hazards });
const group = (size, changes, blockers = []) => ({
  tenants: Array.from({ length: size }, (_, index) => `t${index}`),
  status: blockers.length > 0 ? "blocked" : "ready",
  changes,
  blockers,
});

test("a fleet plan reads as the usual change, then how the others differ", () => {
  const loss = [{ code: "data-loss", detail: "", messages: 4 }];
  const groups = [
    group(2, [], [{ code: "unreachable", detail: "" }]),
    group(11, [change("stream/A", loss), change("stream/B")]),
    group(987, [change("stream/A"), change("stream/B")]),
  ];
  expect(describeGroups(groups)).toBe("987 tenants: these 2 changes; 11: also lose messages; 2: unreachable");
});

test("waves are cumulative percentages, and the last one takes the rest", () => {
  expect(readWaves(" 5%, 50 ")).toEqual({ waves: [5, 50] });
  expect(waveSizes(30, [5, 50])).toEqual([2, 13, 15]);
  expect(waveSizes(1, [5, 50, 100])).toEqual([1]);
  for (const text of ["0", "101", "50, 50", "1e1", "ten"]) expect(readWaves(text), text).toHaveProperty("error");
});
