import { Kvm } from "@nats-io/kv";
import { Objm } from "@nats-io/obj";
import { headers } from "@nats-io/transport-node";
import { describe, expect, test } from "vitest";
import { consumer, kv, MINUTE, objectStore, S, source, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";

const open = useScenes();

describe.concurrent("a tenant's resources", () => {
  test("are listed with their state, labels, protection and figures, a page at a time", async () => {
    const scene = await open();
    const resources = [
      S({}, { protect: true, labels: { role: "orders" } }),
      consumer("S.c"),
      kv("b"),
      stream("DRIFTED"),
      stream("LOST"),
      stream("ALL"),
      source("ALL.S"),
    ];
    await scene.go({ resources: [...resources, stream("REMOVED")], tenant: { defaultLabels: { env: "test" } } });
    await scene.save("main", { resources: [...resources, stream("NEW")] });
    await scene.publish("s.a", 3);
    await scene.byHand("stream/DRIFTED", { max_msgs: 1 });
    await scene.byHand("stream/KV_b", { duplicate_window: MINUTE });
    await scene.account.request("STREAM.DELETE.LOST");
    await scene.byHand("consumer/S.theirs");
    await scene.byHand("stream/KV_fake");
    await new Kvm(scene.account.js).create("theirs");

    const { items } = await scene.read("/resources");
    expect(Object.fromEntries(items.map(({ address, state }) => [address, state]))).toEqual({
      "consumer/S.c": "in-sync",
      "consumer/S.theirs": "unmanaged",
      "kv/b": "in-sync",
      "kv/theirs": "unmanaged",
      "source/ALL.S": "in-sync",
      "stream/ALL": "in-sync",
      "stream/DRIFTED": "drifted",
      "stream/KV_b": "drifted",
      "stream/KV_fake": "unmanaged",
      "stream/LOST": "drifted",
      "stream/NEW": "pending",
      "stream/REMOVED": "pending",
      "stream/S": "in-sync",
    });
    expect(items[0].live).toMatchObject({ pending: 3 });
    expect(items.at(-1)).toMatchObject({
      labels: { role: "orders" },
      effectiveLabels: { role: { value: "orders", origin: "resource" }, env: { value: "test", origin: "tenant" } },
      protected: true,
      protectedBy: "definition",
      live: { messages: 3 },
    });

    const paged = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await scene.read(`/resources?limit=5${cursor && `&cursor=${cursor}`}`);
      paged.push(...page.items.map(({ address }) => address));
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(items.map(({ address }) => address));
  });

  test("show where each value comes from, and the runs that changed them", async () => {
    const scene = await open();
    await scene.go({ manifests: { main: "resources:\n  - kind: stream\n    name: S\n    config: {max_age: 1m}\n" } });
    await scene.go({ tenant: { overrides: { "stream/S": { config: { max_msg_size: "1KiB" } } } } });
    await scene.go({ manifests: { other: { resources: [stream("S2")] } } });
    await scene.byHand("stream/S", { max_msgs: 7 });

    const detail = await scene.read("/resources/stream/S");
    expect(detail.definedAt).toMatchObject({ document: "manifest/main", line: 2 });
    expect(Object.fromEntries(detail.values.map((value) => [value.path, value]))).toMatchObject({
      max_age: { desired: MINUTE, live: MINUTE, origin: "definition", drift: false },
      max_msg_size: { desired: 1024, origin: "override" },
      max_msgs: { desired: -1, live: 7, drift: true },
      storage: { desired: "file", origin: "default" },
    });
    expect((await scene.read("/resources/stream/S/history")).items).toMatchObject([
      { step: { action: "update", status: "succeeded" }, fields: [{ path: "max_msg_size", after: 1024 }] },
      { step: { action: "create" } },
    ]);
    expect((await scene.api.get(`${scene.path}/resources/stream/NONE`)).status).toBe(404);
  });

  test("show their latest messages, keys and objects without consuming any", async () => {
    const scene = await open();
    await scene.go({
      resources: [S({ retention: "workqueue" }), kv("b", { history: 2 }), objectStore("o"), stream("EMPTY")],
    });
    const { js } = scene.account;
    const traced = headers();
    traced.set("Trace", "abc");
    for (const body of ["one", "two", "three"]) await js.publish("s.a", body, { headers: traced });
    await js.publish("s.long", "x".repeat(5000));
    await scene.account.request("STREAM.MSG.DELETE.S", { seq: 3 });
    const bucket = await new Kvm(js).open("b");
    for (const value of ["old", "new"]) await bucket.put("a.key", value);
    await (await new Objm(js).open("o")).putBlob({ name: "résumé.pdf" }, new Uint8Array(10));

    const messages = async (path) => (await scene.read(`/resources/${path}`)).items;
    expect(await messages("stream/S/messages?limit=2")).toMatchObject([
      { sequence: "4", size: 5000, truncated: true },
      { sequence: "2", subject: "s.a", body: "two", headers: "Trace: abc" },
    ]);
    expect(await messages("kv/b/messages")).toMatchObject([{ key: "a.key", body: "new" }]);
    expect(await messages("object-store/o/messages")).toMatchObject([{ key: "résumé.pdf" }]);
    expect(await messages("stream/EMPTY/messages")).toEqual([]);
    expect((await scene.info("stream/S")).state).toMatchObject({ messages: 3, consumer_count: 0 });
  });
});
