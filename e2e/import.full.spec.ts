import { applyPlan, button, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("another tool's file becomes a plan that adopts, with what was left out named", async ({ page, tenant }) => {
  const { config, created } = await tenant.jsm.streams.add({ name: "ORDERS", subjects: ["orders.>"], max_msgs: 9 });
  await page.goto(`${tenant.path}/import?format=nats-cli`);
  await textbox(page, "Contents").fill("{ not JSON");
  await button(page, "Find resources").click();
  await expect(page.getByRole("alert")).toContainText("JSON");

  await textbox(page, "Contents").clear();
  // As Windows PowerShell redirects it.
  const buffer = Buffer.from(`\uFEFF${JSON.stringify({ ...config, "<b>odd</b>": 1 })}\r\n`, "utf16le");
  await page
    .getByLabel("files", { exact: true })
    .setInputFiles({ name: "orders.json", mimeType: "application/json", buffer });
  await expect(page.getByText("orders.json")).toBeVisible();
  await button(page, "Find resources").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Not carried over" })).toContainText("<b>odd</b>");
  await expectAccessible(page);

  await button(page, "Review plan").click();
  await expect(page.getByRole("article", { name: "import stream/ORDERS" })).toBeVisible();
  await applyPlan(page);
  expect(await tenant.jsm.streams.info("ORDERS")).toMatchObject({ created, config: { max_msgs: 9 } });

  await page.goto(`${tenant.path}/import`);
  await button(page, "Find resources").click();
  await expect(page.getByText("Nothing to import")).toBeVisible();
});
