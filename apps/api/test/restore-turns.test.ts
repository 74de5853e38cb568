import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { RestoreTurns } from "../src/snapshots/restore-turns.ts";

test("a fleet's restores are bounded on each server and in all, and one tenant's own goes past those of other servers", async () => {
  const turns = new RestoreTurns();
  const begun: string[] = [];
  const begin = (server: string, inRollout: boolean) =>
    void turns.take(server, inRollout, () => new Promise(() => begun.push(server)));
  for (let count = 0; count < 100; count++) begin("shared", true);
  await nextTurn();
  expect(begun).toHaveLength(16);

  for (let count = 0; count < 300; count++) begin(`own-${count}`, true);
  begin("urgent", false);
  await nextTurn();
  expect(begun).toHaveLength(65);
  expect(begun).toContain("urgent");
});
