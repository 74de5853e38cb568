import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { WritePace } from "../src/nats/pace.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function server(pace, address) {
  const [writes, reads] = [[], []];
  const session = { server: { address }, request: () => new Promise((answer) => reads.push(answer)) };
  const send = async (count, inRollout = true) => {
    for (let index = 0; index < count; index++)
      void pace.run(session, inRollout, () => new Promise((answer) => writes.push({ answer, inRollout })));
    await vi.advanceTimersByTimeAsync(1);
  };
  const answer = async (from, to) => {
    for (const write of writes.slice(from, to)) write.answer();
    await vi.advanceTimersByTimeAsync(1);
  };
  return { writes, reads, send, answer };
}

test("a server gets 64 writes at once, and those that it leaves unanswered give their places up", async () => {
  const pace = new WritePace();
  const [one, other] = [server(pace, "a:4222"), server(pace, "b:4222")];
  await one.send(200);
  await other.send(1);
  expect([one.writes.length, other.writes.length]).toEqual([64, 1]);
  await one.answer(0, 16);
  expect(one.writes).toHaveLength(80);
  await vi.advanceTimersByTimeAsync(510);
  expect(one.writes).toHaveLength(144);
});

test("other writes go ahead of a rollout's, but do not starve them", async () => {
  const { writes, send, answer } = server(new WritePace(), "a:4222");
  await send(200);
  await send(100, false);
  await answer(0, 16);
  expect(writes.slice(64).map(({ inRollout }) => inRollout)).toEqual([
    ...Array(12).fill(false),
    ...Array(4).fill(true),
  ]);
});

test("writes that go on and on pause until the server has answered a read", async () => {
  const { writes, reads, send, answer } = server(new WritePace(), "a:4222");
  await send(200);
  await vi.advanceTimersByTimeAsync(450);
  await answer(0, 64);
  expect([writes.length, reads.length]).toEqual([64, 1]);
  reads[0]();
  await answer(0, 0);
  expect(writes).toHaveLength(128);
});
