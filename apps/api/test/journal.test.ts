import { expect, test } from "vitest";
import { Journal } from "../src/runs/journal.ts";

test("a run's end is written with its release, also behind a flush that is still queued", async () => {
  const commits = [];
  const store = {
    async commit(commit) {
      commits.push(commit);
      return { held: true };
    },
  };
  const journal = new Journal(store, { lease: {}, run: { id: "run" }, entries: [] });
  journal.note({ wrote: [0] });
  await Promise.all([journal.flush(), journal.release({ status: "succeeded" })]);
  expect(commits.map(({ update, release }) => [update?.status, release])).toEqual([
    [undefined, undefined],
    ["succeeded", true],
  ]);
});
