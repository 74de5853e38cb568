// NATS goes away in the middle of a run. The run says what it knows, and the rest once the server is back.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { consumer, S, stream } from "../engine/support/define.ts";
import { draftOf, Scene } from "../engine/support/scene.ts";
import { ok } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { gate } from "./scene.ts";
import { startWiretap } from "./wiretap.ts";

async function tapped(resources, onTestFinished, version?) {
  const nats = await startNats({ accounts: 1, version });
  const [scene, wiretap] = [await Scene.open(nats), await startWiretap(nats)];
  onTestFinished(() => Promise.all([wiretap.close(), nats.close()]));
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  await scene.go({ resources });
  return { nats, scene, wiretap };
}

async function breakDuring({ scene, wiretap }, resources, request, side, nth = 1) {
  const plan = await scene.plan(draftOf(resources));
  const broken = wiretap.breakAt({ request, nth, side });
  const { id } = await ok(scene.apply(plan, {}, "?wait=0"));
  await broken;
  return { plan, id };
}

const isSettled = ({ steps }) => steps.every(({ status }) => status !== "unknown");

describe.concurrent("a run whose server goes away", () => {
  test.for([
    { side: "after", step: { status: "succeeded", discarded: 190 } },
    { side: "before", step: { status: "failed", error: { detail: expect.stringContaining("did not take effect") } } },
  ])("$side an update knows no outcome until it is back", async ({ side, step }, { onTestFinished }) => {
    const tap = await tapped([S()], onTestFinished);
    const { scene, wiretap } = tap;
    await scene.publish("s.a", 200);
    const { plan, id } = await breakDuring(tap, [S({ max_msgs: 10 })], "STREAM.UPDATE.S", side);
    const ended = await ok(scene.api.get(`/runs/${id}?wait=120`));
    expect(ended).toMatchObject({ status: "failed", steps: [{ status: "unknown" }] });
    expect(ended.error.detail).toMatch(/Sent, outcome unknown/);
    wiretap.mend();
    await scene.runReaches(id, isSettled);
    const settled = await scene.ended({ id });
    expect(settled.steps).toMatchObject([step]);
    expect(settled.error.detail).not.toMatch(/unknown/);
    expect((await scene.read("/plans")).items[0]).toMatchObject({ id: plan.id, runStatus: "failed" });
  });

  test("during many creates counts those that were made, and the next plan has only the rest", async ({
    onTestFinished,
  }) => {
    const tap = await tapped([], onTestFinished);
    const { scene, wiretap } = tap;
    const resources = Array.from({ length: 100 }, (_, index) => stream(`N${String(index).padStart(3, "0")}`));
    const { id } = await breakDuring(tap, resources, "STREAM.CREATE.N059", "after");
    await ok(scene.api.get(`/runs/${id}?wait=200`));
    wiretap.mend();
    const { steps } = await scene.runReaches(id, isSettled);
    const made = (await scene.account.request("STREAM.NAMES")).streams.map((name) => `stream/${name}`);
    expect(made).toContain("stream/N059");
    expect(steps.filter(({ status }) => status === "succeeded").map(({ address }) => address)).toEqual(made);
    const { summary } = await scene.go({});
    expect(summary).toMatchObject({ create: 100 - made.length, update: 0, unchanged: made.length });
  });

  test.for([
    { from: [S()], to: [S({ storage: "memory" })], request: "STREAM.CREATE.S" },
    { from: [S(), consumer("S.c")], to: [S(), consumer("S.c", { max_waiting: 4 })], request: "CONSUMER.CREATE.S.c" },
  ])(
    "before $request says what is deleted, and finishes the replace",
    async ({ from, to, request }, { onTestFinished }) => {
      const tap = await tapped(from, onTestFinished);
      const { scene, wiretap } = tap;
      await scene.publish("s.a", 5);
      const { id } = await breakDuring(tap, to, request, "before");
      const waiting = async () => (await ok(scene.api.get(`/runs/${id}`))).steps.find(({ waitingFor }) => waitingFor);
      expect((await until(waiting, "the step to wait", 120_000)).waitingFor).toMatch(
        /deleted, and is not yet made again/,
      );
      wiretap.mend();
      expect(await ok(scene.api.get(`/runs/${id}?wait=120`))).toMatchObject({ status: "succeeded" });
      expect((await scene.plan()).changes).toEqual([]);
    },
  );
});

test.concurrent.for(["2.9", "2.10"])("a plan outlives a restart of NATS %s", async (version, { onTestFinished }) => {
  const names = ["A", "B", "C", "D", "E"];
  const resources = (description) =>
    names.flatMap((name) => [stream(name, { description }), consumer(`${name}.c`, { description })]);
  const { nats, scene } = await tapped(resources("first"), onTestFinished, version);
  await scene.go({ resources: resources("second") });
  for (const name of names) await scene.publish(name);
  const plan = await scene.plan(draftOf([]));
  await nats.restart();
  await ok(scene.apply(plan));
});

test.concurrent("a stream that answers API calls breaks no plan, and can be mended", async ({ onTestFinished }) => {
  const { scene } = await tapped([S()], onTestFinished, "2.10");
  await scene.byHand("stream/S", { subjects: ["*.>"] });
  for (let plans = 0; plans < 30; plans++) expect((await scene.plan()).status).toBe("ready");
  await ok(scene.apply(await scene.plan()));
  expect((await scene.config("stream/S")).subjects).toEqual(["s.>"]);
});

test.concurrent("a reply that is not the API's is an outage with its cause", async ({ onTestFinished }) => {
  const { scene } = await tapped([S()], onTestFinished);
  scene.account.client.subscribe("other.>", { callback: (_error, message) => message.respond('{"streams":7}') });
  await scene.account.client.flush();
  await scene.connect("default", { ...scene.account.profile, apiPrefix: "other" });
  expect((await scene.plan()).blockers).toMatchObject([
    { code: "unreachable", detail: expect.stringContaining("not JetStream") },
  ]);
});

test("a stale reply is not the outcome, where the server goes away before it can be asked again", async (context) => {
  const { nats, scene, wiretap } = await tapped([S(), consumer("S.c")], context.onTestFinished, "2.15");
  // The first update after a restart is answered with the config from before it.
  await nats.restart();
  const plan = await until(async () => {
    const made = await scene.plan(draftOf([S(), consumer("S.c", { description: "new" })]));
    return made.status === "ready" && made;
  });
  const { opened, open } = gate();
  const written = wiretap.holdAt({ request: "CONSUMER.CREATE.S.c", nth: 1, side: "before" }, opened);
  const applying = scene.apply(plan);
  await written;
  const askedAgain = wiretap.breakAt({ request: "CONSUMER.INFO.S.c", nth: 1, side: "before" });
  open();
  await askedAgain;
  await nats.stop();
  wiretap.mend();
  // Longer than the read-back's tries.
  await sleep(2000);
  await nats.start();
  expect((await ok(applying)).steps).toMatchObject([{ status: "succeeded" }]);
  expect(await scene.config("consumer/S.c")).toMatchObject({ description: "new" });
});
