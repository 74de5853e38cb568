import { readFileSync } from "node:fs";
import { startHeadgate } from "@headgate/tests/support/headgate";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect, credsAuthenticator } from "@nats-io/transport-node";
import { expect, bareTest as test } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";

test("a new user opens the sample's link, reads a diff, applies it, and finds it on the server", async ({ page }) => {
  const env = { HEADGATE_ADMIN_TOKEN: undefined };
  const sample = await startHeadgate({ command: await builtProduct(), args: ["--sample"], env });
  try {
    await expect.poll(sample.output).toMatch(/Sample login: .+\n/);
    await page.goto(/\S+#token=\S+/.exec(sample.output())[0]);
    await expect(page).toHaveURL(`${sample.url}/tenants`);
    await expect(page.getByRole("row", { name: "globex" })).toContainText("Blocked");

    await page.getByRole("link", { name: "Acme" }).click();
    await page.getByRole("button", { name: "Review the plan" }).click();
    await expect(page.getByRole("status")).toContainText("Safe to apply");
    await expect(page.getByRole("article", { name: "update stream/PAYMENTS" })).toContainText("90d becomes 180d");
    await page.getByRole("button", { name: /^Apply/ }).click();
    await expect(page.getByRole("status")).toContainText("Applied");

    const authenticator = credsAuthenticator(readFileSync(/Sample login: (.+\.creds)/.exec(sample.output())[1]));
    const client = await connect({ servers: /nats:\/\/\S+/.exec(sample.output())[0], authenticator });
    const { config, state } = await (await jetstreamManager(client)).streams
      .info("PAYMENTS")
      .finally(() => client.close());
    expect(config.max_age).toBe(180 * 86_400e9);
    expect(state.messages).toBeGreaterThan(0);

    await page.getByRole("link", { name: "View resources" }).click();
    await page.getByRole("button", { name: "Plan changes" }).click();
    await expect(page.getByRole("status")).toContainText("No changes");
  } finally {
    await sample.stop();
  }
});
