// Someone else acts on the server while a migration is held at one of its requests.
import { afterAll, describe, expect, test } from "vitest";
import { Scene } from "../engine/support/scene.ts";
import { gate } from "../faults/scene.ts";
import { startWiretap } from "../faults/wiretap.ts";
import { startNats } from "../support/nats.ts";
import { define, fill, messagesOf, ORDERS, orders, planOf } from "./support/data.ts";
import { at } from "./support/ventures.ts";

const nats = await startNats({ accounts: 4 });
const wiretaps = [];
afterAll(() => Promise.all([nats.close(), ...wiretaps.map((wiretap) => wiretap.close())]));

async function interfere({ from, to, messages, point, act }) {
  const [scene, wiretap] = [await Scene.open(nats), await startWiretap(nats)];
  wiretaps.push(wiretap);
  await scene.connect("default", { ...scene.account.profile, servers: [wiretap.url] });
  await define(scene, [orders(from)]);
  await fill(scene.account, messages);
  const plan = await planOf(scene, [orders(to, { onReplace: "migrate" })]);
  const { opened, open } = gate();
  const reached = wiretap.holdAt(point, opened);
  const applying = scene.apply(plan);
  await reached;
  await act(scene);
  open();
  const { run } = (await applying).body;
  expect(run?.error.detail).toMatch(/as it was/);
  expect(run.steps[0].snapshotId).toBeUndefined();
  expect(await scene.config(ORDERS)).toMatchObject({ ...from, subjects: ["orders.>"] });
  return { scene, run };
}

describe.concurrent("a migration gives the original back", () => {
  const retype = { from: { retention: "workqueue" }, to: { retention: "limits" }, messages: 3 };

  test("from its snapshot, if the checked copy vanishes", async () => {
    const { scene } = await interfere({
      ...retype,
      point: at("before", "STREAM.UPDATE.ORDERS", 2),
      act: ({ account }) => account.request("STREAM.DELETE.ORDERS"),
    });
    expect(await messagesOf(scene.account)).toHaveLength(3);
  });

  test("with the edit that someone made during the snapshot", async () => {
    const { scene, run } = await interfere({
      ...retype,
      point: at("before", "STREAM.SNAPSHOT.ORDERS"),
      act: (scene) => scene.byHand(ORDERS, { description: "edited" }),
    });
    expect(run.status).toBe("stale");
    expect((await scene.config(ORDERS)).description).toBe("edited");
  });

  test("if a last message has arrived that an interest stream would drop", async () => {
    const { scene, run } = await interfere({
      from: { retention: "workqueue" },
      to: { retention: "interest" },
      messages: 0,
      point: at("before", "STREAM.UPDATE.ORDERS"),
      act: (scene) => scene.publish("orders.a"),
    });
    expect(run.status).toBe("stale");
    expect(await messagesOf(scene.account)).toHaveLength(1);
  });
});
