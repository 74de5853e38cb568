// With --no-snapshot, the command promises no snapshot, and the commands that it suggests take none.
import { afterAll, expect, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

async function planned(blueprint) {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  await tenant.publish(5);
  return { tenant, plan: await fleet.plan(blueprint), ...(await workspace(headgate)) };
}

test.each(["fleet apply", "apply"])("the command that %s suggests erases too", async (verb) => {
  const { tenant, plan, run, out } = await planned(ordersWith({ max_msgs: 2 }));
  const id = verb === "apply" ? plan.plans[tenant.slug] : plan.id;
  const { stdout, stderr } = await run(`headgate ${verb} ${id} --no-snapshot --timeout 3m --yes`);
  expect(stdout).toContain("Not recoverable. With --no-snapshot");
  const [command] = /headgate .*apply .*--timeout 3m.*/.exec(stderr);

  await out(`${command} --yes`);
  expect((await tenant.request("STREAM.INFO.ORDERS")).state.messages).toBe(2);
  expect((await ok(api.get(`${tenant.path}/snapshots`))).items).toEqual([]);
});

test("a fleet plan shows a migration as one, which keeps its messages without a snapshot too", async () => {
  const { plan, run } = await planned(ordersWith({ retention: "workqueue" }, { onReplace: "migrate" }));
  const { stdout } = await run(`headgate fleet apply ${plan.id} --no-snapshot`);
  expect(stdout).toContain("by migration");
  expect(stdout).not.toContain("Not recoverable");
});
