// A server cuts a snapshot short only by chance, so these attempts are scripted.
import { expect, test } from "vitest";
import { RestoreDropped } from "../src/nats/snapshot-send.ts";
import { Bulk } from "../src/snapshots/online/bulk.ts";

async function* chunksOf(texts: string[]) {
  for (const text of texts) yield Buffer.from(text);
}

async function textOf(chunks) {
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return text;
}

test("a restore that read a snapshot's first attempt is dropped, and the next reads the one that was stored", async () => {
  let stored = "";
  async function save(onlooker) {
    async function* cutShort() {
      yield* chunksOf(["old ", "part"]);
      throw new Error("incomplete");
    }
    await textOf(onlooker({ state: { last_seq: 1 } }, cutShort())).catch(() => {});
    stored = await textOf(onlooker({ state: { last_seq: 2 } }, chunksOf(["new ", "and ", "now ", "all ", "whole"])));
    return { contents: JSON.stringify({ format: 1, archive: "messages", state: { last_seq: 2 } }) };
  }
  const bulk = new Bulk(save, () => chunksOf([stored]), true);
  await bulk.ready();
  await expect(textOf((await bulk.open()).chunks)).rejects.toBeInstanceOf(RestoreDropped);

  const { state, chunks } = await bulk.open();
  expect([state.last_seq, await textOf(chunks)]).toEqual([2, "new and now all whole"]);
});
