// Servers that are down, refusing, far away, several, or limited by tier.
import { jetstreamManager } from "@nats-io/jetstream";
import { Kvm } from "@nats-io/kv";
import { connect, credsAuthenticator } from "@nats-io/transport-node";
import { describe, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { rawRequests, startConfigured, startHubAndLeaf, startNats, startProxy, until } from "../support/nats.ts";
import { newOperator } from "../support/nats-logins.ts";
import { consumer, kv, S, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { codesOf, draftOf, Scene } from "./support/scene.ts";

const open = useScenes();

const OUTAGES = {
  "is down": ["unreachable", (_scene, proxy) => proxy.close()],
  "is silent": ["unreachable", (_scene, proxy) => proxy.swallowReplies()],
  "has no address any more": [
    "unreachable",
    (scene) => scene.api.patch(`${scene.path}/connections/default`, { servers: null }),
  ],
  "refuses the login": [
    "unauthorized",
    (scene) => scene.connect("default", { auth: { type: "token", token: "wrong" } }),
  ],
  "refuses to list": [
    "unauthorized",
    async (scene) => {
      const { profile } = await scene.nats.login({ permissions: { publish: { deny: ["$JS.API.>"] } } });
      await scene.connect("default", profile);
    },
  ],
  "has JetStream off": [
    "unreachable",
    async (scene) => scene.connect("default", (await scene.nats.login({ limits: false })).profile),
  ],
};

test("a server that reloads its configuration, and so answers nothing for a moment, blocks no plan", async (context) => {
  const nats = await startNats({ accounts: 100 });
  context.onTestFinished(() => nats.close());
  const scene = await Scene.open(nats);
  await scene.go({ resources: [stream("S")] });
  for (let reloads = 0; reloads < 10; reloads++) {
    let isReloading = true;
    const reloading = nats.login({ limits: { max_streams: 1 } }).finally(() => {
      isReloading = false;
    });
    while (isReloading) expect((await scene.plan({ preview: true })).blockers).toEqual([]);
    await reloading;
  }
});

describe.concurrent("a server that has worked", () => {
  test.for(Object.entries(OUTAGES))(
    "never looks empty when it %s",
    async ([_name, [code, fail]], { onTestFinished }) => {
      const nats = await startNats({ accounts: 1 });
      const proxy = await startProxy(nats);
      onTestFinished(() => Promise.all([proxy.close(), nats.close()]));
      const scene = await Scene.open(nats);
      await scene.connect("default", { ...scene.account.profile, servers: [proxy.url] });
      await scene.go({ resources: [S(), stream("REMOVED")] });
      await fail(scene, proxy);

      const [plan, { items }] = await Promise.all([
        scene.plan(draftOf([S(), stream("NEW")])),
        scene.read("/resources"),
      ]);
      expect(plan).toMatchObject({ status: "blocked", changes: [] });
      expect(codesOf(plan.blockers)).toEqual(["NEW", "REMOVED", "S"].map((name) => `${code}:stream/${name}`));
      expect(items.map(({ state }) => state)).toEqual(["unknown", "unknown"]);
    },
  );
});

describe.concurrent("places", () => {
  test("a profile that points at the wrong account shows everything as missing", async () => {
    const [scene, other] = [await open(), await open()];
    await scene.go({ resources: [S()] });
    await scene.connect("default", other.account.profile);
    await scene.go({ changes: { "stream/S": "create" }, hazards: ["missing:stream/S"] });
  });

  test("one name lives on two connections, and a stream is recreated in a new place with its consumers", async () => {
    const [scene, second, third] = [await open(), await open(), await open()];
    await scene.connect("second", second.account.profile);
    await scene.connect("third", third.account.profile);
    const twin = stream("TWIN", { name: "S", subjects: ["s.>"] }, { connection: "second" });
    await scene.go({ resources: [S(), consumer("S.c"), twin] });
    expect(await second.config("stream/S")).toMatchObject({ subjects: ["s.>"] });

    await scene.publish("s.a", 4);
    await scene.go({ tenant: { defaultConnection: "second" }, blockers: ["conflict:stream/S"], hazards: "any" });
    await scene.go({
      tenant: { overrides: { "stream/S": { connection: "third" } } },
      changes: { "stream/S": "replace connection", "consumer/S.c": "replace connection" },
      hazards: ["data-loss:stream/S", "data-loss:consumer/S.c"],
      drops: 4,
      live: { "stream/S": null },
    });
    expect(await third.config("consumer/S.c")).toMatchObject({ durable_name: "c" });
  });

  test("nothing is deleted for a place that does not answer, or that the profile does not allow", async () => {
    const scene = await open();
    await scene.go({ resources: [S()] });
    await scene.connect("pending", { auth: { type: "none" } });
    await scene.go({ resources: [S({}, { connection: "pending" })], changes: {}, blockers: ["unreachable:stream/S"] });
    await scene.go({
      resources: [S({}, { connection: "defualt" })],
      blockers: ["invalid:stream/S"],
      says: /"default"/,
    });
    const elsewhere = { connection: { servers: [scene.nats.url.replace("127.0.0.1", "localhost")] } };
    await scene.go({
      resources: [S(), stream("NEW", {}, elsewhere)],
      blockers: ["invalid:stream/NEW"],
      says: /allowServers/,
    });
  });

  test("a domain or a prefix changes only the leaf's stream, and knows it for a single server", async ({
    onTestFinished,
  }) => {
    const { onHub, onLeaf, leaf, profiles, close } = await startHubAndLeaf();
    onTestFinished(close);
    for (const request of [onHub, onLeaf]) await request("STREAM.CREATE.S", { name: "S" });
    const scene = await Scene.at(profiles.leafByDomain);
    const direct = { ...profiles.hub, servers: [leaf.url] };
    for (const [description, profile] of Object.entries({
      domain: profiles.leafByDomain,
      prefix: profiles.leafByPrefix,
      direct,
    })) {
      await scene.connect(description, profile);
      const defined = (config) => draftOf([stream("S", config, { adopt: true, connection: description })]);
      const plan = await scene.plan(defined({ description }));
      expect((await scene.apply(plan, { acknowledge: [] })).body).toMatchObject({ status: "succeeded" });
      expect((await onLeaf("STREAM.INFO.S")).config.description).toBe(description);
      expect(await scene.plan()).toMatchObject({ status: "empty" });
      expect(codesOf((await scene.plan(defined({ num_replicas: 3 }))).blockers)).toEqual(["unsupported:stream/S"]);
    }
    expect((await onHub("STREAM.INFO.S")).config.description).toBeUndefined();
  });
});

test.concurrent("the client reads a leaf's mirror of the hub's bucket", async ({ onTestFinished }) => {
  const { client, profiles, close } = await startHubAndLeaf();
  onTestFinished(close);
  const scene = await Scene.at(profiles.hub);
  await scene.connect("leaf", profiles.leafByDomain);
  const mirror = { name: "origin", external: { api: "$JS.hub.API" } };
  const plan = await scene.plan(draftOf([kv("origin"), kv("copy", { mirror }, { connection: "leaf" })]));
  expect((await scene.apply(plan)).body).toMatchObject({ status: "succeeded" });
  expect(await scene.plan()).toMatchObject({ status: "empty" });

  await (await new Kvm(client).open("origin")).put("key", "value");
  // The client learns that a bucket is a mirror when it is "created", which changes nothing.
  const copy = await new Kvm((await jetstreamManager(client, { domain: "leaf" })).jetstream()).create("copy");
  await until(async () => (await copy.get("key"))?.string() === "value", "the key to be copied", 30_000);
});

test.concurrent("an account's tiers are blockers before any write", async ({ onTestFinished }) => {
  const R1 = { disk_storage: 2 ** 20, mem_storage: 0, streams: 2, consumer: 1 };
  const { config, creds } = await newOperator({ tiered_limits: { R1 } });
  const server = await startConfigured(config);
  const client = await connect({ servers: server.url, authenticator: credsAuthenticator(Buffer.from(creds)) });
  onTestFinished(() => client.close().then(server.close));
  const scene = await Scene.at({ servers: [server.url], auth: { type: "creds", creds } });
  scene.account = { request: rawRequests(client), jsm: await jetstreamManager(client, { checkAPI: false }) };

  await scene.go({ resources: [S({ max_bytes: "2MiB" })], blockers: ["limit:stream/S"], says: /tier R1 has 1MiB/ });
  await scene.go({
    resources: [S({ num_replicas: 3 })],
    blockers: ["limit:stream/S", "unsupported:stream/S"],
    says: /no tier R3/,
  });
  await scene.go({ resources: [S({ max_bytes: "512KiB" }), kv("b", { max_bytes: "512KiB" }), consumer("S.a")] });
  await scene.go({
    manifests: { more: { resources: [stream("C", { max_bytes: 1 })] } },
    blockers: ["limit:stream/C"],
    says: /max_streams/,
  });
  await scene.go({ manifests: { more: { resources: [consumer("S.b")] } }, blockers: ["limit:consumer/S.b"] });
});

test.concurrent("a copy from another domain is seen to drain a work queue", async ({ onTestFinished }) => {
  const { client, onHub, profiles, close } = await startHubAndLeaf();
  onTestFinished(close);
  const scene = await Scene.at(profiles.leafByDomain);
  const queue = { subjects: ["jobs"], retention: "workqueue" };
  await onHub("STREAM.CREATE.JOBS", { name: "JOBS", ...queue });
  await client.request("jobs", "one");
  const copy = stream("COPY", { sources: [{ name: "JOBS", external: { api: "$JS.hub.API" } }] });
  const drain = { code: "data-loss", stream: "JOBS", messages: 1 };
  expect((await scene.plan(draftOf([copy]))).changes[0].hazards).toMatchObject([{ ...drain, recoverable: false }]);

  await scene.connect("hub", profiles.hub);
  const managed = (protect) => stream("JOBS", queue, { connection: "hub", adopt: true, protect });
  await ok(scene.apply(await scene.plan(draftOf([managed(true)]))));
  for (const only of [undefined, ["stream/COPY"]])
    expect(codesOf((await scene.plan({ ...draftOf([managed(true), copy]), only })).blockers)).toEqual([
      "protected:stream/COPY",
    ]);

  const plan = await scene.plan(draftOf([managed(false), copy]));
  expect(plan.changes[0].hazards).toMatchObject([{ ...drain, recoverable: true }]);
  await ok(scene.apply(plan));
  await until(async () => (await onHub("STREAM.INFO.JOBS")).state.messages === 0, "the queue to be drained", 30_000);
});
