import { ok } from "@headgate/tests/support/headgate";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { scriptBytes } from "./support/script-bytes.ts";
import { addTenant } from "./support/tenant.ts";

const ORDERS = "resources: [{ kind: stream, name: ORDERS }]";

test("the list shows each tenant at a glance, with its filters in the address", async ({
  page,
  headgate,
  nats,
  tenant,
}) => {
  await tenant.save(ORDERS);
  const refused = await addTenant(headgate.api, nats, `${tenant.slug}-refused`);
  await refused.apply(ORDERS);
  await ok(headgate.api.patch(`${refused.path}/connections/default`, { auth: { password: "wrong" } }));

  await page.goto("/");
  await page.getByRole("table").waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type(tenant.slug);
  const rows = page.getByRole("row", { name: tenant.slug });
  await expect(rows).toHaveText([/Reachable.*1 waiting/, /Unreachable.*Succeeded/]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Unreachable" }).click();
  await expect(page).toHaveURL(`/tenants?q=${tenant.slug}&show=unreachable`);
  await page.reload();
  await rows.click();
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText("Unknown");
  await expect(page.getByRole("link", { name: "Check the connection" })).toBeVisible();
});

test("the palette leads anywhere by keyboard", async ({ page, tenant }) => {
  await tenant.save(ORDERS);
  await page.goto("/no/such/page");
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  for (const [typed, path] of [
    [tenant.slug, tenant.path],
    ["orders", `${tenant.path}/resources/stream/ORDERS`],
    ["plan changes", /\/plans\/./],
  ]) {
    await page.keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("combobox", { name: /^Go to/ })).toBeFocused();
    await page.keyboard.type(typed);
    await expect(page.getByRole("option", { selected: true, name: new RegExp(typed, "i") })).toBeVisible();
    if (path === tenant.path) await expectAccessible(page);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(path);
  }
});

test("a tenant is offboarded, and only then deleted", async ({ page, headgate, tenant }) => {
  await tenant.apply(ORDERS);
  const choose = async (name) => {
    await page.goto(tenant.path);
    await page.getByRole("button", { name: `Actions for ${tenant.slug}` }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  const deleteTenant = async () => {
    await choose("Delete tenant");
    await page.getByLabel(`Type ${tenant.slug} to confirm`).fill(tenant.slug);
    await page.keyboard.press("Enter");
  };
  await deleteTenant();
  await expect(page.getByRole("alert")).toContainText(/manages/);

  await choose("Offboard");
  await page.getByRole("button", { name: "Plan offboarding" }).click();
  await expect(page.getByRole("article", { name: "forget stream/ORDERS" })).toBeVisible();
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await expect(page.getByRole("status")).toContainText("Applied");

  await deleteTenant();
  await expect(page).toHaveURL(/\/(tenants|welcome)$/);
  expect((await headgate.api.get(tenant.path)).status).toBe(404);
  expect(await tenant.jsm.streams.names().next()).toEqual(["ORDERS"]);
});

test("a first load takes under 250 kB of compressed script, also at a tenant or a plan", async ({ page, tenant }) => {
  await tenant.save(ORDERS);
  for (const path of ["/tenants", tenant.path, await tenant.plan()]) {
    const bytes = await scriptBytes(page, path);
    expect(bytes, path).toBeGreaterThan(50_000);
    expect(bytes, path).toBeLessThan(250_000);
  }
});
