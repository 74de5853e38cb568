import { startConfigured } from "@headgate/tests/support/nats";
import { newAuthority, newOperator } from "@headgate/tests/support/nats-logins";
import { button, preview, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a stored secret shows only as set, and a change is tested before it is saved", async ({
  page,
  tenant,
  headgate,
}) => {
  await page.goto(`${tenant.path}/connections`);
  await page.getByRole("link", { name: "default" }).click();
  const password = page.getByLabel("Password", { exact: true });
  await expect(password).toHaveValue("");
  await expect(page.getByText("Set", { exact: true })).toBeVisible();

  await password.fill("wrong");
  await button(page, "Test connection").click();
  await expect(preview(page)).toContainText("The login was refused");
  await password.clear();
  await page.getByText("Domain and prefixes").click();
  await textbox(page, "Inbox prefix").fill("_INBOX_console");
  await button(page, "Test connection").click();
  await expect(preview(page).getByRole("row", { name: /Streams/ })).toContainText("0");
  await expectAccessible(page);

  await button(page, "Save").click();
  await button(page, "Test default").click();
  await expect(page.getByRole("dialog")).toContainText("Connected to NATS");
  const { body } = await headgate.api.get(`${tenant.path}/connections/default`);
  expect(body).toMatchObject({ inboxPrefix: "_INBOX_console", secrets: ["auth.password"] });
});

test("a connection is made from a nats context and a dropped file, and deleted", async ({ page, tenant, headgate }) => {
  const { servers, auth } = tenant.profile;
  await page.goto(`${tenant.path}/connections`);
  await button(page, "Add connection").click();
  await textbox(page, "Name").fill("second");
  await page.keyboard.press("Enter");

  await page.getByRole("combobox", { name: "Login" }).selectOption("creds");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["not credentials"], "user.creds"));
    return transfer;
  });
  await textbox(page, "Credentials").dispatchEvent("drop", { dataTransfer });
  await expect(textbox(page, "Credentials")).toHaveValue("not credentials");
  await button(page, "Save").click();
  await expect(textbox(page, "Credentials")).toHaveAccessibleDescription(/creds/);

  await page.getByText("Fill in from a nats context").click();
  const context = JSON.stringify({ url: servers[0], user: auth.user, password: "file:///home/me/password.txt" });
  await page
    .getByLabel("a context and its files")
    .setInputFiles([file("password.txt", auth.password), file("prod.json", context)]);
  await expect(textbox(page, "User")).toHaveValue(auth.user);
  await button(page, "Save").click();
  await expect(page.getByRole("row", { name: /second/ })).toContainText(servers[0]);
  expect((await headgate.api.post(`${tenant.path}/connections/second/check`)).body.ok).toBe(true);
  await expectAccessible(page);

  await button(page, "Delete second").click();
  await button(page, "Delete connection").click();
  await expect(page.getByRole("row", { name: /second/ })).toBeHidden();
  expect((await headgate.api.get(`${tenant.path}/connections/second`)).status).toBe(404);
});

test("a .creds file and certificates, chosen as files, reach a server that wants them all", async ({
  page,
  tenant,
  headgate,
}) => {
  const { config, creds } = await newOperator();
  const authority = newAuthority("console");
  const [own, client] = [authority.issue(), authority.issue()];
  const tls = { cert_file: own.certFile, key_file: own.keyFile, ca_file: authority.caFile, verify: true };
  const server = await startConfigured({ ...config, tls });
  try {
    await page.goto(`${tenant.path}/connections?edit=secure`);
    await textbox(page, "Servers").fill(server.url);
    await page.getByRole("combobox", { name: "Login" }).selectOption("creds");
    await page.locator("summary", { hasText: "TLS" }).click();
    await page.getByRole("switch", { name: "Require TLS" }).press("Space");
    const files = {
      "a .creds file": `\uFEFF${creds.replaceAll("\n", "\r\n")}`,
      "a CA file": authority.ca,
      "a certificate": client.cert,
      "a key file": client.key,
    };
    for (const [what, text] of Object.entries(files))
      await page.getByLabel(what, { exact: true }).setInputFiles(file("chosen", text));
    await expect(textbox(page, "Client key")).toHaveValue(client.key);
    await button(page, "Save").click();
    await expect(page.getByRole("row", { name: /secure/ })).toContainText("Credentials file · TLS");
    expect((await headgate.api.post(`${tenant.path}/connections/secure/check`)).body).toMatchObject({
      ok: true,
      tls: true,
    });
  } finally {
    await server.close();
    authority.remove();
  }
});
