// Headgate dies during a restore, and workers go on with the copy that it has left.
import { afterAll, expect, test } from "vitest";
import { billing, expectSettled, fill, messagesOf, ORDERS, orders, takeSnapshot } from "../keeping/support/data.ts";
import { tapped } from "../keeping/support/tapped.ts";
import { at } from "../keeping/support/ventures.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { planRecovery } from "./support.ts";

const [newest, older, headgate] = await Promise.all([
  startNats({ version: "2.15", accounts: 6 }),
  startNats({ version: "2.10", accounts: 3 }),
  startHeadgate(),
]);
afterAll(() => Promise.all([headgate.kill(), newest.close(), older.close()]));

const MESSAGES = 16;
const [HALF, WHOLE] = [at("after", "CHUNK", 7), at("after", "END")];
/** Each snapshot has one message finished, and workers finish two more. `next` is the first to be delivered in the end. */
const CASES = ["limits", "workqueue", "interest"].flatMap((retention) => [
  { nats: newest, retention, point: WHOLE, next: 4 },
  { nats: older, retention, point: WHOLE, next: 4 },
  { nats: newest, retention, point: HALF, next: 2 },
]);

/** Finishes the consumer's next message, once it answers, and gives its sequence. */
async function finish({ account: { client } }) {
  const patient = { timeout: 30_000, noMux: true };
  const ask = () => client.request("$JS.API.CONSUMER.MSG.NEXT.ORDERS.billing", "1", patient).catch(() => undefined);
  const { reply } = await until(ask, "a delivery");
  await client.request(reply, "+ACK", patient);
  return Number(reply.split(".").at(-4));
}

test("a whole copy is kept with what they have finished, and half a one is replaced", async (context) => {
  const prepare = async ({ nats, retention, point, next }) => {
    const { scene, wiretap } = await tapped(nats, [orders({ retention }), billing()], context.onTestFinished, headgate);
    await fill(scene.account, MESSAGES, 400_000);
    const owed = (await messagesOf(scene.account)).filter(({ seq }) => seq >= next);
    await finish(scene);
    await scene.holds("ORDERS", retention === "limits" ? MESSAGES : MESSAGES - 1);
    await takeSnapshot(scene);
    await scene.account.request("STREAM.DELETE.ORDERS");
    const name = `${retention} on ${nats.version}, after ${point.request}`;
    return { scene, wiretap, point, owed, name, plan: await planRecovery(scene), run: {} };
  };
  const cases = await Promise.all(CASES.map(prepare));
  const each = (work) => Promise.all(cases.map(work));
  await each(async (one) => {
    const reached = one.wiretap.breakAt(one.point);
    one.run = await ok(one.scene.apply(one.plan, {}, "?wait=0"));
    await reached;
  });
  await headgate.kill();

  await each(async ({ scene, wiretap, point, name }) => {
    expect([await finish(scene), await finish(scene)], name).toEqual([2, 3]);
    expect((await scene.info(ORDERS)).state.last_seq === MESSAGES, name).toBe(point === WHOLE);
    wiretap.mend();
  });
  await headgate.restart();

  await each(async ({ scene, run, owed, name }) => {
    expect((await scene.ended(run)).status, name).toBe("succeeded");
    expect((await messagesOf(scene.account)).slice(-owed.length), name).toEqual(owed);
    for (const { seq } of owed) expect(await finish(scene), name).toBe(seq);
    expect((await scene.config(ORDERS)).description, name).toBeUndefined();
    await expectSettled(scene);
  });
});
