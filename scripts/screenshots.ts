// Remakes docs/images. With --all, writes every page in both themes and at both widths to a temporary folder instead;
// names after it choose some of the pages.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "../e2e/support/browser.ts";
import { builtProduct } from "../e2e/support/product.ts";
import { startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { startOperator } from "../tests/support/operator.ts";
import { ROOT } from "./bundle.ts";
import { stageAccounts } from "./screenshot-accounts.ts";
import { stageScene } from "./screenshot-scene.ts";

const IN_THE_DOCS = ["plan", "tenants", "resources", "resource", "graph", "fleet-plan", "rollout", "tenant-account"];

const { values, positionals } = parseArgs({ options: { all: { type: "boolean" } }, allowPositionals: true });
const folder = values.all ? mkdtempSync(join(tmpdir(), "headgate-screenshots-")) : join(ROOT, "docs/images");

const headgate = await startHeadgate({ command: await builtProduct() });
const nats = await startNats();
const operator = await startOperator();
const browser = await launchChromium();
try {
  const paths: Record<string, string> = {
    ...(await stageScene(headgate.api, nats)),
    ...(await stageAccounts(headgate.api, operator)),
  };
  const page = await browser.newPage({
    baseURL: headgate.url,
    reducedMotion: "reduce",
    deviceScaleFactor: values.all ? 1 : 1.5,
  });
  page.on("pageerror", (error) => console.error(page.url(), error));
  await page.request.post("/api/v1/session", { data: { token: headgate.token } });

  async function shoot(name: string, width: number, colorScheme: "light" | "dark") {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    // A window as tall as the page, so that what sticks to its bottom covers nothing.
    await page.setViewportSize({ width, height: 500 });
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    await page.setViewportSize({ width, height: Math.min(height, 2400) });
    await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
  }

  for (const name of positionals.length > 0 ? positionals : values.all ? Object.keys(paths) : IN_THE_DOCS) {
    if (!paths[name]) throw new Error(`There is no page "${name}". The pages are: ${Object.keys(paths).join(", ")}.`);
    await page.goto(paths[name]);
    await page.locator("h1").waitFor();
    await page.waitForLoadState("networkidle", { timeout: 2000 }).catch(() => "A live run's events never go quiet.");
    await page.locator("[aria-label=Loading], :text-is('Checking')").first().waitFor({ state: "detached" });
    if (!values.all) await shoot(name, 1200, "light");
    for (const theme of values.all ? (["light", "dark"] as const) : []) {
      for (const width of [1280, 390]) await shoot(`${name}-${theme}-${width}`, width, theme);
    }
  }
  console.log(`The screenshots are in ${folder}`);
} finally {
  await Promise.all([browser.close(), headgate.stop(), nats.close(), operator.close()]);
}
