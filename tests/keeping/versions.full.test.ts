import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { codesOf, Scene } from "../engine/support/scene.ts";
import { startCluster, startNats } from "../support/nats.ts";
import {
  applied,
  billing,
  contentOf,
  define,
  expectContent,
  fill,
  ORDERS,
  orders,
  planOf,
  planRestore,
  takeSnapshot,
} from "./support/data.ts";

const VERSIONS = ["2.9", "2.10", "2.15"];
const servers = { cluster: await startCluster({ version: "2.15" }) };
for (const version of VERSIONS) servers[version] = await startNats({ version, accounts: 24 });
afterAll(() => Promise.all(Object.values(servers).map((nats) => nats.close())));

const age = (name) => VERSIONS.indexOf(name === "cluster" ? "2.15" : name);
const pairs = Object.keys(servers).flatMap((from) =>
  Object.keys(servers).flatMap((to) => (from === to ? [] : [{ from, to, works: age(from) <= age(to) }])),
);

async function open(from, to) {
  const scene = await Scene.open(servers[from]);
  const other = await servers[to].account();
  await scene.connect("own", other.profile);
  const resources = (server, more = {}) => [
    orders({ max_age: "30d", num_replicas: server === "cluster" ? 3 : 1 }, { onReplace: "migrate", ...more }),
    billing({ filter_subject: "orders.a" }),
  ];
  await define(scene, resources(from));
  await fill(scene.account, 12);
  await scene.account.request("STREAM.MSG.DELETE.ORDERS", { seq: 8 });
  await scene.ack("ORDERS.billing", 3);
  await scene.reaches("consumer/ORDERS.billing", (info) => info.ack_floor.consumer_seq === 3);
  return { scene, other, moved: resources(to, { connection: "own" }), content: await contentOf(scene.account) };
}

test.each(pairs)("a migration from $from to $to works, or is unsupported", async ({ from, to, works }) => {
  const { scene, other, moved, content } = await open(from, to);
  const plan = await planOf(scene, moved);
  if (!works) return expect(codesOf(plan.blockers)).toEqual([`unsupported:${ORDERS}`]);
  await applied(scene, plan);
  await expectContent(other, content);
  expect(await scene.info(ORDERS)).toBeNull();
  expect((await other.js.publish("orders.a", "next")).seq).toBe(13);
});

test.each(pairs)("a snapshot from $from is restored on $to, or is unsupported", async ({ from, to, works }) => {
  const { scene, other, moved, content } = await open(from, to);
  const { id } = await takeSnapshot(scene);
  await define(scene, [], { snapshot: false });
  const plan = await planRestore(scene, id, { connection: "own" });
  expect(plan.restoresThrough).toBe("own");
  if (!works) return expect(codesOf(plan.blockers)).toEqual([`unsupported:${ORDERS}`]);
  if (from === "cluster") {
    // One server cannot hold the snapshot's three replicas, until a definition asks for fewer.
    expect(plan.blockers).toMatchObject([{ code: "unsupported", detail: expect.stringMatching(/replicas/) }]);
    await define(scene, moved);
  }
  await applied(scene, from === "cluster" ? await planRestore(scene, id) : plan);
  await expectContent(other, content);
});

test("a consumer that is deleted right after a cluster's restore stays deleted", async () => {
  const { scene, other, moved } = await open("2.15", "cluster");
  await applied(scene, await planOf(scene, moved));
  await other.request("CONSUMER.DELETE.ORDERS.billing");
  await sleep(3000);
  expect((await other.request("CONSUMER.NAMES.ORDERS")).consumers).toEqual([]);
});
