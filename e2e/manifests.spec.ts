import { ok } from "@headgate/tests/support/headgate";
import { applyPlan, button, preview, save, storedYaml, textbox } from "./support/editing.ts";
import { expect, expectAccessible, signIn, test } from "./support/fixtures.ts";

const MAIN = `# Kept as typed
description: <img src=x> & orders
variables: { regions: [eu],   version: 1.10 }
resources:
  - kind: stream
    forEach: \${vars.regions}
    name: ORDERS_\${each.key}
    config:
      max_age: 30d # a month
      max_msgs: 9223372036854775807
`;

test("the form and the YAML edit one text, beside a preview, through to the server", async ({
  page,
  tenant,
  headgate,
}) => {
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/manifests/main?pointer=/resources/0/config/max_age`);
  await expect(textbox(page, "max_age")).toBeFocused();
  await textbox(page, "max_age").fill("60x");
  await expect(textbox(page, "max_age")).toHaveAccessibleDescription(/unknown unit "x"/);
  await textbox(page, "max_age").fill("60d");
  await expect(preview(page).getByRole("article", { name: "update stream/ORDERS_eu" })).toContainText(/30d.*60d/);
  await expectAccessible(page);

  await page.getByText("YAML", { exact: true }).click();
  await textbox(page, "YAML text").getByText("max_msgs").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.type("disc");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("disc");
  await page.getByRole("option", { name: /^discard ?enum/ }).click();
  await page.keyboard.type("ne");
  await page.getByRole("option", { name: "new" }).click();
  await expect(preview(page)).toContainText("discard");
  await expectAccessible(page);

  // Going back from the plan finds the edits again.
  await button(page, "Review plan").click();
  await expect(page.getByRole("button", { name: /^Apply \d/ })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  await button(page, "Review plan").click();
  await applyPlan(page);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/main`)).toBe(
    `${MAIN.replace("30d", "60d")}      discard: new\n`,
  );
  const { config } = await tenant.request("STREAM.INFO.ORDERS_eu");
  expect(config).toMatchObject({ max_age: 60 * 86_400e9, max_msgs: 2n ** 63n - 1n, discard: "new" });
});

test("a new manifest is built in the form, with lists, selections and expressions", async ({
  page,
  tenant,
  headgate,
}) => {
  await page.goto(`${tenant.path}/manifests`);
  await button(page, "New manifest").click();
  await textbox(page, "Name").fill("fresh");
  await page.keyboard.press("Enter");
  await button(page, "Add resource").click();
  await page.getByRole("menuitem", { name: "Stream" }).click();
  await expect(textbox(page, "name")).toBeFocused();
  await page.keyboard.type("ALL");
  await page.getByRole("combobox", { name: "storage" }).selectOption("memory");
  await button(page, "Expression for storage").click();
  await page.locator("summary", { hasText: "Copies" }).click();
  await button(page, "By selection").click();
  await textbox(page, "select.name").fill("ORDERS_*");
  await save(page);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/fresh`)).toBe(`resources:
  - kind: stream
    name: ALL
    config:
      storage: \${"memory"}
      sources:
        - select:
            name: ORDERS_*
`);
});

test("someone else's save is a conflict that loses nothing, and leaving asks first", async ({
  page,
  tenant,
  headgate,
}) => {
  await tenant.save(MAIN);
  await page.goto(`${tenant.path}/manifests/main?pointer=/resources/0/config/max_age`);
  await textbox(page, "max_age").fill("9d");
  await page.getByRole("link", { name: "Connections" }).click();
  await button(page, "Keep editing").click();

  const theirs = MAIN.replace("[eu]", "[eu, us]");
  await tenant.save(theirs);
  await button(page, "Review plan").click();
  await expect(page.getByRole("region", { name: "Their version" }).getByRole("insertion")).toContainText("[eu, us]");
  await page.keyboard.press("Escape");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Your version" }).getByRole("insertion")).toContainText("9d");
  await expectAccessible(page);
  await button(page, "Combine both").click();
  await save(page);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/main`)).toBe(theirs.replace("30d", "9d"));
});

test("a manifest is deleted through a plan, or alone", async ({ page, tenant, headgate }) => {
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/manifests`);
  await expect(page.getByRole("table")).toContainText("<img src=x> & orders");
  await expectAccessible(page);
  await button(page, "Delete main").click();
  await button(page, "Review plan").click();
  await expect(page.getByRole("article", { name: "delete stream/ORDERS_eu" })).toBeVisible();
  await page.goBack();
  await button(page, "Delete main").click();
  await button(page, "Delete manifest only").click();
  await expect(page.getByText("No manifests yet")).toBeVisible();
  expect((await headgate.api.get(`${tenant.path}/manifests/main`)).status).toBe(404);
  expect(await tenant.jsm.streams.names().next()).toEqual(["ORDERS_eu"]);
});

test("a viewer reads a manifest, at the line that a link names, and can change nothing", async ({
  page,
  tenant,
  headgate,
}) => {
  await tenant.save(MAIN);
  const { token } = await ok(headgate.api.post("/tokens", { name: tenant.slug, role: "viewer" }));
  await signIn(page, { url: headgate.url, token });
  await page.goto(`${tenant.path}/manifests/main?line=9`);
  await expect(page.locator(".cm-activeLine")).toContainText("max_age");
  await page.keyboard.type("x");
  await page.getByText("Form", { exact: true }).click();
  await expect(textbox(page, "name")).toBeDisabled();
  await expect(page.getByText("Saving takes an operator")).toBeVisible();
  await expect(page.getByRole("button", { name: /Save|Discard|Review plan/ })).toHaveCount(0);
});

test("a blueprint shows who uses it, and what an edit reaches", async ({ page, tenant, headgate }) => {
  const path = `/blueprints/${tenant.slug}`;
  await page.goto("/blueprints");
  await button(page, "New blueprint").click();
  await textbox(page, "Name").fill(tenant.slug);
  await page.getByRole("radio", { name: "Key-value bucket" }).check();
  await button(page, "Continue").click();
  await save(page);

  await ok(headgate.api.patch(tenant.path, { blueprints: [tenant.slug] }));
  await page.goto(`${path}?pointer=/resources/0/config/history`);
  await expect(preview(page).getByRole("link", { name: tenant.slug })).toBeVisible();
  await textbox(page, "history").fill("9");
  await expect(preview(page).getByRole("article", { name: tenant.slug })).toContainText("kv/settings");
  await save(page);
  expect((await headgate.api.get(path)).body.resources[0].config.history).toBe(9);

  await page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link").click();
  await button(page, `Delete ${tenant.slug}`).click();
  await button(page, "Delete blueprint").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(tenant.slug);
  await expectAccessible(page);
});
