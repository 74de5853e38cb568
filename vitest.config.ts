import { configDefaults, defineConfig } from "vitest/config";

const FULL = "**/*.full.test.ts";
const exclude = [...configDefaults.exclude, FULL];
const withHeadgate = {
  globalSetup: "tests/support/global-setup.ts",
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    // Most of a test's time is spent waiting for a server.
    maxWorkers: 2,
    projects: [
      { test: { name: "unit", include: ["{packages,apps}/*/test/**/*.test.ts"], exclude, testTimeout: 120_000 } },
      { test: { name: "integration", include: ["tests/**/*.test.ts"], exclude, isolate: false, ...withHeadgate } },
      { test: { name: "full", include: [FULL], ...withHeadgate, testTimeout: 400_000 } },
    ],
  },
});
