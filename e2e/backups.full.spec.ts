import { ok } from "@headgate/tests/support/headgate";
import { applyPlan, button } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const RESOURCES = `resources:
  - { kind: stream, name: ORDERS }
  - { kind: consumer, stream: ORDERS, name: billing }
  - { kind: kv, name: carts }
  - { kind: stream, name: SCRATCH, backup: false }`;

test("a lost stream shows among the backups, and is recovered", async ({ page, headgate: { api }, tenant }) => {
  await tenant.apply(RESOURCES);
  await tenant.publish("ORDERS", 9);
  await ok(api.patch(tenant.path, { defaultBackup: { every: "6h" } }));
  await page.goto(`${tenant.path}/snapshots`);
  const row = (name: string) => page.getByRole("table", { name: "Backups" }).getByRole("row", { name });
  await expect(row("ORDERS")).toContainText(/Backed up.*Every 6h, keeping 7/);
  await tenant.jsm.streams.delete("ORDERS");
  await button(page, "Back up now").click();
  await expect(row("ORDERS")).toContainText(/Failed.*not on the server/);
  await expectAccessible(page);

  await page.goto("/backups");
  await expect(row(tenant.slug)).toContainText(/Failed.*2 of 3 backed up.*stream\/ORDERS/);
  await expectAccessible(page);
  await row(tenant.slug).getByRole("link").click();
  await expect(row("ORDERS")).toBeVisible();
  await button(page, "Recover…").click();
  await button(page, "Make the plan").click();
  await expect(page.getByRole("article", { name: "restore stream/ORDERS" })).toContainText(/9 messages/);
  await applyPlan(page);
  expect((await tenant.jsm.streams.info("ORDERS")).state.messages).toBe(9);
});

test("a snapshot is downloaded, and uploaded again", async ({ page, headgate: { api }, tenant }) => {
  await tenant.apply(RESOURCES);
  await tenant.publish("ORDERS", 4);
  await ok(api.post(`${tenant.path}/snapshots`, { address: "stream/ORDERS" }));
  await page.goto(`${tenant.path}/snapshots`);
  await button(page, "Actions for this snapshot of stream/ORDERS").click();
  await page.getByRole("menuitem", { name: "Download" }).click();
  const files = new Map<string, string>();
  for (const name of ["backup.json", "stream.tar.s2"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    files.set(download.suggestedFilename(), await download.path());
  }
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /^Upload/ }).click();
  for (const [name, path] of files) await page.getByLabel(name).setInputFiles(path);
  await page.getByRole("dialog").getByRole("button", { name: "Upload" }).click();
  await expect(page.getByRole("row", { name: /uploaded/ })).toContainText("4 messages");
});
