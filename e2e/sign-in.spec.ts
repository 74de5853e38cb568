import { startWithProvider } from "@headgate/tests/support/sso";
import { bareTest, expect, expectAccessible, test } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";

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

bareTest("single sign-on says why it refuses, and else leads to the page that was asked for", async ({ page }) => {
  const { headgate, accounts, close } = await startWithProvider("platform=admin", { command: await builtProduct() });
  accounts.set("oncall", { email: "oncall@example.com", groups: [] });
  const begin = async () => {
    await page.goto(`${headgate.url}/blueprints`);
    await page.getByRole("link", { name: /^Continue with/ }).click();
  };
  await begin();
  await page.getByPlaceholder("Enter any login").fill("oncall");
  await page.getByPlaceholder("and password").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByRole("alert")).toContainText("None of this account's groups has a role");
  await expectAccessible(page);

  accounts.set("oncall", { email: "oncall@example.com", groups: ["platform"] });
  await begin();
  await expect(page).toHaveURL(`${headgate.url}/blueprints`);
  await page.getByRole("button", { name: "Account and theme" }).click();
  await expect(page.getByText("oncall@example.com").first()).toBeVisible();
  await close();
});
