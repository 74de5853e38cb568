import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { startNats, startProxy } from "../support/nats.ts";
import { consumer, S, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { draftOf, Scene } from "./support/scene.ts";

const open = useScenes();
const interest = S({ retention: "interest" });
const START = [S(), stream("OTHER")];
const CHANGED = [S({ description: "planned" }), stream("OTHER")];
const remake = async (scene) => {
  const config = await scene.config("stream/S");
  await scene.account.request("STREAM.DELETE.S");
  // There a restart shifts `created`, so a twin that is made within a second counts as the same stream.
  if (!scene.since("2.12.3")) await sleep(1000);
  await scene.byHand("stream/S", config);
};

/** From `start`, a plan is made for `to`; then `meanwhile` happens. Every plan also creates CANARY. */
const OUTDATING = {
  "the drafted manifest is saved": {
    meanwhile: (scene) => scene.save("main", { description: "new", resources: START }),
  },
  "another manifest defines more": { meanwhile: (scene) => scene.save("other", { resources: [stream("NEW")] }) },
  "a default label changes": { meanwhile: (scene) => scene.patch({ defaultLabels: { a: "b" } }) },
  "an override protects it": { meanwhile: (scene) => scene.patch({ overrides: { "stream/S": { protect: true } } }) },
  "another run changes a record": {
    async meanwhile(scene) {
      await scene.account.request("STREAM.DELETE.OTHER");
      await scene.go({ hazards: "any" });
    },
  },
  "the profile points elsewhere": {
    meanwhile: (scene) => scene.connect("default", { ...scene.account.profile, domain: "elsewhere" }),
  },
  "its live config changes": { meanwhile: (scene) => scene.byHand("stream/S", { max_msgs: 5 }) },
  "it is deleted": { meanwhile: (scene) => scene.account.request("STREAM.DELETE.S") },
  "it is made again": { to: [stream("OTHER")], meanwhile: remake },
  "its live config changes, and a later plan has seen that": {
    async meanwhile(scene) {
      await scene.byHand("stream/S", { max_msgs: 5 });
      await scene.plan(draftOf([...CHANGED, stream("CANARY")]));
    },
  },
  "what it creates appears": { meanwhile: (scene) => scene.byHand("stream/CANARY") },
  "its subject is taken": { meanwhile: (scene) => scene.byHand("stream/THEIRS", { subjects: ["CANARY"] }) },
  "a stream that it deletes is no longer empty": { to: [stream("OTHER")], meanwhile: (scene) => scene.publish("s.a") },
  "a limit would now discard": {
    to: [S({ max_msgs: 1 }), stream("OTHER")],
    meanwhile: (scene) => scene.publish("s.a", 2),
  },
  "a consumer that it deletes now holds messages": {
    start: [interest, consumer("S.c")],
    to: [interest],
    meanwhile: (scene) => scene.publish("s.a"),
  },
};

const HARMLESS = {
  "more messages arrive": {
    before: (scene) => scene.publish("s.a"),
    to: [stream("OTHER")],
    meanwhile: (scene) => scene.publish("s.a", 5),
  },
  "something that it does not change drifts": { meanwhile: (scene) => scene.byHand("stream/OTHER", { max_msgs: 5 }) },
  "an unused variable changes": { meanwhile: (scene) => scene.patch({ variables: { unused: 1 } }) },
  "the drafted manifest is saved as it is": { meanwhile: (scene) => scene.save("main", { resources: START }) },
  "another team ships its own scope": {
    scope: { manifests: ["main"] },
    meanwhile: (scene) => scene.go({ scope: ["other"], manifests: { other: { resources: [stream("NEW")] } } }),
  },
};

async function planThen({ start = START, before, to = CHANGED, scope, meanwhile }) {
  const scene = await open();
  await scene.go({ resources: start });
  await before?.(scene);
  const plan = await scene.plan({ ...draftOf([...to, stream("CANARY")]), scope });
  await meanwhile(scene);
  return { scene, plan, answer: await scene.apply(plan) };
}

describe.concurrent("a plan", () => {
  test.for(Object.entries(OUTDATING))("is stale, and writes and saves nothing, once %s", async ([_name, row]) => {
    const { scene, plan, answer } = await planThen(row);
    expect(answer.body).toMatchObject({ status: 409, code: "plan-stale" });
    expect(await ok(scene.api.get(`/plans/${plan.id}`))).toMatchObject({ status: "stale" });
    expect(JSON.stringify(await scene.config("stream/CANARY"))).not.toContain("headgate.owner");
    expect(JSON.stringify(await scene.read("/manifests/main"))).not.toContain("CANARY");
  });

  test.for(["what it creates appears", "its subject is taken"])(
    "for an account without streams is stale once %s",
    async (name) => {
      const scene = await open();
      const plan = await scene.plan(draftOf([S(), stream("CANARY")]));
      await OUTDATING[name].meanwhile(scene);
      expect((await scene.apply(plan)).body).toMatchObject({ status: 409, code: "plan-stale" });
      expect(await scene.account.request("STREAM.NAMES")).toMatchObject({ total: 1 });
    },
  );

  test.for(Object.entries(HARMLESS))("still holds when %s", async ([_name, row]) => {
    const { answer } = await planThen(row);
    expect(answer.status, answer.text).toBe(200);
  });

  test("is stale once the account has no room for it", async ({ onTestFinished }) => {
    const nats = await startNats({ accounts: 0 });
    onTestFinished(() => nats.close());
    const scene = await Scene.open(nats, await nats.account({ limits: { max_streams: 2 } }));
    const plan = await scene.plan(draftOf(START));
    await nats.changeAccount(scene.account.name, { limits: { max_streams: 1 } });
    const { body } = await scene.apply(plan);
    expect(body).toMatchObject({ code: "plan-stale", detail: expect.stringContaining("max_streams") });
    expect(await scene.account.request("STREAM.NAMES")).toMatchObject({ total: 0 });
  });

  test("is checked with one listing, whether or not messages have arrived", async ({ onTestFinished }) => {
    const scene = await open();
    const proxy = await startProxy(scene.nats);
    onTestFinished(proxy.close);
    await scene.connect("default", { ...scene.account.profile, servers: [proxy.url] });
    await scene.go({ resources: START });
    let listings = 0;
    proxy.intercept(async (sent) => {
      listings += sent.split("$JS.API.STREAM.LIST").length - 1;
    });
    for (const messages of [0, 3]) {
      const plan = await scene.plan(draftOf([S({ description: `${messages}` }), stream("OTHER")]));
      await scene.publish("s.a", messages);
      listings = 0;
      await ok(scene.apply(plan));
      expect(listings).toBe(1);
    }
  });

  test("with hazards lasts a day", async () => {
    const scene = await open();
    expect(await scene.go({ resources: START })).toMatchObject({ expiresAt: null });
    const { createdAt, expiresAt } = await scene.plan(draftOf([]));
    expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(24 * 3_600_000);
  });
});

/** These happen after the run's first check, while it deletes a stream in an earlier phase. */
const OVERTAKING = {
  "a limit would now discard": { to: [S({ max_msgs: 1 })], meanwhile: (scene) => scene.publish("s.a", 2) },
  "the stream is made again": { to: [S({ max_msgs: 1 })], meanwhile: remake },
  "a filter would now give up messages": {
    start: [interest, consumer("S.c")],
    before: (scene) => scene.publish("s.b"),
    to: [interest, consumer("S.c", { filter_subject: "s.b" })],
    meanwhile: (scene) => scene.publish("s.a", 2),
  },
};

test.concurrent.for(Object.entries(OVERTAKING))(
  "a destructive step is checked again just before it: %s",
  async ([_name, { start = [S()], before, to, meanwhile }], { onTestFinished }) => {
    const scene = await open();
    const proxy = await startProxy(scene.nats);
    onTestFinished(proxy.close);
    await scene.connect("default", { ...scene.account.profile, servers: [proxy.url] });
    await scene.go({ resources: [...start, stream("FIRST")] });
    await before?.(scene);
    let held: number | undefined;
    proxy.intercept(async (sent) => {
      if (!sent.includes("STREAM.DELETE.FIRST")) return;
      await meanwhile(scene);
      held = (await scene.info("stream/S")).state.messages;
    });
    const { body } = await scene.apply(await scene.plan(draftOf(to)));
    expect(body).toMatchObject({ status: 409, code: "plan-stale", run: { status: "stale" } });
    expect(await scene.info("stream/S")).toMatchObject({ config: { max_msgs: -1 }, state: { messages: held } });
  },
);
