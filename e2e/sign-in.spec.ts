import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("a pasted token signs in and leads back to the page that was asked for", async ({ page, headgate, tenant }) => {
  await page.context().clearCookies();
  await page.goto(`${tenant.path}/runs`);
  await page.getByLabel("Token", { exact: true }).fill("not-the-token");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/token/i);
  await expectAccessible(page);

  await page.getByLabel("Token", { exact: true }).fill(` ${headgate.token} `);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${tenant.path}/runs`);

  await page.getByRole("button", { name: "Account and theme" }).click();
  await page.getByRole("button", { name: "Dark theme" }).click();
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  expect((await page.request.get("/api/v1/tenants")).status()).toBe(401);
});

test("the link signs in, keeps its token out of the history, and leads to no other site", async ({
  page,
  headgate,
  nats,
  tenant,
}) => {
  await page.context().clearCookies();
  await page.goto(`/sign-in?next=//127.0.0.1:${nats.port}#token=${headgate.token}`);
  await expect(page).toHaveURL("/tenants");
  await expect(page.getByRole("link", { name: tenant.slug })).toBeVisible();
  await page.goBack();
  expect(page.url()).not.toContain(headgate.token);
});
