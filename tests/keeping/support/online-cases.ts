import { atLeast } from "@headgate/shared";
import { headers } from "@nats-io/transport-node";
import { expect, test, vi } from "vitest";
import { changeOf, Scene } from "../../engine/support/scene.ts";
import { gate } from "../../faults/scene.ts";
import { startWiretap } from "../../faults/wiretap.ts";
import { ok } from "../../support/headgate.ts";
import { type TestAccount, type TestNats, until } from "../../support/nats.ts";
import { billing, define, expectSettled, fill, messagesOf, ORDERS, orders, planOf } from "./data.ts";
import { at } from "./ventures.ts";

interface Case {
  what: string;
  since?: string;
  config?: object;
  others?: object[];
  messages?: number;
  given?(scene: Scene): Promise<unknown>;
  /** What happens to the original while it is copied. Round 1 must be brief, since the restore is held meanwhile. */
  act(scene: Scene, round: number): Promise<unknown>;
}

/** Gives its sequence. */
async function send({ account }: Scene, subject: string, given: Record<string, unknown> = {}, body = "late") {
  const own = headers();
  for (const [name, value] of Object.entries(given)) own.set(name, String(value));
  const { seq, error } = (await account.client.request(subject, body, { headers: own, timeout: 20_000 })).json();
  expect(error).toBeUndefined();
  return seq;
}

const remove = ({ account }: Scene, seq) => account.request("STREAM.MSG.DELETE.ORDERS", { seq });
const purge = ({ account }: Scene, body) => account.request("STREAM.PURGE.ORDERS", body);
const named = (name, config = {}) => ({ ...billing(config), name });

/** Where each consumer would go on, and with what. */
async function positionsOf({ request }: TestAccount) {
  const { consumers } = await request("CONSUMER.LIST.ORDERS");
  return consumers.map(({ name, config, num_pending, num_ack_pending }) => ({
    name,
    left: num_pending + num_ack_pending,
    description: config.description,
  }));
}

/** A stream on `old`, and the plan that moves it to `own`. Each server is behind a wiretap. */
export async function prepareMove([old, own]: TestNats[], options, onTestFinished) {
  const { config = {}, base = {}, others = [], messages = 20, headgate } = options;
  const [scene, home] = [await Scene.open(old, undefined, headgate), await own.account()];
  const [from, into] = [await startWiretap(old), await startWiretap(own)];
  onTestFinished(() => Promise.all([from.close(), into.close()]));
  await scene.connect("default", { ...scene.account.profile, servers: [from.url] });
  await scene.connect("own", { ...home.profile, servers: [into.url] });
  await define(scene, [orders(config), ...others]);
  await fill(scene.account, messages);
  const moved = [orders({ ...base, ...config }, { connection: "own", onReplace: "migrate" }), ...others];

  /** Does `act` while the run is held just before that request. */
  async function before(wiretap, request, act) {
    const { opened, open } = gate();
    await wiretap.holdAt(at("before", request), opened);
    return act().finally(open);
  }
  return { scene, home, from, into, before, plan: () => planOf(scene, moved) };
}

/** Moves from `old` to `own`, which know nothing of each other. `base` is laid under each copy's config. */
export function onlineCases(old: TestNats, own: TestNats, base = {}) {
  const prepare = (options, onTestFinished) => prepareMove([old, own], { ...options, base }, onTestFinished);

  const cases: Case[] = [
    {
      what: "headers that a server acts on",
      config: { allow_rollup_hdrs: true },
      async act(scene, round) {
        const first = await send(scene, "orders.c", { "Nats-Msg-Id": `id ${round}`, "Nats-Expected-Stream": "ORDERS" });
        await send(scene, "orders.c", {
          "Nats-Expected-Last-Sequence": first,
          "Nats-Expected-Last-Subject-Sequence": first,
          "Nats-Expected-Last-Msg-Id": `id ${round}`,
        });
        await send(scene, "orders.a", { "Nats-Rollup": "sub" }, "");
      },
    },
    {
      what: "deletes and purges, of its last message too",
      async act(scene, round) {
        await fill(scene.account, 6);
        await purge(scene, { seq: 3 + round });
        await purge(scene, { filter: "orders.b", keep: 4 });
        await remove(scene, 11 + 2 * round);
        await remove(scene, await send(scene, "orders.c"));
      },
    },
    {
      what: "the loss of its last message before the snapshot has come that far",
      given: (scene) => fill(scene.account, 40, 400_000),
      async act(scene, round) {
        if (round === 0) await remove(scene, 60);
        await fill(scene.account, 3);
      },
    },
    {
      what: "limits, with deletes denied",
      config: { max_msgs: 25, max_msgs_per_subject: 12, deny_delete: true, deny_purge: true },
      act: (scene) => fill(scene.account, 9).then(() => send(scene, "orders.c")),
    },
    {
      what: "its first messages",
      messages: 0,
      act: (scene, round) => scene.publish("orders.a", round === 0 ? 300 : 5),
    },
    {
      what: "a counter",
      since: "2.12",
      config: { allow_msg_counter: true },
      messages: 0,
      act: (scene) => send(scene, "orders.sum", { "Nats-Incr": "+2" }, ""),
    },
    {
      what: "an atomic batch and a TTL",
      since: "2.12",
      config: { allow_atomic: true, allow_msg_ttl: true },
      async act(scene, round) {
        const batch = (sequence) => ({ "Nats-Batch-Id": `batch${round}`, "Nats-Batch-Sequence": sequence });
        await send(scene, "orders.c", { ...batch(1), "Nats-Batch-Commit": 1 });
        await send(scene, "orders.c", { "Nats-TTL": "1h" });
      },
    },
    {
      what: "a work queue's workers, one far ahead",
      config: { retention: "workqueue" },
      others: [named("a", { filter_subject: "orders.a" }), named("b", { filter_subject: "orders.b" })],
      messages: 300,
      async act(scene, round) {
        await fill(scene.account, 4);
        await Promise.all([scene.ack("ORDERS.a", 1), scene.ack("ORDERS.b", round === 0 ? 140 : 3)]);
      },
    },
    {
      what: "an interest stream's readers",
      config: { retention: "interest" },
      others: [named("ahead"), named("behind")],
      async act(scene) {
        await fill(scene.account, 10);
        await Promise.all([scene.ack("ORDERS.ahead", 14), scene.ack("ORDERS.behind", 3)]);
      },
    },
    {
      what: "consumers that come, change, go and start at the end",
      others: [
        named("fresh", { deliver_policy: "new" }),
        named("late", { deliver_policy: "by_start_sequence", opt_start_seq: 5 }),
      ],
      messages: 0,
      given: (scene) => scene.byHand("consumer/ORDERS.gone"),
      async act(scene, round) {
        await fill(scene.account, 6);
        await Promise.all([scene.ack("ORDERS.fresh", 6), scene.ack("ORDERS.late", 2)]);
        await scene.byHand(`consumer/ORDERS.own${round}`);
        await scene.ack(`ORDERS.own${round}`, 4);
        if (round === 1) await scene.account.request("CONSUMER.DELETE.ORDERS.gone");
        if (round === 1) await scene.byHand("consumer/ORDERS.own0", { description: "changed" });
      },
    },
  ];

  test.for(cases.filter(({ since = "2.9" }) => atLeast(old.version, since)))(
    "the copy is the original to the byte, after $what",
    async (one, { onTestFinished }) => {
      const { scene, home, from, into, before, plan } = await prepare(one, onTestFinished);
      await one.given?.(scene);
      const planned = await plan();
      expect(changeOf(planned, ORDERS).hazards).toMatchObject([{ code: "interruption", online: true }]);
      // Once after the snapshot, and once when the copy has caught up.
      const acting = before(into, "STREAM.RESTORE.ORDERS", async () => {
        await one.act(scene, 0);
        return { next: before(into, "INFO", () => one.act(scene, 1)) };
      }).then(({ next }) => next);
      const original = before(from, "STREAM.DELETE.ORDERS", async () => ({
        last: (await scene.info(ORDERS)).state.last_seq,
        messages: await messagesOf(scene.account),
        positions: await positionsOf(scene.account),
      }));
      await Promise.all([ok(scene.apply(planned)), acting]);
      await expectSettled(scene);
      const { last, messages, positions } = await original;
      expect(await messagesOf(home)).toEqual(messages);
      await vi.waitFor(async () => expect(await positionsOf(home)).toEqual(positions), 20_000);
      expect((await home.request("STREAM.INFO.ORDERS")).state.last_seq).toBe(last);
      await until(async () => (await home.request("CONSUMER.LIST.ORDERS")).consumers.every(({ paused }) => !paused));
    },
  );

  test("the plan counts what is delivered again, and nothing below the floor is", async ({ onTestFinished }) => {
    const { scene, home, plan } = await prepare({ others: [billing()] }, onTestFinished);
    await scene.ack("ORDERS.billing", 5);
    const next = ({ client }) =>
      client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", "1", { noMux: true, timeout: 20_000 });
    await next(scene.account);
    await scene.ack("ORDERS.billing", 2);
    const planned = await plan();
    expect(changeOf(planned, ORDERS).hazards).toMatchObject([{ online: true, redeliveries: 3 }]);
    await ok(scene.apply(planned));
    const { ack_floor: floor } = await until(() => home.request("CONSUMER.INFO.ORDERS.billing"));
    expect(floor.stream_seq).toBe(5);
  });

  test("a copy that its own limits have made to differ is given up, with the original as it was", async (context) => {
    const config = { max_msgs_per_subject: 2 };
    const { scene, home, into, before, plan } = await prepare(
      { config, others: [billing()], messages: 4 },
      context.onTestFinished,
    );
    const [planned, was] = [await plan(), await scene.config("consumer/ORDERS.billing")];
    // The copy still has 3 when 5 comes, and so drops 1.
    const acting = before(into, "STREAM.RESTORE.ORDERS", () => remove(scene, 3).then(() => send(scene, "orders.a")));
    const { body } = await scene.apply(planned);
    await acting;
    if (!scene.since("2.15")) return expect((await messagesOf(home)).map(({ seq }) => seq)).toEqual([1, 2, 4, 5]);
    expect(body.detail).toMatch(/lacks the message 1.*as it was/);
    expect(await send(scene, "orders.c")).toBe(6);
    await vi.waitFor(async () => expect(await scene.config("consumer/ORDERS.billing")).toEqual(was), 20_000);
    await until(async () => (await home.request("STREAM.LIST")).total === 0, "the copy to go");
  });
}
