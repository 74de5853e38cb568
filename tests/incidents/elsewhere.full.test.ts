import { expect, onTestFinished, test } from "vitest";
import { account, messagesIn, newTenant, publish, stream, user } from "../accounts/support.ts";
import { ID, workspace } from "../cli/support.ts";
import { draftOf, Scene } from "../engine/support/scene.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { blockerOf, C, pull, S, sequences, shop } from "./support.ts";

const { api } = sharedHeadgate();

test.concurrent.each([undefined, "2.10"])(
  "under an operator, Headgate's own login can delete a message and publish it again (%s)",
  async (version) => {
    const nats = await startOperator({ version });
    try {
      const tenant = await newTenant(api, nats, await nats.register(api));
      await tenant.deploy([account(), user(), stream()]);
      const app = await tenant.logIn();
      await publish(app, "orders.EU.new", 3);
      const run = await tenant.apply(
        await tenant.plan(undefined, { actions: [{ type: "delete-message", address: "stream/ORDERS", seq: 2 }] }),
      );
      await tenant.apply(await ok(api.post(`/snapshots/${run.steps[0].snapshotId}/restore`, {})));
      expect((await app.request("STREAM.MSG.GET.ORDERS", { seq: 4 })).message.subject).toBe("orders.EU.new");
      await tenant.apply(await tenant.plan(undefined, { actions: [{ type: "purge", address: "stream/ORDERS" }] }));
      expect(await messagesIn(app, "ORDERS")).toBe(0);
    } finally {
      await nats.close();
    }
  },
);

test("a missing permission blocks the plan, and a long range on one subject is counted exactly", async () => {
  const nats = await startNats({ accounts: 4 });
  onTestFinished(() => nats.close());
  const scene = await Scene.open(
    nats,
    await nats.account({ permissions: { publish: { deny: ["$JS.API.STREAM.MSG.DELETE.*"] } } }),
  );
  await ok(scene.apply(await scene.plan(draftOf([{ kind: "stream", name: "S", config: { subjects: ["s.>"] } }]))));
  for (const subject of ["s.a", "s.b", "s.a"]) await scene.publish(subject, subject === "s.a" ? 3000 : 10);
  expect(await blockerOf(scene, { type: "delete-message", address: S, seq: 1 })).toMatch(
    /^unauthorized: .*MSG.DELETE.S/,
  );
  const plan = await scene.plan({ actions: [{ type: "purge", address: S, subject: "s.a", keep: 7 }] });
  expect(plan.changes[0].hazards).toMatchObject([{ messages: 5993, accuracy: "exact" }]);
});

test("the command reads, skips, rewinds, pauses, deletes and purges", async () => {
  const nats = await startNats({ accounts: 4 });
  onTestFinished(() => nats.close());
  const scene = await shop(nats, { consumers: { c: { ack_wait: "1h" } } });
  await scene.publish("s.a", 1, '{"a":"\u001b[2J"}');
  const { out, run, json } = await workspace(sharedHeadgate(), { HEADGATE_TENANT: scene.slug, TZ: "Asia/Tokyo" });
  await pull(scene.account, "c", 4, (body) => (body === "2" ? undefined : "+ACK"));

  expect(await out(`headgate messages get ${S} 11`)).toContain("\\u001b[2J");
  expect(await out(`headgate messages get ${S} 11 --as raw`)).toBe('{"a":"\u001b[2J"}');
  expect((await json(`headgate messages list ${S} --seq 3 --subject s.b --limit 2`)).items).toMatchObject([
    { body: "4" },
    { body: "6" },
  ]);
  expect((await run(`headgate messages get ${C}`)).stderr).toContain(`headgate consumers skip ${C} 2`);
  await out(`headgate consumers skip ${C} 2 --yes --ack skip:${C}`);
  expect((await run(`headgate consumers reset ${C} --to '2001-01-01 09:00' --yes`)).stderr).toMatch(
    /2001-01-01T00:00:00Z is outside/,
  );
  expect(await out(`headgate consumers reset ${C} --to 3 --plan`)).toContain("delivering 2 messages again");
  await out(`headgate consumers pause ${C} --until 30m --yes && headgate consumers resume ${C} --yes`);

  await out(`headgate messages delete ${S} 1 3 --yes --ack data-loss:${S}`);
  const printed = await out(`headgate purge ${S} --subject s.b --yes --ack data-loss:${S}`);
  expect(await sequences(scene)).toEqual([5, 7, 9, 11]);
  await out(
    `${new RegExp(`headgate snapshots restore ${ID.source}`).exec(printed)[0]} --yes --ack 'data-loss:*' --ack 'replay:*'`,
  );
  expect(await sequences(scene)).toEqual([2, 4, 5, 6, 7, 8, 9, 10, 11]);
});
