import { gzipSync } from "node:zlib";
import type { Page, Response } from "@playwright/test";

/** The gzipped size of every script that opening `path` loads, up to its first table, change or form. */
export async function scriptBytes(page: Page, path: string): Promise<number> {
  const bodies = new Map<string, Promise<Buffer>>();
  const collect = (response: Response) => response.url().endsWith(".js") && bodies.set(response.url(), response.body());
  page.on("response", collect);
  await page.goto(path);
  await page.locator("[role=table], [role=article], form").first().waitFor();
  page.off("response", collect);
  return (await Promise.all(bodies.values())).reduce((sum, body) => sum + gzipSync(body).length, 0);
}
