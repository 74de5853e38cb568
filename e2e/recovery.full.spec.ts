import { join } from "node:path";
import {
  copyBlankDatabase,
  newSecretKey,
  ok,
  runHeadgate,
  startHeadgate,
  temporaryFolder,
} from "@headgate/tests/support/headgate";
import { bareTest, expect, expectAccessible, signIn } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";
import { addTenant } from "./support/tenant.ts";

bareTest("a restored copy takes over, and gives a deleted tenant's snapshot to another", async ({ page, nats }) => {
  const command = await builtProduct();
  process.env.HEADGATE_TEST_COMMAND ??= command;
  const env = { HEADGATE_SECRET_KEY: newSecretKey() };
  const original = await startHeadgate({ command, env });
  const gone = await addTenant(original.api, nats, "gone");
  await addTenant(original.api, nats, "heir");
  await gone.apply("resources: [{ kind: stream, name: ORDERS }]");
  await gone.publish("ORDERS", 3);
  await ok(original.api.post(`${gone.path}/apply`, { mode: "destroy", acknowledge: ["data-loss:*"] }));
  await original.stop();
  const [file, dataDir] = [join(temporaryFolder(), "headgate.backup"), temporaryFolder()];
  await runHeadgate(["backup", file, "--data-dir", original.dataDir], env);
  await copyBlankDatabase(dataDir);
  await runHeadgate(["restore-backup", file, "--data-dir", dataDir], env);
  const copy = await startHeadgate({ command, env, dataDir });
  await signIn(page, copy);

  await page.goto(copy.url + gone.path);
  await page.getByRole("button", { name: "Actions for gone" }).click();
  await page.getByRole("menuitem", { name: "Delete tenant" }).click();
  await expect(page.getByLabel("Erase its snapshots too")).not.toBeChecked();
  await page.getByLabel("Type gone to confirm").fill("gone");
  await page.keyboard.press("Enter");

  await page.getByRole("link", { name: "snapshots that have yet to expire" }).click();
  await expect(page.getByText("3 messages")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Take over…" }).click();
  await page.getByRole("button", { name: "Take over", exact: true }).click();
  await expect(page.getByText("is a copy on standby")).toBeHidden();

  await page.getByRole("button", { name: "Assign…" }).click();
  await page.getByRole("dialog").getByLabel("Tenant").first().click();
  await page.getByRole("option", { name: "heir" }).click();
  await page.getByRole("button", { name: "Assign", exact: true }).click();
  await expect(page).toHaveURL(/tenants\/heir\/snapshots/);
  await expect(page.getByText("3 messages")).toBeVisible();
  await copy.stop();
});
