import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Background } from "../src/platform/background.ts";

/** Both stand still unless a test moves them. */
const clock = { ms: 0, cpuMs: 0 };

beforeEach(() => {
  Object.assign(clock, { ms: 1000, cpuMs: 0 });
  vi.spyOn(performance, "now").mockImplementation(() => clock.ms);
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: clock.cpuMs * 1000, system: 0 }));
});
afterEach(() => vi.restoreAllMocks());

const firstOf = (turn, ms) => Promise.race([turn.then(() => "turn"), sleep(ms, "timer")]);

test("a turn waits until a read has been answered", async () => {
  const background = new Background();
  const answered = background.giveWay();
  const turn = background.turn();
  expect(await firstOf(turn, 20)).toBe("timer");
  answered();
  await turn;
});

test("reads that never let up do not starve it", async () => {
  const background = new Background();
  background.giveWay();
  const turn = background.turn();
  expect(await firstOf(turn, 20)).toBe("timer");
  clock.ms += 30;
  background.giveWay();
  expect(await firstOf(turn, 10_000)).toBe("turn");
});

test.each([
  ["rests when it had to wait for a core while people read", { isRead: true, cpuMs: 5 }, "rest"],
  ["goes on when it had its core", { isRead: true, cpuMs: 40 }, "turn"],
  ["goes on when nobody reads", { isRead: false, cpuMs: 5 }, "turn"],
])("after a turn of 40 ms, work %s", async (_, { isRead, cpuMs }, first) => {
  const background = new Background();
  if (isRead) background.giveWay()();
  await background.turn();
  clock.ms += 40;
  clock.cpuMs += cpuMs;
  const next = background.turn().then(() => "turn");
  expect(await Promise.race([next, nextTurn("rest")])).toBe(first);
  await next;
});
