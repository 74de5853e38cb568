import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { freePort, startNats } from "../support/nats.ts";
import { consumer, S, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { draftOf, statusesOf } from "./support/scene.ts";

const open = useScenes();
const late = { connection: "late" };
const RESOURCES = [stream("NOW"), S({}, late), consumer("S.c")];

/** A run that has created NOW, and waits for the address of the profile `late`, which leads to another account. */
async function waiting(resources = RESOURCES, body = {}) {
  const [scene, other] = [await open(), await open()];
  const { auth, servers } = other.account.profile;
  await scene.connect("late", { auth });
  const plan = await scene.plan(draftOf(resources));
  const arrive = (more = {}) => ok(scene.api.patch(`${scene.path}/connections/late`, { servers, ...more }));
  return { scene, other, plan, arrive, wait: () => scene.applyAndWait(plan, body) };
}

describe.concurrent("a deferred step", () => {
  test("says what it waits for, leaves the tenant's turn to others, and runs when the address is known", async () => {
    const { scene, other, plan, arrive, wait } = await waiting();
    expect(plan).toMatchObject({ status: "ready", warnings: [{ code: "deferred", connection: "late" }] });
    const run = await wait();
    expect(run.steps[1]).toMatchObject({
      address: "stream/S",
      status: "waiting",
      waitingFor: expect.stringContaining("late"),
    });
    expect(Date.parse(run.waitsUntil) - Date.now()).toBeGreaterThan(8 * 60_000);

    await scene.go({ scope: ["other"], manifests: { other: { resources: [stream("MEANWHILE")] } } });
    await arrive();
    expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });
    expect(await other.config("consumer/S.c")).toMatchObject({ durable_name: "c" });
    await scene.go({ changes: {} });
  });

  test("is not outdated by an address that comes before the apply", async () => {
    const { scene, other, plan, arrive } = await waiting();
    await arrive();
    await ok(scene.apply(plan));
    expect(await other.config("stream/S")).toMatchObject({ subjects: ["s.>"] });
  });

  test("waits for a server that starts later, through a login that it refuses at first", async ({ onTestFinished }) => {
    const scene = await open();
    const nats = await startNats({ start: false, accounts: 1 });
    onTestFinished(() => nats.close());
    const login = await nats.login();
    await scene.connect("late", { ...login.profile, auth: { ...login.profile.auth, password: "not yet" } });
    const run = await scene.applyAndWait(await scene.plan(draftOf(RESOURCES)));
    await nats.start();
    await scene.runReaches(run.id, ({ steps }) => /login|password/.test(steps[1].waitingFor));
    await scene.go({ blockers: ["unauthorized:stream/S", "unauthorized:consumer/S.c"] });

    await scene.connect("late", login.profile);
    expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });
    expect((await (await login.connect()).request("STREAM.NAMES")).streams).toEqual(["S"]);
  });

  test("does not make the other steps wait for its server", async ({ onTestFinished }) => {
    const scene = await open();
    await scene.byHand("stream/THEIRS");
    let calls = 0;
    const silent = createServer(() => calls++).listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    await scene.connect("late", { servers: [`nats://127.0.0.1:${(silent.address() as AddressInfo).port}`] });
    const plan = await scene.plan(draftOf(RESOURCES));
    expect(calls).toBeGreaterThan(0);
    calls = 0;
    const run = await ok(scene.apply(plan, { timeout: 0 }));
    expect([statusesOf(run)["stream/NOW"], calls]).toEqual(["succeeded", 0]);
  });

  test("is skipped with a timeout of 0, and fails the run when its time is up", async () => {
    const { scene, plan } = await waiting();
    const run = await ok(scene.apply(plan, { timeout: 0 }));
    expect(statusesOf(run)).toEqual({ "stream/NOW": "succeeded", "stream/S": "skipped", "consumer/S.c": "skipped" });

    const again = await scene.plan();
    expect((await scene.apply(again, { timeout: "2h" })).body).toMatchObject({
      status: 422,
      errors: [{ pointer: "/timeout" }],
    });
    const { body } = await scene.apply(again, { timeout: "1s" });
    expect(body).toMatchObject({ code: "run-failed", run: { status: "failed", error: { code: "timeout" } } });
  });

  test("is cancelled while it waits, and then never runs", async () => {
    const { scene, arrive, wait } = await waiting();
    const run = await wait();
    await ok(scene.api.post(`/runs/${run.id}/cancel`));
    expect(await scene.ended(run)).toMatchObject({ status: "cancelled" });
    await arrive();
    await scene.go({ changes: { "stream/S": "create", "consumer/S.c": "create" } });
  });

  const SURPRISES = {
    "its name is taken": { meanwhile: ({ other }) => other.byHand("stream/S") },
    "its definition changes": {
      meanwhile: ({ scene }) => scene.save("main", { resources: [stream("NOW"), S({ max_msgs: 1 }, late)] }),
    },
    "its import would lose messages": {
      resources: [S({ max_msgs: 1 }, { ...late, adopt: "only" })],
      async meanwhile({ other }) {
        await other.byHand("stream/S", { subjects: ["s.>"] });
        await other.publish("s.a", 3);
      },
    },
  };
  test.for(Object.entries(SURPRISES))("ends the run stale if %s", async ([_name, { resources, meanwhile }]) => {
    const setting = await waiting(resources);
    const run = await setting.wait();
    await meanwhile(setting);
    await setting.arrive();
    expect(await setting.scene.ended(run)).toMatchObject({ status: "stale" });
    expect(JSON.stringify(await setting.other.config("stream/S"))).not.toMatch(/headgate|"max_msgs":1/);
  });

  test("ends the run stale if a profile that had an address gets another", async () => {
    const { scene, other, arrive } = await waiting();
    await arrive({ servers: [`nats://127.0.0.1:${await freePort()}`] });
    const run = await scene.applyAndWait(await scene.plan(draftOf(RESOURCES)));
    await scene.connect("late", other.account.profile);
    expect(await scene.ended(run)).toMatchObject({ status: "stale" });
  });

  test("adopts a consumer that appears on a stream of the same plan", async () => {
    const scene = await open();
    const plan = await scene.plan(draftOf([S(), consumer("S.c", { max_deliver: 3 }, { adopt: "only" })]));
    const run = await scene.applyAndWait(plan);
    await scene.byHand("consumer/S.c", { deliver_policy: "new" });
    expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });
    await scene.go({ changes: {}, live: { "consumer/S.c": { deliver_policy: "new", max_deliver: 3 } } });
  });

  test("does not set a limit on what appears, since no one has seen what that discards", async () => {
    const scene = await open();
    const plan = await scene.plan(draftOf([stream("S", { max_age: "1d" }, { adopt: "only" })]));
    const run = await scene.applyAndWait(plan);
    await scene.byHand("stream/S");
    expect(await scene.ended(run)).toMatchObject({
      status: "stale",
      error: { detail: expect.stringContaining("max_age") },
    });
  });
});
