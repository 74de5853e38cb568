import { expect, test } from "./support/fixtures.ts";

test("the API reference loads from Headgate alone, shows examples and sends a request", async ({ page, tenant }) => {
  await page.goto("/api/reference#/Tenants/patchTenant");
  const operation = page.locator("#operations-Tenants-patchTenant");
  await expect(operation).toContainText('"tier": "enterprise"');
  await operation.getByRole("button", { name: "Try it out" }).click();
  await operation.getByPlaceholder("slug").fill(tenant.slug);
  await operation.getByRole("button", { name: "Execute" }).click();
  await expect(operation.locator(".live-responses-table")).toContainText(`"slug": "${tenant.slug}"`);
});
