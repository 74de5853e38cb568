// A real cluster leaves a name out only by chance, so these answers are scripted. The cluster cases meet the real thing.
import { expect, test } from "vitest";
import { NatsFailure } from "../src/nats/failure.ts";
import { listConsumers, listStreams } from "../src/nats/read.ts";

const page = (found, missing = []) => ({
  total: found.length + missing.length,
  limit: 256,
  streams: found.map((name) => ({ config: { name } })),
  consumers: found.map((name) => ({ name })),
  missing,
});

async function listed(list, pages) {
  const request = async () => {
    const next = pages.shift();
    if (next instanceof Error) throw next;
    return next;
  };
  const session = { server: { version: "2.15.0" }, apiPrefix: "$JS.API", request };
  const { found, silent } = await list(session, "S");
  return { found: [...found.keys()], silent: [...silent.keys()], unread: pages.length };
}

for (const list of [listStreams, listConsumers]) {
  test(`${list.name} asks once when everything answers`, async () => {
    expect(await listed(list, [page(["a"]), page(["b"])])).toEqual({ found: ["a"], silent: [], unread: 1 });
  });

  test(`${list.name} finds what was between leaders`, async () => {
    const pages = [page(["a"], ["b"]), page(["a", "b"])];
    expect(await listed(list, pages)).toEqual({ found: ["a", "b"], silent: [], unread: 0 });
  });

  test(`${list.name} drops what was being deleted`, async () => {
    expect(await listed(list, [page(["a"], ["b"]), page(["a"])])).toEqual({ found: ["a"], silent: [], unread: 0 });
  });

  test(`${list.name} keeps what it found when the second listing is worse`, async () => {
    for (const second of [page([], ["a", "b"]), new NatsFailure("timeout", "No answer.")])
      expect(await listed(list, [page(["a"], ["b"]), second])).toEqual({ found: ["a"], silent: ["b"], unread: 0 });
  });

  test(`${list.name} gives up on what stays silent, and does not take it for gone`, async () => {
    const pages = [page(["a"], ["b"]), page(["a"], ["b"]), page(["a", "b"])];
    expect(await listed(list, pages)).toEqual({ found: ["a"], silent: ["b"], unread: 1 });
  });
}

test("only a single server's single page shows that a stream is absent", async () => {
  const isWhole = async (pages, server = {}) => {
    const session = {
      server: { version: "2.15.0", ...server },
      apiPrefix: "$JS.API",
      request: async () => pages.shift(),
    };
    return (await listStreams(session)).isWhole;
  };
  const half = (name) => ({ ...page([name]), total: 2, limit: 1 });
  expect([await isWhole([page([])]), await isWhole([page(["a", "b"])])]).toEqual([true, true]);
  expect(await isWhole([page([])], { name: "n1", cluster: "east" })).toBe(false);
  expect(await isWhole([half("a"), half("b")])).toBe(false);
  expect(await isWhole([{ ...page(["a"]), total: 2 }])).toBe(false);
});
