import { text } from "node:stream/consumers";
import { http, ok } from "@headgate/tests/support/headgate";
import { newToken, PASSWORD } from "@headgate/tests/support/people";
import { button, textbox } from "./support/editing.ts";
import { expect, expectAccessible, MARKUP, signIn, test } from "./support/fixtures.ts";

async function onlyFor(page, slug) {
  await page.getByRole("radio", { name: "Only some" }).check();
  await page.getByRole("combobox", { name: "Chosen tenants" }).fill(slug);
  await page.getByRole("option", { name: slug, exact: true }).click();
  await page.keyboard.press("Tab");
}

test("an invited user sets a password, sees only their tenant, and is removed", async ({ page, headgate, tenant }) => {
  const email = `jörg-${tenant.slug}@bücher.example`;
  await page.goto("/team");
  await button(page, "Invite user").click();
  await textbox(page, "Email").fill(email);
  await page.getByRole("radio", { name: "Operator" }).check();
  await onlyFor(page, tenant.slug);
  await expectAccessible(page);
  await button(page, "Make the link").click();
  const link = await page.getByRole("figure", { name: "Invitation link" }).innerText();

  await page.context().clearCookies();
  await page.goto(link);
  await textbox(page, "Your name").fill(MARKUP);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("table").getByRole("link")).toHaveText([tenant.slug]);
  await expect(page.getByRole("link", { name: "Team" })).toHaveCount(0);

  await button(page, "Account and theme").click();
  await page.getByRole("link", { name: "Your account" }).click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill(`${PASSWORD}, changed`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await expectAccessible(page);

  await page.context().clearCookies();
  await page.goto("/team");
  await textbox(page, "Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(`${PASSWORD}, changed`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("This page is for admins")).toBeVisible();

  await page.context().clearCookies();
  await signIn(page, headgate);
  await page.goto(`/team/sessions?q=${email}`);
  const ends = button(page, `End this session of ${email}`);
  await expect(ends).toHaveCount(2);
  await ends.first().click();
  await expect(ends).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Users" }).click();
  await expect(page.getByRole("row", { name: email })).toContainText(
    `${MARKUP}${email}Operator · ${tenant.slug}Active`,
  );
  await expectAccessible(page);
  await button(page, `Actions for ${email}`).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete user").click();
  await expect(page.getByText("No users yet")).toBeVisible();
  expect((await ok(headgate.api.get("/users"))).items).toEqual([]);
});

test("a token is shown once, holds to its scope, and is revoked", async ({ page, headgate, tenant }) => {
  await page.goto("/team/tokens");
  await button(page, "New token").click();
  await textbox(page, "Name").fill(MARKUP);
  await page.getByRole("radio", { name: "Operator" }).check();
  await page.getByRole("radio", { name: "Only some" }).check();
  await button(page, "Make the token").click();
  const tenants = page.getByLabel("Chosen tenants").first();
  await expect(tenants).toHaveAttribute("aria-invalid", "true");
  await onlyFor(page, tenant.slug);
  await expect(tenants).not.toHaveAttribute("aria-invalid", "true");
  await textbox(page, "Manifests that it may change").fill("orders-*");
  await button(page, "Make the token").click();
  const api = http(headgate.url, await page.getByRole("figure", { name: "Token" }).innerText());
  await button(page, "Done").click();
  const put = async (name) => (await api.put(`${tenant.path}/manifests/${name}`, "resources: []")).status;
  expect([await put("orders-eu"), await put("billing")]).toEqual([201, 403]);
  await expect(page.getByRole("row", { name: MARKUP })).toContainText(/Manifests: orders-\*.*Expires in 3 months/);
  await expectAccessible(page);

  await button(page, `Revoke ${MARKUP}`).click();
  await button(page, "Revoke token").click();
  await expect(page.getByRole("row", { name: MARKUP })).toHaveCount(0);
  expect(await put("orders-eu")).toBe(401);
});

test("revoking a token names those that it made, and takes them along", async ({ page, headgate }) => {
  const maker = await newToken(headgate, { role: "admin" });
  const made = await newToken(maker, { role: "viewer" });
  await page.goto("/team/tokens");
  await button(page, `Revoke ${maker.name}`).click();
  await expect(page.getByRole("dialog")).toContainText(made.name);
  await expectAccessible(page);
  await button(page, "Revoke 2 tokens").click();
  await expect(page.getByRole("row", { name: made.name })).toHaveCount(0);
  expect((await made.api.get("/session")).status).toBe(401);
});

test("the audit log is filtered, shows before and after, and is exported", async ({ page, tenant }) => {
  await tenant.save("description: first");
  await tenant.save(`description: ${MARKUP}`);
  await page.goto(`/audit?tenant=${tenant.slug}`);
  await expect(page.getByRole("table")).toContainText("connection");
  await page.getByRole("combobox", { name: "Action" }).fill("manifest");
  await page.keyboard.press("Enter");
  const entries = page.getByRole("table").getByRole("link");
  await expect(entries).toHaveText([/^manifest\./, /^manifest\./]);
  await expectAccessible(page);

  await entries.first().click();
  await expect(page.getByRole("deletion")).toContainText("description: first");
  await expect(page.getByRole("insertion")).toContainText(MARKUP);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "JSON lines" }).click(),
  ]);
  const lines = (await text(await download.createReadStream())).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).target)).toEqual(["manifest/main", "manifest/main"]);
});
