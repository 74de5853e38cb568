// A lower limit for each subject, where Headgate dies, or its line to the server breaks for longer than a request waits.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { nameOf } from "../faults/scene.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { applied, define, expectSettled, fill, messagesOf, ORDERS, orders, planOf } from "./support/data.ts";
import { tapped } from "./support/tapped.ts";
import { copy } from "./support/trimming-cases.ts";
import { at } from "./support/ventures.ts";

const nats = await startNats({ accounts: 24 });
afterAll(() => nats.close());

const HOUR = 3600e9;
const limits = (limit) => ({ max_msgs_per_subject: limit, max_age: "1h" });

/** Applies, and breaks the line once the server has the stream's `nth` update. */
async function breakAfter({ scene, wiretap }, resources, [stream, nth], body = {}) {
  const plan = await planOf(scene, resources);
  const broken = wiretap.breakAt(at("after", `STREAM.UPDATE.${stream}`, nth));
  const run = await ok(scene.apply(plan, body, "?wait=0"));
  await broken;
  await scene.reaches(`stream/${stream}`, ({ config }) => config.max_msgs_per_subject === 2);
  wiretap.cut();
  return run;
}

test.concurrent.for([
  ["ORDERS", 2, (limit) => [orders(limits(limit))]],
  ["COPY", 1, (limit) => [orders(), copy(limits(limit))]],
])("the trim of %s waits for its server, and then finishes", async ([stream, nth, resources], { onTestFinished }) => {
  const { scene, wiretap } = await tapped(nats, resources(9), onTestFinished);
  await fill(scene.account, 10);
  await scene.holds(stream, 10);
  const run = await breakAfter({ scene, wiretap }, resources(2), [stream, nth]);
  await scene.runReaches(run.id, ({ steps }) => JSON.stringify(steps).includes("outcome unknown"));
  wiretap.mend();
  expect((await scene.ended(run)).steps).toMatchObject([{ status: "succeeded", discarded: 6 }]);
  expect(await scene.config(`stream/${stream}`)).toMatchObject({ max_age: HOUR });
  await fill(scene.account, 1);
  await expectSettled(scene);
});

test.concurrent("a copy that is left without its max_age is said to be", async ({ onTestFinished }) => {
  const { scene, wiretap } = await tapped(nats, [orders(), copy(limits(9))], onTestFinished);
  await fill(scene.account, 10);
  await scene.holds("COPY", 10);
  const run = await breakAfter({ scene, wiretap }, [orders(), copy(limits(2))], ["COPY", 1], { timeout: "0s" });
  expect((await scene.ended(run)).steps).toMatchObject([{ status: "unknown" }]);
  wiretap.mend();
  const { steps } = await scene.runReaches(run.id, ({ steps }) => steps[0].status === "failed");
  expect(steps).toMatchObject([{ discarded: 6, error: { detail: expect.stringContaining("nothing expires") } }]);
});

test.concurrent("a stream that is left closed is said to be, also without a snapshot", async ({ onTestFinished }) => {
  const { scene, wiretap } = await tapped(nats, [orders(limits(9))], onTestFinished);
  await fill(scene.account, 10);
  const run = await breakAfter({ scene, wiretap }, [orders(limits(2))], ["ORDERS", 2], {
    timeout: "0s",
    snapshot: false,
  });
  expect((await scene.ended(run)).steps).toMatchObject([{ status: "unknown" }]);
  wiretap.mend();
  const { steps } = await scene.runReaches(run.id, ({ steps }) => steps[0].status === "failed");
  expect(steps).toMatchObject([{ discarded: 6, error: { detail: expect.stringContaining("closed to publishers") } }]);
  await define(scene, [orders(limits(2))]);
  expect(await scene.config(ORDERS)).toMatchObject({ subjects: ["orders.>"], max_age: HOUR });
});

test.concurrent.for([
  ["an update", {}],
  ["a migration", { retention: "workqueue" }],
])("%s gives a stream that was left closed what others had set", async ([, change], { onTestFinished }) => {
  const ignoring = (limit, more = {}) => [
    orders({ ...limits(limit), ...more }, { ignore: ["subjects", "max_age"], onReplace: "migrate" }),
  ];
  const { scene, wiretap } = await tapped(nats, ignoring(9), onTestFinished);
  const theirs = { subjects: ["more.>", "orders.>"], max_age: 5 * HOUR };
  await scene.byHand(ORDERS, theirs);
  await fill(scene.account, 10);
  const run = await breakAfter({ scene, wiretap }, ignoring(2), ["ORDERS", 2], { timeout: "0s", snapshot: false });
  await scene.ended(run);
  wiretap.mend();
  await scene.runReaches(run.id, ({ steps }) => steps[0].status === "failed");
  await applied(scene, await planOf(scene, ignoring(2, change)));
  expect(await scene.config(ORDERS)).toMatchObject({ ...theirs, ...change });
  await scene.holds("ORDERS", 4);
  await expectSettled(scene);
});

test.concurrent("a copy gets its max_age back, however many messages have aged meanwhile", async (context) => {
  const resources = (limit) => [
    orders(),
    copy({ max_msgs_per_subject: limit, max_age: "5s", description: `${limit}` }),
  ];
  const { scene, wiretap } = await tapped(nats, resources(9), context.onTestFinished);
  await fill(scene.account, 10);
  await scene.holds("COPY", 10);
  const run = await breakAfter({ scene, wiretap }, resources(2), ["COPY", 1]);
  await Promise.all(Array.from({ length: 2000 }, (_, key) => scene.publish(`orders.${key}`)));
  await sleep(6000);
  wiretap.mend();
  expect((await scene.ended(run)).steps).toMatchObject([{ status: "succeeded" }]);
  expect(await scene.config("stream/COPY")).toMatchObject({ max_age: 5e9, description: "2" });
});

test.concurrent("a failure after the stream is open again takes none of its new config back", async (context) => {
  const { scene, wiretap } = await tapped(nats, [orders(limits(9))], context.onTestFinished);
  await fill(scene.account, 10);
  const subjects = ["more.>", "orders.>"];
  const run = await breakAfter({ scene, wiretap }, [orders({ ...limits(2), subjects, max_age: "9h" })], ["ORDERS", 4]);
  await scene.runReaches(run.id, ({ steps }) => steps[0].status === "unknown");
  wiretap.mend();
  const { steps } = await scene.runReaches(run.id, ({ steps }) => steps[0].status === "succeeded");
  expect(steps[0].discarded).toBe(6);
  expect(await scene.config(ORDERS)).toMatchObject({ subjects, max_age: 9 * HOUR });
});

test("a long trim whose answer is lost lets no publisher in before its end", async ({ onTestFinished }) => {
  const [KEYS, EACH] = [1000, 400];
  const { scene, wiretap } = await tapped(nats, [orders({ ...limits(EACH), duplicate_window: "1m" })], onTestFinished);
  const { client } = scene.account;
  for (let round = 0; round < EACH; round++) {
    for (let key = 1; key < KEYS; key++) client.publish(`orders.${key}`, "old");
    await scene.publish("orders.0");
  }
  const plan = await planOf(scene, [orders(limits(1))]);
  const lost = wiretap.loseAt(at("after", "STREAM.UPDATE.ORDERS", 2));
  const run = await ok(scene.apply(plan, {}, "?wait=0"));
  await lost;
  await sleep(20);
  wiretap.cut();
  const isOpen = ({ config }) => config.max_msgs_per_subject === 1 && config.subjects[0] === "orders.>";
  const { state } = await until(() => scene.info(ORDERS).then((info) => isOpen(info) && info), "its opening", 60_000);
  expect(state.messages).toBe(KEYS);
  expect((await scene.ended(run)).status).toBe("succeeded");
});

test("kill -9 at any write leaves each subject its newest messages, and the stream open", async (context) => {
  const headgate = await startHeadgate();
  context.onTestFinished(() => headgate.kill());
  const points = [1, 2, 3, 4].flatMap((nth) =>
    (["before", "after"] as const).map((side) => at(side, "STREAM.UPDATE.ORDERS", nth)),
  );
  const prepare = async (point) => {
    const { scene, wiretap } = await tapped(nats, [orders(limits(9))], context.onTestFinished, headgate);
    await fill(scene.account, 10);
    return { point, scene, wiretap, plan: await planOf(scene, [orders({ ...limits(2), max_age: "2h" })]), run: {} };
  };
  const trims = await Promise.all(points.map(prepare));
  await Promise.all(
    trims.map(async (trim) => {
      const reached = trim.wiretap.breakAt(trim.point);
      trim.run = await ok(trim.scene.apply(trim.plan, {}, "?wait=0"));
      await reached;
    }),
  );
  await headgate.kill();
  for (const { wiretap } of trims) wiretap.mend();
  await headgate.restart();

  for (const { point, scene, run } of trims) {
    expect((await scene.ended(run)).steps, nameOf(point)).toMatchObject([{ status: "succeeded", discarded: 6 }]);
    const kept = (await messagesOf(scene.account)).map(({ seq }) => seq);
    expect(kept, nameOf(point)).toEqual([7, 8, 9, 10]);
    expect(await scene.config(ORDERS), nameOf(point)).toMatchObject({ subjects: ["orders.>"], max_age: 2 * HOUR });
    await expectSettled(scene);
  }
});
