import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { describe, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { freePort } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { consumer, kv, objectStore, S, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { draftOf } from "./support/scene.ts";

const open = useScenes();

/** Every page of a stream's messages or a bucket's keys. */
async function pagesOf(scene, address, query) {
  const pages = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await scene.read(`/resources/${address}/messages?${query}${cursor && `&cursor=${cursor}`}`);
    pages.push(page.items.map(({ key, sequence }) => key ?? Number(sequence)));
    cursor = page.nextCursor;
  }
  return pages;
}

describe.concurrent("a resource's contents", () => {
  test("are found beyond any gap in the sequence, and are paged to their end", async () => {
    const scene = await open();
    await scene.go({ resources: [S({ retention: "workqueue" }), consumer("S.c", { filter_subject: "s.done" })] });
    for (const [subject, count] of [
      ["s.old", 3],
      ["s.done", 1],
      ["s.old", 1],
      ["s.done", 100],
      ["s.old", 1],
      ["s.done", 149],
    ])
      await scene.publish(subject, count);
    await scene.ack("S.c", 250);
    await scene.holds("S", 5);

    expect(await pagesOf(scene, "stream/S", "limit=20")).toEqual([[106, 5, 3, 2, 1]]);
    expect(await pagesOf(scene, "stream/S", "limit=2")).toEqual([[106, 5], [3, 2], [1]]);
    expect(await pagesOf(scene, "stream/S", "limit=5")).toEqual([[106, 5, 3, 2, 1]]);
    expect((await scene.api.get(`${scene.path}/resources/stream/S/messages?cursor=eA`)).status).toBe(422);
  });

  test("are keys and objects by name, without the deleted ones, and can be searched", async () => {
    const scene = await open();
    await scene.go({ resources: [kv("b"), objectStore("o")] });
    const bucket = await new Kvm(scene.account.js).open("b");
    const keys = Array.from({ length: 50 }, (_, index) => `u${String(index + 1).padStart(2, "0")}`);
    for (const key of keys.toReversed()) await bucket.put(key, "x");
    await bucket.delete("u07");
    await bucket.purge("u50");
    const store = await new Objm(scene.account.js).open("o");
    for (const name of ["zebra", "gone", "Äpfel"]) await store.putBlob({ name }, new Uint8Array(9000));
    await store.delete("gone");

    const pages = await pagesOf(scene, "kv/b", "limit=24");
    expect(pages.map(({ length }) => length)).toEqual([24, 24]);
    expect(pages.flat()).toEqual(keys.filter((key) => key !== "u07" && key !== "u50"));
    expect(await pagesOf(scene, "kv/b", "q=7")).toEqual([["u17", "u27", "u37", "u47"]]);
    expect(await pagesOf(scene, "kv/b", "q=*")).toEqual([[]]);
    expect((await pagesOf(scene, "object-store/o", "limit=1")).flat().sort()).toEqual(["zebra", "Äpfel"]);
    expect((await scene.read("/resources/object-store/o/messages?q=äp")).items).toMatchObject([{ size: 9000 }]);
  });
});

describe.concurrent("a resource", () => {
  test("lists all that depends on it, with each backlog", async () => {
    const scene = await open();
    const copies = [stream("M", { mirror: { name: "S" } }), stream("ALL", { sources: [{ name: "M" }] })];
    await scene.go({ resources: [S(), consumer("S.c"), ...copies, consumer("ALL.d"), stream("OTHER")] });
    await scene.publish("s.a", 100);
    await scene.holds("ALL", 100);
    const taken = await (await scene.account.js.consumers.get("S", "c")).fetch({ max_messages: 100 });
    for await (const _ of taken);

    expect((await scene.read("/resources/consumer/S.c")).live).toMatchObject({ backlog: 100, ackPending: 100 });
    expect((await scene.read("/resources/stream/S")).dependents).toMatchObject([
      { address: "consumer/S.c", as: "consumer", of: "stream/S", backlog: 100 },
      { address: "stream/M", as: "mirror", of: "stream/S", backlog: 0 },
      { address: "stream/ALL", as: "source", of: "stream/M", backlog: 0 },
      { address: "consumer/ALL.d", as: "consumer", of: "stream/ALL", backlog: 100 },
    ]);
    expect((await scene.read("/resources/stream/OTHER")).dependents).toEqual([]);
  });

  test("says what happened to it outside Headgate", async () => {
    const scene = await open();
    const resources = [stream("LOST"), stream("AGAIN"), stream("TAGGED", {}, { labels: { team: "shop" } })];
    await scene.go({ resources });
    await scene.save("main", { resources: [...resources, stream("TAKEN")] });
    for (const name of ["LOST", "AGAIN"]) await scene.account.request(`STREAM.DELETE.${name}`);
    for (const name of ["AGAIN", "TAKEN"]) await scene.byHand(`stream/${name}`, { storage: "memory" });
    const { metadata } = await scene.config("stream/TAGGED");
    await scene.byHand("stream/TAGGED", { metadata: { ...metadata, team: "theirs" } });

    const read = (name) => scene.read(`/resources/stream/${name}`);
    expect(await read("LOST")).toMatchObject({ state: "drifted", mishap: "deleted", live: null });
    expect(await read("TAKEN")).toMatchObject({ mishap: "taken", liveConfig: { storage: "memory" } });
    if (!scene.since("2.10")) return;
    const again = await read("AGAIN");
    expect(again).toMatchObject({ state: "drifted", mishap: "remade" });
    expect(again.values.find(({ path }) => path === "storage")).toMatchObject({ desired: "file", live: "memory" });
    expect((await read("TAGGED")).values.filter(({ drift }) => drift)).toMatchObject([
      { path: "labels.team", desired: "shop", live: "theirs" },
    ]);

    const limited = await newToken(scene.headgate, { role: "operator", manifests: ["main"] });
    const look = async (name) => (await limited.api.get(`${scene.path}/resources/stream/${name}/messages`)).status;
    expect([await look("TAGGED"), await look("AGAIN")]).toEqual([200, 403]);
  });

  test("shows the server's refusal until another run has tried, and pages its history", async () => {
    const scene = await open();
    await scene.go({ resources: [S()] });
    const apply = (config) =>
      scene.api.post(`${scene.path}/apply`, { ...draftOf([S(config)]), acknowledge: ["data-loss:*"] });
    // A plan cannot see how much room the server itself has.
    await apply({ max_bytes: 2 ** 52 });
    const [{ run, step }] = (await scene.read("/resources/stream/S/history")).items;
    const failure = { ...step.error, runId: run.id, natsCode: 10047 };
    expect((await scene.read("/resources")).items).toMatchObject([{ state: "pending", failure }]);
    expect((await scene.read("/resources/stream/S")).failure).toEqual(failure);

    await ok(apply({ description: "fits" }));
    await scene.save("main", { resources: [S({ description: "waits" })] });
    expect(await scene.read("/resources/stream/S")).not.toHaveProperty("failure");
    const first = await scene.read("/resources/stream/S/history?limit=2");
    const rest = await scene.read(`/resources/stream/S/history?cursor=${first.nextCursor}`);
    expect([...first.items, ...rest.items].map(({ step }) => step.status)).toEqual([
      "succeeded",
      "failed",
      "succeeded",
    ]);
    expect(rest.nextCursor).toBeNull();
  });

  test("that is unmanaged is unreachable, and not absent, while its server is down", async () => {
    const scene = await open();
    await scene.byHand("stream/THEIRS");
    await scene.connect("default", { ...scene.account.profile, servers: [`127.0.0.1:${await freePort()}`] });
    expect(await scene.read("/resources")).toMatchObject({
      items: [],
      unread: [{ code: "unreachable", connection: "default" }],
    });
    for (const path of ["", "/messages"]) {
      const answer = await scene.api.get(`${scene.path}/resources/stream/THEIRS${path}`);
      expect(answer.body).toMatchObject({ status: 502, code: "unreachable" });
    }
  });
});
