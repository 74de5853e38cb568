import { ok, startHeadgate } from "@headgate/tests/support/headgate";
import { applyPlan, button, preview, save, textbox } from "./support/editing.ts";
import { bareTest, expect, expectAccessible, signIn, test } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";
import { addTenant } from "./support/tenant.ts";

const MAIN = "resources: [{ kind: stream, name: ORDERS }]";

async function addLabel(page, key, value) {
  await button(page, "Add label").click();
  await page.keyboard.type(key);
  await page.keyboard.press("Tab");
  await page.keyboard.type(value);
}

test("a tenant's defaults show their reach, variables keep their types, and overrides apply", async ({
  page,
  tenant,
  headgate,
}) => {
  const variables = { big: 2n ** 63n - 1n, digits: "007", on: true, regions: ["eu"] };
  await ok(headgate.api.patch(tenant.path, { variables }));
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/settings`);
  await addLabel(page, "team", "<i>shop</i>");
  await expect(preview(page).getByRole("article", { name: "update stream/ORDERS" })).toContainText("<i>shop</i>");

  await textbox(page, "Value of variable regions").fill("[eu, 1");
  await button(page, "Save").click();
  await expect(textbox(page, "Value of variable regions")).toBeFocused();
  await textbox(page, "Value of variable regions").fill("[eu, 1]");
  await page.getByRole("combobox", { name: "Address to override" }).click();
  await page.getByRole("option", { name: "stream/ORDERS" }).click();
  await button(page, "Add override").click();
  await page.locator("summary", { hasText: "Limits" }).click();
  await textbox(page, "max_msg_size").fill("1KiB");
  await expect(preview(page)).toContainText("max_msg_size");
  await expectAccessible(page);

  await button(page, "Review plan").click();
  await applyPlan(page);
  expect((await headgate.api.get(tenant.path)).body.variables).toEqual({ ...variables, regions: ["eu", 1] });
  expect((await tenant.jsm.streams.info("ORDERS")).config).toMatchObject({
    max_msg_size: 1024,
    metadata: { team: "<i>shop</i>" },
  });
});

test("a default label for all tenants shows its reach before it is saved", async ({ page, tenant, headgate }) => {
  const { api } = headgate;
  await tenant.save(MAIN);
  await page.goto("/settings");
  await addLabel(page, "env", "prod");
  await expect(preview(page)).toContainText(/This reaches [\d,]+ resources? in/);
  await expect(preview(page).getByRole("article").first()).toContainText(/labels\.env.*prod/);
  expect((await api.get("/settings")).body.defaultLabels).toEqual({});
  await expectAccessible(page);

  try {
    await ok(api.patch("/settings", { defaultLabels: { env: "stage" } }));
    await button(page, "Save").click();
    await expect(page.getByRole("region", { name: "Their version" })).toContainText("env: stage");
    await button(page, "Keep mine").click();
    await save(page);
    expect((await api.get("/settings")).body.defaultLabels).toEqual({ env: "prod" });
  } finally {
    await ok(api.delete("/settings"));
  }
});

bareTest("a default label is reviewed for the fleet, and saved by its rollout", async ({ page, nats }) => {
  const headgate = await startHeadgate({ command: await builtProduct() });
  const { api } = headgate;
  const tenants = [await addTenant(api, nats), await addTenant(api, nats)];
  for (const tenant of tenants) await tenant.apply(MAIN);
  await signIn(page, headgate);
  await page.goto(`${headgate.url}/settings`);
  await addLabel(page, "env", "prod");
  await button(page, "Review for the fleet").click();
  await expect(button(page, "Roll out to 2 tenants")).toBeVisible();
  await expect(page.getByRole("status")).toContainText("2 tenants: this change");
  expect((await api.get("/settings")).body.defaultLabels).toEqual({});

  await button(page, "Roll out to 2 tenants").click();
  await expect(page.getByRole("status")).toContainText("Rolled out");
  for (const { jsm } of tenants) expect((await jsm.streams.info("ORDERS")).config.metadata.env).toBe("prod");
  expect((await api.get("/settings")).body.defaultLabels).toEqual({ env: "prod" });
  await headgate.kill();
});
