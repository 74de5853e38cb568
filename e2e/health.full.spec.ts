import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { scriptBytes } from "./support/script-bytes.ts";

const QUEUE = `
resources:
  - { kind: stream, name: JOBS, config: { subjects: [jobs], max_msgs: 10, discard: new } }
  - { kind: consumer, stream: JOBS, name: mailer, alerts: { lag: 5 } }
`;

test("a finding leads to what mends it, and can be silenced", async ({ page, tenant }) => {
  await tenant.apply(QUEUE);
  await tenant.publish("jobs", 10);
  await page.goto(`/tenants?q=${tenant.slug}`);
  await expect(page.getByRole("heading", { name: /needs? attention/ })).toBeVisible();
  await expect(page.getByRole("row", { name: tenant.slug })).toContainText("2 findings");

  await page.goto(`/health?q=${tenant.slug}`);
  const rows = page.getByRole("row", { name: tenant.slug });
  await expect(rows).toHaveText([/stream\/JOBS.*refuses new messages/, /JOBS\.mailer.*10 messages behind/]);
  await expectAccessible(page);
  expect(await scriptBytes(page, page.url())).toBeLessThan(250_000);
  await rows.first().getByRole("link", { name: "Purge" }).click();
  await expect(page.getByRole("dialog")).toContainText("Purge");

  await page.goto(`${tenant.path}/health`);
  await page.getByRole("button", { name: "Silence consumer-lag for consumer/JOBS.mailer" }).click();
  await page.getByLabel("Reason").fill("Backfill");
  await page.getByRole("dialog").getByRole("button", { name: "Silence" }).click();
  const silences = page.getByRole("table", { name: "Silences" });
  await expect(silences).toContainText("admin: Backfill");
  await expect(page.getByRole("table", { name: "Findings" })).toContainText("silenced");
  await silences.getByRole("button", { name: "End now" }).click();
  await expect(silences).toBeHidden();
});

test("a stream has charts, which load on demand, and its use is exported", async ({ page, tenant }) => {
  await tenant.apply(QUEUE);
  await tenant.publish("jobs", 3);
  await page.goto(`${tenant.path}/resources/stream/JOBS`);
  const library = page.waitForResponse(/\/charts-.*\.js$/);
  await page.getByRole("button", { name: "Charts" }).click();
  await library;
  await page.getByRole("button", { name: "Hour" }).click();
  await expect(page.getByRole("img", { name: /^Messages, from \d to 3$/ }).locator("canvas")).toBeVisible();
  await expect(page.getByRole("link", { name: /^Run \w+$/ })).toBeVisible();
  await expectAccessible(page);

  await page.goto(`/usage?q=${tenant.slug}`);
  await expect(page.getByRole("row", { name: tenant.slug })).toContainText("1 stream");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(new RegExp(`\r\n${tenant.slug},\\d{4}-`));
});
