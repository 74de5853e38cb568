import { newToken } from "@headgate/tests/support/people";
import { applyPlan, button, storedYaml, textbox } from "./support/editing.ts";
import { expect, expectAccessible, signIn, test } from "./support/fixtures.ts";

const MAIN = `resources:
  - { kind: kv, name: flags }
  - kind: kv-entry
    bucket: flags
    name: limits
    config:
      value: { orders: 10 } # for now
`;

test("entries are made in the form, and an application's value shows only to those who may see it", async ({
  page,
  tenant,
  headgate,
}) => {
  const stored = async (key) =>
    (await tenant.jsm.streams.getMessage("KV_flags", { last_by_subj: `$KV.flags.${key}` })).string();
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/manifests/main?pointer=/resources/1/config/value`);
  await textbox(page, "value").fill("{orders: 20}");
  await button(page, "Add resource").click();
  await page.getByRole("menuitem", { name: "Key-value entry" }).click();
  await textbox(page, "name").last().fill("shop/mode");
  await textbox(page, "value").last().fill("open");
  await expectAccessible(page);
  await button(page, "Review plan").click();
  await applyPlan(page);
  expect([await stored("limits"), await stored("shop/mode")]).toEqual(['{"orders":20}', "open"]);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/main`)).toContain("# for now");

  await tenant.js.publish("$KV.flags.shop/mode", "closed by the application");
  const plan = await tenant.plan();
  await page.goto(tenant.path);
  await expect(page.getByRole("link", { name: /flags\.shop\/mode/ })).toBeVisible();
  await page.getByRole("link", { name: /flags\.shop\/mode/ }).click();
  const configuration = page.getByRole("table");
  await expect(configuration).toContainText("closed by the application");
  await page.reload();
  await expect(configuration).toContainText("drift");
  await expectAccessible(page);
  const entry = page.url();

  await page.context().clearCookies();
  await signIn(page, await newToken(headgate, { role: "viewer" }));
  await page.goto(entry);
  await expect(configuration).toContainText("(hidden)");
  await page.goto(plan);
  await expect(page.getByRole("article", { name: "update kv-entry/flags.shop/mode" })).toContainText(
    /\(hidden\).*open/,
  );
  await expect(page.getByText("closed by the application")).toHaveCount(0);
});
