import { readFile } from "node:fs/promises";
import { ok, uniqueSlug } from "@headgate/tests/support/headgate";
import { until } from "@headgate/tests/support/nats";
import { startOperator, type TestOperator, text } from "@headgate/tests/support/operator";
import { applyPlan, button, save, textbox } from "./support/editing.ts";
import { test as base, expect, expectAccessible, MARKUP, signIn } from "./support/fixtures.ts";

const test = base.extend<{ servers: TestOperator }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async servers({}, use) {
    const servers = await startOperator();
    await use(servers);
    await servers.close();
  },
});

async function rollOut(page) {
  await page.getByRole("button", { name: /^Roll out to/ }).click();
  await expect(page.getByRole("status").first()).toContainText(/Rolled out/);
}

test("an operator is added, its accounts are adopted, and its signing key is replaced", async ({ page, servers }) => {
  const [name, customer] = [uniqueSlug("op"), uniqueSlug()];
  const { key, creds } = await servers.addAccount(customer);
  await servers.addAccount(MARKUP);
  const { client } = await servers.logIn(creds);
  const { document } = servers;

  await page.goto("/operators");
  await button(page, "Add operator").click();
  await textbox(page, "Name").fill(name);
  await page.keyboard.press("Enter");
  await textbox(page, "Servers").fill(document.servers[0]);
  const file = {
    name: "sys.creds",
    mimeType: "text/plain",
    buffer: Buffer.from(`\uFEFF${document.systemCreds}`, "utf16le"),
  };
  await page.getByLabel("a .creds file", { exact: true }).setInputFiles(file);
  await expect(textbox(page, "System user")).toHaveValue(/BEGIN NATS USER JWT/);
  await textbox(page, "Signing key").fill(document.signingKey);
  await button(page, "Check").click();
  await expect(page.getByText("trusts the signing key")).toBeVisible();
  await button(page, "Save").click();

  await expect(page.getByRole("checkbox", { name: "SYS", exact: true })).toBeDisabled();
  await expect(page.getByRole("checkbox", { name: MARKUP })).toBeVisible();
  await page.getByRole("checkbox", { name: customer }).check();
  await expectAccessible(page);
  await button(page, "Adopt 1 account").click();
  await rollOut(page);

  await page.goto(`/operators/${name}`);
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: "Replace the signing key" }).click();
  await textbox(page, "New signing key").fill(document.systemCreds);
  await button(page, "Replace and plan").click();
  await expect(page.getByText("not an operator's seed")).toBeVisible();
  await textbox(page, "New signing key").fill(text(servers.spareSigner.getSeed()));
  await button(page, "Replace and plan").click();
  await rollOut(page);
  expect([(await servers.claims(key)).iss, client.isClosed()]).toEqual([servers.spareSigner.getPublicKey(), false]);
});

test("the guide makes an account, whose credential is downloaded, watched and revoked", async ({
  page,
  headgate,
  servers,
}) => {
  const [operator, slug] = [await servers.register(headgate.api), uniqueSlug()];
  await page.goto("/welcome");
  await textbox(page, "Name").fill(slug);
  await page.getByRole("combobox", { name: "Operator" }).selectOption(operator);
  await button(page, "Add tenant").click();
  await button(page, "Review plan").click();
  await applyPlan(page);

  await page.goto(`/tenants/${slug}`);
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await button(page, "Issue credential").click();
  await expect(page.getByRole("combobox", { name: "User" })).toHaveValue("app");
  await textbox(page, "Name").fill("billing");
  await button(page, "Issue").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(`${slug}-billing.creds`);
  await button(page, "Done").click();

  const application = await servers.logIn(await readFile(await download.path(), "utf8"));
  const row = page.getByRole("row", { name: "billing" });
  await expect(row).toContainText("1 connection");
  await expect(page.getByText("0 B of 1 GiB")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Revoke billing").click();
  await expect(page.getByRole("dialog")).toContainText("This closes 1 connection");
  await button(page, "Revoke credential").click();
  await until(() => application.client.isClosed(), "the connection to close");
  await expect(row).toContainText(/No connections.*Revoked/);

  await servers.nodes[0].kill();
  await expect(page.getByText("Its limits and use are not known")).toBeVisible();
  await expect(row).toContainText("Connections unknown");
});

test("the form lowers a limit and shares a stream, and the plan says whom that takes", async ({
  page,
  headgate,
  servers,
}) => {
  const { api, url } = headgate;
  const slug = uniqueSlug();
  const path = `/tenants/${slug}`;
  const resources = [
    { kind: "account", name: "main" },
    { kind: "user", name: "app" },
    { kind: "stream", name: "ORDERS" },
  ];
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, { operator: await servers.register(api) }));
  await ok(api.post(`${path}/apply`, { draft: { manifests: { app: { resources } } } }));
  const { creds } = await ok(api.post(`${path}/credentials`, { user: "app" }));
  for (let count = 0; count < 3; count++) await servers.logIn(creds);

  await page.goto(`${path}/manifests/app?pointer=/resources/0/config/limits/conn`);
  await textbox(page, "limits.conn").fill("1");
  await page.locator("summary", { hasText: "stream/ORDERS" }).click();
  await page.locator("summary", { hasText: "Sharing" }).click();
  await page.getByRole("group", { name: "Add to shareWith" }).getByRole("button").click();
  await textbox(page, "shareWith 1").fill("eu-*");
  await save(page);
  await button(page, "Review plan").click();
  await expect(page.getByRole("article", { name: "create share/ORDERS" })).toContainText("eu-*");
  await expect(page.locator("#hazards")).toContainText("Closes 2 connections");

  const { token } = await ok(api.post("/tokens", { name: uniqueSlug(), role: "admin", tenants: [slug] }));
  await signIn(page, { url, token });
  await page.reload();
  await expect(page.getByText("Changing account/main takes an admin for all tenants")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Apply/ })).toHaveCount(0);
});
