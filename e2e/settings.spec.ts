import { ok } from "@headgate/tests/support/headgate";
import { applyPlan, button, preview, save, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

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
