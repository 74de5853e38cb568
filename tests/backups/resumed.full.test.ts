// Headgate dies during a restore, and workers go on with the copy that it has left.
import { afterAll, expect, test } from "vitest";
import { billing, expectSettled, fill, messagesOf, ORDERS, orders, takeSnapshot } from "../keeping/support/data.ts";
import { tapped } from "../keeping/support/tapped.ts";
import { at } from "../keeping/support/ventures.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { planRecovery } from "./support.ts";

const [nats, headgate] = await Promise.all([startNats({ version: "2.15", accounts: 8 }), startHeadgate()]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

const MESSAGES = 16;
const [HALF, WHOLE] = [at("after", "CHUNK", 7), at("after", "END")];
/** Each snapshot has one message finished. `inHand` more had been delivered, and `next` is the first that is still owed. */
const CASES = [
  ...["limits", "workqueue", "interest"].flatMap((retention) =>
    [HALF, WHOLE].map((point) => ({ retention, point, inHand: 0, next: 4 })),
  ),
  // Its floor on half a copy says nothing of the messages that this lacks.
  { retention: "limits", point: HALF, inHand: MESSAGES - 1, next: 2 },
];

/** Gives the sequence of the consumer's next message, once it delivers. */
async function take({ account: { client } }, reply?: string) {
  const ask = () => client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", "1", { timeout: 1000, noMux: true });
  const message = await until(
    () =>
      ask().then(
        (each) => each.reply && each,
        () => undefined,
      ),
    "a delivery",
  );
  if (reply) await client.request(message.reply, reply);
  return Number(message.reply.split(".").at(-4));
}

test("what workers have finished on it is not delivered again, and nothing else is skipped", async (context) => {
  const prepare = async ({ retention, point, inHand, next }) => {
    const resources = [orders({ retention }), billing({ ack_wait: "3s" })];
    const { scene, wiretap } = await tapped(nats, resources, context.onTestFinished, headgate);
    await fill(scene.account, MESSAGES, 400_000);
    await take(scene, "+ACK");
    for (let taken = 0; taken < inHand; taken++) await take(scene);
    await takeSnapshot(scene);
    const owed = (await messagesOf(scene.account)).filter(({ seq }) => seq >= next);
    await scene.account.request("STREAM.DELETE.ORDERS");
    const name = `${retention}, after ${point.request}, with ${inHand} in hand`;
    return { scene, wiretap, point, next, owed, name, plan: await planRecovery(scene), run: {} };
  };
  const cases = await Promise.all(CASES.map(prepare));
  const each = (work) => Promise.all(cases.map(work));
  await each(async (one) => {
    const reached = one.wiretap.breakAt(one.point);
    one.run = await ok(one.scene.apply(one.plan, {}, "?wait=0"));
    await reached;
  });
  await each(({ scene }) => scene.reaches(ORDERS, (info) => info?.state.messages > 2));
  await headgate.kill();

  await each(async ({ scene, wiretap, point, name }) => {
    expect([await take(scene, "+ACK"), await take(scene, "+ACK")], name).toEqual([2, 3]);
    expect((await scene.info(ORDERS)).state.last_seq === MESSAGES, name).toBe(point === WHOLE);
    wiretap.mend();
  });
  await headgate.restart();

  await each(async ({ scene, run, next, owed, name }) => {
    expect((await scene.ended(run)).status, name).toBe("succeeded");
    expect((await messagesOf(scene.account)).slice(-owed.length), name).toEqual(owed);
    const delivered = [];
    while (delivered.length < owed.length) delivered.push(await take(scene, "+ACK"));
    expect(delivered, name).toEqual(Array.from(owed, (_, index) => next + index));
    expect((await scene.config(ORDERS)).description, name).toBeUndefined();
    await expectSettled(scene);
  });
});
