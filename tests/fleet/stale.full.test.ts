// What a rollout says of a tenant whose servers have changed since the plan.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { hold, newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const LOSS = { acknowledge: ["data-loss"] };

async function start(version, blueprint?) {
  const nats = await startNats({ version });
  onTestFinished(() => nats.close());
  const fleet = await newFleet(headgate, nats, 1, blueprint);
  await fleet.applyAll();
  return { nats, fleet, tenant: fleet.tenants[0] };
}

test.each(["2.9", "2.10"])("a restart of NATS %s stops a change only if that would lose something", async (version) => {
  const { nats, fleet, tenant } = await start(version);
  const created = async () => (await tenant.request("STREAM.INFO.ORDERS")).created;
  const restart = () => nats.restart().then(() => until(() => created().catch(() => false), "the server"));
  async function planOverRestart(description, blueprint) {
    // An update stores the time of the last start as the stream's creation, which shows after the next.
    await sleep(1100);
    await restart();
    await ok(fleet.apply(await fleet.plan(ordersWith({ description }))));
    const [plan, before] = [await fleet.plan(blueprint), await created()];
    expect(Date.parse(await restart()) - Date.parse(before)).toBeGreaterThan(1000);
    return plan;
  }

  await ok(fleet.apply(await planOverRestart("one", ordersWith({ description: "two" }))));
  expect((await tenant.config()).description).toBe("two");

  await tenant.publish(3);
  const { body } = await fleet.apply(await planOverRestart("three", { resources: [] }), LOSS);
  expect(body.rollout.reasons[tenant.slug]).toContain("can show that after a restart");
  expect((await tenant.request("STREAM.INFO.ORDERS")).state.messages).toBe(3);
});

test("a tenant that is skipped halfway is not said to be untouched", async () => {
  const audit = { kind: "stream", name: "AUDIT" };
  const { nats, fleet, tenant } = await start("2.15", { resources: [...ordersWith().resources, audit] });
  await tenant.publish(3);
  const held = await hold(headgate, nats, tenant, "STREAM.DELETE");
  onTestFinished(() => held.close());
  const applying = fleet.apply(await fleet.plan(ordersWith({ max_msgs: 1 })), LOSS);
  await until(() => held.seen > 0, "the delete");
  await tenant.byHand({ description: "by hand" });
  held.release();

  const { tenants, reasons } = (await applying).body.rollout;
  expect(tenants[tenant.slug]).toBe("skipped");
  expect(reasons[tenant.slug]).toContain("had made 1 of its 2 changes");
});
