import { headers } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { draftOf, hazardsOf } from "../engine/support/scene.ts";
import { ok } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { act, blockerOf, C, countsOf, expectSettled, pull, S, sequences, shop, stored } from "./support.ts";

const undo = async (scene, { steps }) => ok(scene.api.post(`/snapshots/${steps[0].snapshotId}/restore`, {}));

export function actionCases(nats, base = {}) {
  const open = (options = {}) => shop(nats, { ...options, stream: { ...base, ...options.stream } });
  const purge = (more) => ({ type: "purge", address: S, ...more });
  const reset = (to) => ({ type: "reset", address: C, to });

  test("a purge of one subject takes what it counted, leaves what came since, and is undone from its snapshot", async () => {
    const scene = await open({ consumers: { c: { filter_subject: "s.b" } } });
    const plan = await scene.plan({ actions: [purge({ subject: "s.a" })] });
    expect(hazardsOf(plan)).toMatchObject([{ code: "data-loss", messages: 5, accuracy: "exact", recoverable: true }]);
    expect(plan.summary.purge).toBe(1);
    await scene.publish("s.a", 1, "11");
    const run = await ok(scene.apply(plan));
    expect(run.steps).toMatchObject([{ action: "purge", discarded: 5 }]);
    expect(await sequences(scene)).toEqual([2, 4, 6, 8, 10, 11]);
    await expectSettled(scene);
    await ok(scene.apply(await undo(scene, run)));
    expect(await sequences(scene)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  });

  test("undoing a purge that took the newest message counts only what came since", async () => {
    const scene = await open({ consumers: {} });
    const { run } = await act(scene, purge({ subject: "s.b" }), ["data-loss 5"]);
    await scene.publish("s.a", 1, "11");
    const plan = await undo(scene, run);
    expect(hazardsOf(plan)).toMatchObject([{ code: "data-loss", messages: 1 }]);
    expect((await ok(scene.apply(plan))).steps).toMatchObject([{ discarded: 1 }]);
    expect(await sequences(scene)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test("keep and before choose the messages, and a purge before the sequence 1 removes nothing", async () => {
    const scene = await open({ consumers: {} });
    const nothing = await scene.plan({ actions: [purge({ before: 1 })] });
    expect(nothing).toMatchObject({ status: "empty", warnings: [{ code: "nothing-to-do" }] });
    await ok(scene.apply(nothing));
    expect(await blockerOf(scene, purge({ before: 0 }))).toMatch(/^invalid: .* 1 to 10/);
    await act(scene, purge({ subject: "s.b", keep: 2 }), ["data-loss 3"]);
    expect(await sequences(scene)).toEqual([1, 3, 5, 7, 8, 9, 10]);
    await act(scene, purge({ keep: 5 }), ["data-loss 2"]);
    await act(scene, purge({ subject: "s.a", before: 9 }), ["data-loss 2"]);
    expect(await sequences(scene)).toEqual([8, 9, 10]);
  });

  test("no message is counted by two actions of a plan", async () => {
    const scene = await open({ consumers: {} });
    const drop = (seq) => ({ type: "delete-message", address: S, seq });
    const { blockers } = await scene.plan({ actions: [purge({ subject: "s.a" }), purge({ keep: 3 })] });
    expect(blockers).toMatchObject([{ code: "conflict", pointer: "/actions/1" }]);
    const actions = [drop(2), purge({ subject: "s.a", before: 6 }), drop(3), purge({ subject: "*.a", before: 4 })];
    const { run } = await act(scene, [...actions, purge({ before: 9 })], ["data-loss 1", "data-loss 3", "data-loss 4"]);
    expect(run.steps.at(-1).discarded).toBe(4);
    expect(await sequences(scene)).toEqual([9, 10]);
  });

  test("undoing a purge counts what workers get again, and says of a mirror only what is so", async () => {
    const scene = await open({ consumers: { c: { filter_subject: "s.b" }, idle: { filter_subject: "s.a" } } });
    await pull(scene.account, "c", 1);
    await until(async () => (await scene.info(C)).ack_floor.consumer_seq === 1, "the acknowledgement");
    const { run } = await act(scene, purge({ subject: "s.a" }), ["data-loss 5"]);
    await scene.byHand("stream/COPY", { mirror: { name: "S" } });
    expect(countsOf(await undo(scene, run))).not.toContainEqual(expect.stringContaining("replay"));
    expect(await pull(scene.account, "c", 3)).toEqual([4, 6, 8]);
    await until(async () => (await scene.info(C)).num_ack_pending === 0, "the acknowledgements");
    const plan = await undo(scene, run);
    expect([countsOf(plan).at(-1), plan.warnings]).toEqual(["replay ~3", []]);
    expect(hazardsOf(plan)[0].detail).toContain("before it pulls again");
    await ok(scene.apply(plan));
    expect(await pull(scene.account, "c", 4)).toEqual([4, 6, 8, 10]);
  });

  test("a purge says so where NATS would move a consumer past other subjects", async () => {
    const scene = await open({
      consumers: { c: nats.version.startsWith("2.9") ? {} : { filter_subjects: ["s.a", "s.b"] } },
    });
    const skips = !scene.since("2.15.1");
    await act(scene, purge({ subject: "s.a" }), skips ? ["data-loss 5", "skip ~10"] : ["data-loss 5"]);
    if (skips) {
      expect(await pull(scene.account)).toEqual([]);
      await act(scene, reset("start"), ["replay 5"]);
    }
    expect(await pull(scene.account)).toEqual([2, 4, 6, 8, 10]);
  });

  test("a deleted message is kept alone, and comes back without the orders of its first publish", async () => {
    const scene = await open({ stream: { allow_rollup_hdrs: true }, count: 0 });
    const sent = headers();
    for (const [name, value] of [
      ["Trace", "t-1"],
      ["Nats-Msg-Id", "order-1"],
      ["Nats-Rollup", "sub"],
      ["Nats-Expected-Last-Sequence", "0"],
    ])
      sent.set(name, value);
    await scene.account.client.request("s.a", Buffer.from([0, 255, 10]), { headers: sent, timeout: 20_000 });
    await scene.publish("s.a", 2);
    const { plan, run } = await act(scene, { type: "delete-message", address: S, seq: 1 }, ["data-loss 1"]);
    expect(hazardsOf(plan)[0].detail).toMatch(/under a new sequence/);
    expect(await sequences(scene)).toEqual([2, 3]);
    expect((await scene.read("/snapshots")).items).toMatchObject([
      { cause: "delete-message", messages: 1, sequence: "1" },
    ]);
    const copy = await scene.api.post(`/snapshots/${run.steps[0].snapshotId}/restore`, { copyTo: {} });
    expect(copy.status).toBe(409);

    await ok(scene.apply(await undo(scene, run)));
    const after = await stored(scene.account);
    expect(after.map(({ seq }) => seq)).toEqual([2, 3, 4]);
    expect(after[2]).toMatchObject({
      subject: "s.a",
      data: "AP8K",
      headers: expect.stringMatching(/Trace: t-1.*order-1/s),
    });

    await act(scene, { type: "delete-message", address: S, seq: 4 }, ["data-loss 1"], { snapshot: false });
    await ok(scene.apply(await undo(scene, run)));

    const both = [2, 3].map((seq) => ({ type: "delete-message", address: S, seq }));
    await act(scene, both, ["data-loss 1", "data-loss 1"], { snapshot: false });
    expect(await sequences(scene)).toEqual([5]);
    expect((await scene.read("/snapshots")).items).toHaveLength(1);
  });

  test("the message that a consumer is stuck on is found, and skipping it repeats no other", async () => {
    const scene = await open({ consumers: { c: { filter_subject: "s.a", ack_wait: "1h" } } });
    const stuck = () => scene.read(`/resources/${C}/stuck-message`);
    expect(await stuck()).toMatchObject({ state: "none", message: null });
    await pull(scene.account, "c", 5, (body) => (body === "3" ? "-NAK" : "+ACK"));
    expect(await pull(scene.account, "c", 1, () => "-NAK")).toEqual([3]);
    await expect.poll(stuck).toMatchObject({ stream: S, state: "redelivered", message: { sequence: "3", body: "3" } });
    expect(await blockerOf(scene, { type: "skip-message", address: C, seq: 4 })).toMatch(/does not read/);
    await act(scene, { type: "skip-message", address: C, seq: 3 }, ["skip 1"]);
    expect(await pull(scene.account)).toEqual([]);
    await scene.reaches(C, (info) => info.num_ack_pending === 0 && info.ack_floor.stream_seq >= 9);
    expect(await sequences(scene)).toHaveLength(10);
  });

  test.each(["all", "new"])(
    "a consumer with deliver_policy %s is rewound to a time, and no later plan minds",
    async (policy) => {
      const scene = await open({
        consumers: { c: { filter_subject: "s.a", deliver_policy: policy, description: "Bills" } },
      });
      expect(await pull(scene.account)).toEqual([1, 3, 5, 7, 9]);
      await act(scene, reset((await stored(scene.account))[3].time), ["replay 3"]);
      expect(await pull(scene.account, "c", 2)).toEqual([5, 7]);

      const [stream, consumer] = scene.resources;
      const edit = (config) => [stream, { ...consumer, config: { ...consumer.config, ...config } }];
      await scene.go({ resources: edit({ description: "Invoices" }), changes: { [C]: "update description" } });
      expect(await pull(scene.account)).toEqual([9]);
      await act(scene, reset(1), ["replay 5"]);
      await act(scene, reset(6), ["skip 3"]);
      expect(await pull(scene.account)).toEqual([7, 9]);

      await scene.go({ resources: edit({ max_waiting: 7 }), hazards: "any" });
      const config = await scene.config(C);
      expect([config.deliver_policy, config.description, config.metadata?.["headgate.reset"]]).toEqual([
        policy,
        "Bills",
        undefined,
      ]);
    },
  );

  test("a point outside the stream is refused with its range, and a consumer that has passed its point is not sent back", async () => {
    const scene = await open();
    for (const to of [12, "2001-01-01T09:00:00Z"])
      expect(await blockerOf(scene, reset(to))).toMatch(/^invalid: .*1 to 10, from 20/);
    const plan = await scene.plan({ actions: [reset(4)] });
    expect(countsOf(plan)).toEqual(["skip 3"]);
    await pull(scene.account, "c", 6);
    expect((await scene.apply(plan)).body.code).toBe("plan-stale");
    await act(scene, reset("end"), ["skip 4"]);
    await scene.publish("s.a", 1, "11");
    expect(await pull(scene.account)).toEqual([11]);
  });

  test("a stored plan is stale once another has moved its consumer back, or its sequences are other messages", async () => {
    const scene = await open({ count: 5 });
    const isStale = async (plan) => expect((await scene.apply(plan)).body.code).toBe("plan-stale");
    await pull(scene.account, "c", 3);
    const ahead = await scene.plan({ actions: [reset(5)] });
    await act(scene, reset("start"), ["replay 3"]);
    await isStale(ahead);

    const { id } = await ok(scene.api.post(`${scene.path}/snapshots`, { address: S }));
    await scene.publish("s.a", 2, "poison");
    const purging = await scene.plan({ actions: [purge()] });
    await ok(scene.apply(await ok(scene.api.post(`/snapshots/${id}/restore`, {}))));
    await scene.publish("s.a", 2, "good");
    await isStale(purging);
    expect(await sequences(scene)).toHaveLength(7);
  });

  test("skipping on an interest stream is a counted loss, which its snapshot undoes", async () => {
    const scene = await open({ stream: { retention: "interest" } });
    const { run } = await act(scene, reset(5), ["skip 4", "data-loss 4"]);
    await scene.holds("S", 6);
    expect(await sequences(scene)).toEqual([5, 6, 7, 8, 9, 10]);
    expect((await scene.info(S)).state.consumer_count).toBe(1);
    await ok(scene.apply(await undo(scene, run)));
    expect(await pull(scene.account)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test("a pause holds deliveries until it is ended, and is no drift", async () => {
    const scene = await open();
    const pause = { type: "pause", address: C, until: "1h" };
    if (!scene.since("2.11"))
      return expect(await blockerOf(scene, pause)).toMatch(/^unsupported: Pausing needs NATS 2.11/);
    await act(scene, [pause, reset(9)], ["skip 8"]);
    expect(await pull(scene.account)).toEqual([]);
    expect((await scene.read(`/resources/${C}`)).state).toBe("in-sync");
    await act(scene, { type: "resume", address: C }, []);
    expect(await pull(scene.account)).toEqual([9, 10]);

    const [stream, consumer] = scene.resources;
    await ok(
      scene.apply(
        await scene.plan(draftOf([stream, { ...consumer, config: { pause_until: "2001-01-01T00:00:00Z" } }])),
      ),
    );
    expect(await blockerOf(scene, pause)).toMatch(/^conflict: manifest\/main sets the pause_until/);
  });
}
