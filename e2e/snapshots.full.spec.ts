import { ok } from "@headgate/tests/support/headgate";
import { applyPlan, button, save, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const orders = (rest = "") => `resources: [{ kind: stream, name: ORDERS, ${rest} }]`;

test("a loss is undone from its run, and saving the tenant keeps what was restored", async ({
  page,
  headgate: { api },
  tenant,
}) => {
  const stored = async () => (await tenant.jsm.streams.info("ORDERS")).state.messages;
  await tenant.apply(orders());
  await tenant.publish("ORDERS", 9);
  await page.goto(await tenant.plan(orders("config: { max_msgs: 2 }")));
  await expect(page.locator("#hazards")).toContainText(/Recoverable.*saves .* as a snapshot/);
  await page.getByLabel("Type ORDERS to acknowledge").fill("ORDERS");
  await applyPlan(page);
  expect(await stored()).toBe(2);

  await button(page, "Restore stream/ORDERS").click();
  await expect(page.getByRole("article", { name: "restore stream/ORDERS" })).toBeVisible();
  await acknowledgeAll(page);
  await applyPlan(page);
  expect(await stored()).toBe(9);

  const { overrides } = await ok(api.get(tenant.path));
  expect(overrides["stream/ORDERS"]).toHaveProperty("restored");
  await page.goto(`${tenant.path}/settings`);
  await expect(page.locator("summary", { hasText: "stream/ORDERS" })).toContainText("held at a snapshot's values");
  await textbox(page, "Name").fill("Renamed");
  await save(page);
  expect(await ok(api.get(tenant.path))).toMatchObject({ name: "Renamed", overrides });
  expect((await ok(api.post(`${tenant.path}/plans`, {}))).status).toBe("empty");
});

test("a snapshot is taken on request, and deleted", async ({ page, headgate, tenant }) => {
  await tenant.apply(orders());
  await tenant.publish("ORDERS", 4);
  await page.goto(`${tenant.path}/snapshots`);
  await button(page, "Take a snapshot").click();
  await page.getByLabel("Stream or bucket").selectOption("stream/ORDERS");
  await button(page, "Take snapshot").click();
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText(/4 messages.*on request.*Expires/);
  await button(page, "Actions for this snapshot of stream/ORDERS").click();
  await expectAccessible(page);

  await page.getByRole("menuitem", { name: "Make a copy" }).click();
  await expect(textbox(page, "Stream name")).toHaveValue("ORDERS_COPY");
  await button(page, "Cancel").click();

  await button(page, "Actions for this snapshot of stream/ORDERS").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete snapshot").click();
  await expect(page.getByText("No snapshots")).toBeVisible();
  expect((await ok(headgate.api.get(`${tenant.path}/snapshots`))).items).toEqual([]);
});

test("a replace says that it could be a migration, which then keeps every message", async ({ page, tenant }) => {
  await tenant.apply(orders());
  await tenant.publish("ORDERS", 6);
  await page.goto(await tenant.plan(orders("config: { storage: memory }")));
  await expect(page.getByRole("article")).toContainText(/Discards 6 messages.*Could be migrated/);

  await page.goto(await tenant.plan(orders("onReplace: migrate, config: { storage: memory }")));
  await expect(page.getByRole("article")).toContainText("Migrates its messages");
  await page.getByRole("checkbox", { name: "Acknowledge interruption for stream/ORDERS" }).check();
  await applyPlan(page);
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText("Publishers were interrupted for");
  expect(await tenant.jsm.streams.info("ORDERS")).toMatchObject({
    config: { storage: "memory" },
    state: { messages: 6 },
  });
});

test("one page moves a tenant to another connection", async ({ page, tenant, headgate, nats }) => {
  await tenant.apply(orders());
  await tenant.publish("ORDERS", 6);
  await page.goto(`${tenant.path}/move`);
  await expect(page.getByText("There is nowhere to move to")).toBeVisible();
  const home = await nats.account();
  await ok(headgate.api.put(`${tenant.path}/connections/dedicated`, home.profile));

  await page.goto(tenant.path);
  await page.getByRole("button", { name: `Actions for ${tenant.slug}` }).click();
  await page.getByRole("menuitem", { name: "Move to another server…" }).click();
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText(/Online.*about \d+ms/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Plan the move" }).click();
  await page.getByRole("checkbox", { name: "Acknowledge interruption for stream/ORDERS" }).check();
  await applyPlan(page);
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText("Publishers were interrupted for");
  expect((await home.jsm.streams.info("ORDERS")).state.messages).toBe(6);
});

async function acknowledgeAll(page) {
  for (const box of await page.getByRole("checkbox", { name: /^Acknowledge/ }).all()) await box.check();
  for (const field of await page.getByLabel("Type ORDERS to acknowledge").all()) await field.fill("ORDERS");
}
