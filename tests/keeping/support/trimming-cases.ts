// A lower limit for each subject. Beside a publisher, or while messages expire, NATS trims into the newest messages.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Scene } from "../../engine/support/scene.ts";
import { gate } from "../../faults/scene.ts";
import { ok } from "../../support/headgate.ts";
import { type TestNats, until } from "../../support/nats.ts";
import { applied, billing, define, expectSettled, fill, lossOf, messagesOf, ORDERS, orders, planOf } from "./data.ts";
import { tapped } from "./tapped.ts";
import { at } from "./ventures.ts";

const KEYS = 1000;
export const copy = (config) => ({ kind: "stream", name: "COPY", config: { mirror: { name: "ORDERS" }, ...config } });

/** A list that gains each config which the stream is given. */
async function watchUpdates({ account: { client } }: Scene, name: string) {
  const configs = [];
  client.subscribe(`$JS.EVENT.ADVISORY.API`, {
    callback(_, advisory) {
      // A cluster's advisory has only the response.
      const { subject, response } = advisory.json();
      if (subject.endsWith(`STREAM.UPDATE.${name}`)) configs.push(JSON.parse(response).config);
    },
  });
  await client.flush();
  return configs;
}

/** `base` is laid under each stream's config. */
export function trimmingCases(nats: TestNats, base = {}) {
  const bucket = (history, more = {}) => ({ kind: "kv", name: "flags", config: { history }, ...more });
  const limited = (limit) => orders({ ...base, max_msgs_per_subject: limit, max_age: "1h" });

  test.for([
    ["in place", {}],
    ["in a migration", { connection: "own", onReplace: "migrate" }],
  ])("every key keeps its value when a busy bucket's history is lowered %s", async ([, more], { onTestFinished }) => {
    const [scene, own] = [await Scene.open(nats), await nats.account()];
    await scene.connect("own", own.profile);
    await define(scene, [bucket(8)]);
    const home = more.connection ? own : scene.account;
    const keys = Array.from({ length: KEYS }, (_, key) => `$KV.flags.${key}`);
    for (let round = 0; round < 8; round++) await Promise.all(keys.map((key) => scene.publish(key)));

    let isBusy = true;
    onTestFinished(() => {
      isBusy = false;
    });
    const plan = await planOf(scene, [bucket(1, more)]);
    expect(lossOf(plan, "kv/flags")).toMatchObject({ messages: 7 * KEYS, accuracy: "exact" });
    const writing = (async () => {
      for (let sent = 0; isBusy; sent++) await sleep(1, home.client.publish(keys[(sent * 37) % KEYS], "new"));
    })();
    await applied(scene, plan);
    isBusy = false;
    await writing;
    const { state } = await home.request("STREAM.INFO.KV_flags");
    expect(state).toMatchObject({ num_subjects: KEYS, messages: KEYS });
  });

  test.for(["ORDERS", "COPY"])("nothing expires in %s while it is trimmed", async (name) => {
    const scene = await Scene.open(nats);
    const resources = (limit) => {
      const config = { max_msgs_per_subject: limit, max_age: "1h" };
      return name === "COPY" ? [orders(), copy(config)] : [orders({ ...base, ...config })];
    };
    await define(scene, resources(9));
    await scene.publish("orders.a", 5);
    await scene.holds(name, 5);
    const configs = await watchUpdates(scene, name);
    await applied(scene, await planOf(scene, resources(1)));
    await until(() => configs.at(-1).max_age && configs.at(-1).max_msgs_per_subject === 1, "the advisories");
    expect(configs.find((config) => config.max_msgs_per_subject === 1).max_age ?? 0).toBe(0);
    expect(await scene.info(`stream/${name}`)).toMatchObject({ config: { max_age: 3600e9 }, state: { first_seq: 5 } });
  });

  test("a stream that also hands a subject over does not get its old limit back on the way", async () => {
    const scene = await Scene.open(nats);
    const heir = { kind: "stream", name: "HEIR", config: { subjects: ["old.>"] } };
    await define(scene, [
      orders({ ...base, subjects: ["orders.>", "old.>"], max_msgs_per_subject: 9, max_bytes: 1e6 }),
    ]);
    await fill(scene.account, 10);
    const configs = await watchUpdates(scene, "ORDERS");
    await applied(scene, await planOf(scene, [orders({ ...base, max_msgs_per_subject: 2, max_bytes: 2e6 }), heir]));
    await until(() => configs.at(-1).max_bytes === 2e6, "the advisories");
    expect(configs.map((config) => config.max_msgs_per_subject)).toEqual([9, 2, 2, 2, 2]);
  });

  test("what a closed stream's sources deliver is still republished", async () => {
    const scene = await Scene.open(nats);
    const config = { ...base, subjects: ["own.>"], sources: [{ name: "ORDERS" }] };
    const republish = { src: ">", dest: "seen.>" };
    const both = (limit) => [
      orders(),
      { kind: "stream", name: "BOTH", config: { ...config, republish, max_msgs_per_subject: limit } },
    ];
    await define(scene, both(9));
    await scene.publish("own.a", 5);
    const configs = await watchUpdates(scene, "BOTH");
    await applied(scene, await planOf(scene, both(1)));
    await until(() => configs.length === 4, "the advisories");
    expect(configs[1].subjects).not.toContain("own.>");
    for (const each of configs) expect(each.republish).toMatchObject(republish);
  });

  async function plannedTrim(onTestFinished) {
    const reader = billing({ filter_subject: "orders.a" });
    const { scene, wiretap } = await tapped(nats, [limited(9), reader], onTestFinished);
    await fill(scene.account, 10);
    return { scene, wiretap, plan: await planOf(scene, [limited(2), reader]) };
  }

  test("the plan says that publishers must retry, and a lost reply leaves the stream open", async (context) => {
    const { scene, wiretap, plan } = await plannedTrim(context.onTestFinished);
    expect(lossOf(plan).detail).toContain("must retry");
    const broken = wiretap.breakAt(at("after", "STREAM.UPDATE.ORDERS", 2));
    const applying = ok(scene.apply(plan));
    await broken;
    await scene.holds("ORDERS", 4);
    await expect(scene.account.js.publish("orders.a", "", { timeout: 1000 })).rejects.toThrow();
    wiretap.mend();
    const [step] = (await applying).steps;
    expect(step.discarded).toBe(6);
    expect(step.interruptedMs).toBeGreaterThanOrEqual(Math.floor(wiretap.brokenMs()) - 1);
    await fill(scene.account, 1);
    await expectSettled(scene);
  });

  test("a stream that someone changes before the trim is opened again, with every message", async (context) => {
    const { scene, wiretap, plan } = await plannedTrim(context.onTestFinished);
    const { opened, open } = gate();
    const held = wiretap.holdAt(at("before", "STREAM.SNAPSHOT.ORDERS"), opened);
    const applying = scene.apply(plan);
    await held;
    await scene.byHand(ORDERS, { description: "edited" });
    open();
    const [step] = (await applying).body.run.steps;
    expect([step.status, step.snapshotId]).toEqual(["stale", undefined]);
    expect(await scene.config(ORDERS)).toMatchObject({
      subjects: ["orders.>"],
      description: "edited",
      max_age: 3600e9,
    });
    expect(await messagesOf(scene.account)).toHaveLength(10);
  });

  test("a copy cannot be closed, so its count has every message on the subjects that are trimmed", async () => {
    const scene = await Scene.open(nats);
    await define(scene, [orders(), copy({ max_msgs_per_subject: 9 })]);
    await Promise.all([scene.publish("orders.a", 5), scene.publish("orders.b", 2)]);
    await scene.holds("COPY", 7);
    const plan = await planOf(scene, [orders(), copy({ max_msgs_per_subject: 2 })]);
    expect(lossOf(plan, "stream/COPY")).toMatchObject({ messages: 5, accuracy: "at-most" });
    await applied(scene, plan);
    await scene.holds("COPY", 4);
  });
}
