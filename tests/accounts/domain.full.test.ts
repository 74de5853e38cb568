import { expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startOperator } from "../support/operator.ts";
import { account, hazardsOf, newTenant, publish, stream, user } from "./support.ts";

test("once an operator names its servers' domain, its accounts' messages are still counted", async () => {
  const { api } = sharedHeadgate();
  const [nats, name] = [await startOperator({ jetstream: { domain: "hub" } }), uniqueSlug("op")];
  onTestFinished(nats.close);
  await ok(api.put(`/operators/${name}`, nats.document));
  const tenant = await newTenant(api, nats, name);
  await tenant.deploy([account(), user(), stream()]);
  await publish(await tenant.logIn(), "orders.new", 25);

  await ok(api.patch(`/operators/${name}`, { domain: "hub" }));
  expect((await ok(api.post(`/operators/${name}/check`))).warnings).toEqual([]);
  const { changes } = await tenant.deploy();
  expect(changes.map(({ address }) => address)).toEqual(["account/main"]);
  expect(hazardsOf(await tenant.plan(undefined, { mode: "destroy" }))).toContainEqual(
    expect.objectContaining({ address: "stream/ORDERS", code: "data-loss", messages: 25 }),
  );
});
