import { ok } from "@headgate/tests/support/headgate";
import { headers } from "@nats-io/transport-node";
import { expect, expectAccessible, MARKUP, signIn, test } from "./support/fixtures.ts";

const SHOP = `
defaultLabels: { team: shop, backup: nightly }
resources:
  - kind: stream
    name: ORDERS
    protect: true
    labels: { team: checkout, backup: false }
    config: { subjects: [orders], max_msgs: 10, max_age: 30d }
  - { kind: consumer, stream: ORDERS, name: billing }
  - { kind: stream, name: COPY, config: { mirror: { name: ORDERS } } }
  - { kind: kv, name: carts }
`;

test("a tenant's resources, and one of them in full", async ({ page, headgate, tenant }) => {
  await tenant.apply(SHOP);
  await tenant.publish("orders", 4);
  await tenant.jsm.streams.update("ORDERS", { max_msgs: 20 });

  await page.goto(tenant.path);
  const orders = page.getByRole("row", { name: "stream/ORDERS" });
  await expect(orders).toContainText(/Drifted.*4 of 20.*team=checkout/);
  await expect(orders.getByRole("img", { name: "Protected by its definition" })).toBeVisible();
  await expect(page.getByRole("row", { name: "consumer/ORDERS.billing" })).toContainText("4 behind");
  await expectAccessible(page);

  await orders.getByRole("link").click();
  await expect(page.getByRole("row", { name: /^max_msgs / }).getByRole("cell")).toHaveText([
    "10",
    /^20drift/,
    "Definition",
  ]);
  const merge = page.getByRole("region", { name: "Label merge" });
  await expect(merge.locator("s")).toHaveText(["nightly", "shop"]);
  await expect(merge.locator("td:last-child")).toHaveText(["removed", "checkout"]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "History" }).click();
  await expect(page.getByRole("article")).toContainText(/Create.*Succeeded.*30d/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Messages" }).click();
  await expect(page.getByRole("figure", { name: "Body of #4" })).toHaveText('{"n":4}');
  await expectAccessible(page);
  expect((await tenant.jsm.streams.info("ORDERS")).state.consumer_count).toBe(1);

  await page.getByRole("link", { name: "Graph" }).click();
  const flow = page.getByRole("region", { name: "Message flow" });
  await expect(flow.getByRole("link", { name: /^ORDERS/ })).toContainText("Update");
  await expect(flow.getByRole("link", { name: /^COPY/ })).toContainText("mirror of stream/ORDERS");
  await expectAccessible(page);

  await page.goto(await tenant.plan(`${SHOP}  - { kind: stream, name: ALL, config: { sources: [{ name: COPY }] } }`));
  await page.getByRole("link", { name: "View as graph" }).click();
  await expect(flow.getByTitle("stream/ALL")).toContainText(/Create.*sources stream\/COPY/);

  const { token } = await ok(headgate.api.post("/tokens", { name: "on call", role: "viewer" }));
  await signIn(page, { url: headgate.url, token });
  await page.goto(`${tenant.path}/resources/stream/ORDERS?view=messages`);
  await expect(page.getByText("Reading messages takes the operator role")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Plan/ })).toHaveCount(0);
});

test("an unmanaged stream is adopted with its messages, and overwrites no manifest", async ({
  page,
  headgate,
  tenant,
}) => {
  await ok(headgate.api.put(`${tenant.path}/manifests/adopted`, "description: Mine"));
  const { created } = await tenant.jsm.streams.add({ name: "LEGACY", subjects: ["legacy"], max_msgs: 50 });
  await tenant.jsm.streams.add({ name: "OTHER" });
  await tenant.publish("legacy", 2);

  await page.goto(tenant.path);
  await page.getByRole("button", { name: "Adopt stream/LEGACY" }).click();
  await expect(page.getByRole("figure", { name: "manifest/adopted-2" })).toContainText("max_msgs: 50");
  await page.getByRole("button", { name: "Plan the adoption" }).click();
  await expect(page.getByRole("status")).toContainText("Safe to apply This plan imports 1 resource.");
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await page.getByRole("link", { name: "View resources" }).click();

  await expect(page.getByRole("row", { name: "stream/LEGACY" })).toContainText("In sync");
  await expect(page.getByRole("row", { name: "stream/OTHER" })).toContainText("Unmanaged");
  expect(await tenant.jsm.streams.info("LEGACY")).toMatchObject({ created, state: { messages: 2 } });
  expect((await ok(headgate.api.get(`${tenant.path}/manifests/adopted`))).description).toBe("Mine");
});

test("markup in names, labels, descriptions and messages stays text", async ({ page, headgate, tenant }) => {
  const name = "<mark#?%41&amp;";
  await ok(headgate.api.patch(tenant.path, { name: MARKUP }));
  const resource = { kind: "stream", name, labels: { note: MARKUP }, config: { subjects: ["m"], description: MARKUP } };
  const expectText = async (locator, text = MARKUP) => {
    await expect(locator).toContainText(text);
    await expect(page.locator("mark")).toHaveCount(0);
  };

  await page.goto(await tenant.plan(JSON.stringify({ resources: [resource] })));
  await expectText(page.getByRole("heading", { level: 1 }));
  await expectText(page.getByRole("article"), `note=${MARKUP}`);
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await page.getByRole("link", { name: "View resources" }).click();

  const sent = headers();
  sent.set("Note", MARKUP);
  await tenant.js.publish("m", MARKUP, { headers: sent });
  await page.getByRole("link", { name: `stream/${name}` }).click();
  await expect(page).toHaveURL(/\/resources\//);
  await page.reload();
  await expectText(page.getByRole("row", { name: /^description/ }));
  await page.getByRole("button", { name: "Messages" }).click();
  await expectText(page.getByRole("figure", { name: "Body of #1" }));
  await expectText(page.getByRole("article"), `Note: ${MARKUP}`);
  await page.getByRole("link", { name: "Graph" }).click();
  await expectText(page.getByTitle(`stream/${name}`), name);
  await page.goto(`/tenants?q=${tenant.slug}`);
  await expectText(page.getByRole("table"));
});
