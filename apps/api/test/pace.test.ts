import { afterEach, expect, test, vi } from "vitest";
import { WritePace } from "../src/nats/pace.ts";

afterEach(() => vi.useRealTimers());

test("a server gets 32 writes at once, and those that it leaves unanswered give their places up", async () => {
  vi.useFakeTimers();
  const pace = new WritePace();
  const answers = [];
  for (let index = 0; index < 70; index++) void pace.run("a:4222", () => new Promise((answer) => answers.push(answer)));
  await vi.advanceTimersByTimeAsync(1);
  expect(answers).toHaveLength(32);
  expect(await pace.run("b:4222", async () => "sent")).toBe("sent");
  answers[0]();
  await vi.advanceTimersByTimeAsync(1);
  expect(answers).toHaveLength(33);
  await vi.advanceTimersByTimeAsync(510);
  expect(answers).toHaveLength(65);
});
