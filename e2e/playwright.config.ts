import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.ts";

export default defineConfig({
  globalSetup: "./support/global-setup.ts",
  workers: 2,
  projects: [
    { name: "quick", testIgnore: "*.full.spec.ts" },
    { name: "full", testMatch: "*.full.spec.ts" },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, so that a loaded machine slows the tests down and does not fail them.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions,
  },
});
