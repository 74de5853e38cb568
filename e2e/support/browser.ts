import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function chromiumOnPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return ["chromium-headless-shell", "chromium", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

/** Without a graphics card, emulating one takes more of the processor than the pages do. */
export const launchOptions = { executablePath: chromiumOnPath(), args: ["--disable-gpu"] };

/** Chromium from PATH, else Playwright's own build, which is fetched once. */
export function ensureChromium(): void {
  if (chromiumOnPath() || existsSync(chromium.executablePath())) return;
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  try {
    execFileSync(process.execPath, [cli, "install", "chromium"], { stdio: "inherit" });
  } catch (cause) {
    throw new Error(
      "Chromium is not on PATH and could not be fetched. Install it, as with `apt-get install chromium`.",
      { cause },
    );
  }
}

/** For the benchmark and the screenshots, which run outside Playwright's test runner. */
export function launchChromium() {
  ensureChromium();
  return chromium.launch(launchOptions);
}
