import { statSync } from "node:fs";
import { configDefaults, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const FULL = "**/*.full.test.ts";
const exclude = [...configDefaults.exclude, FULL];
const withHeadgate = {
  globalSetup: "tests/support/global-setup.ts",
  testTimeout: 180_000,
  hookTimeout: 180_000,
  isolate: false,
};

const SLOWEST = /(package|keeping\/crash|keeping\/servers|ledger\/ledger)\.full/;

/** Vitest starts with the longest files. But these, and a very short one that runs a table of cases, would end alone. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ project, moduleId }: TestSpecification) =>
      project.name !== "unit" && (SLOWEST.test(moduleId) || statSync(moduleId).size < 1000);
    return (await super.sort(files)).sort((a, b) => Number(isSlow(b)) - Number(isSlow(a)));
  }
}

export default defineConfig({
  test: {
    // Most of a test's time is spent waiting for a server.
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        test: {
          name: "unit",
          include: ["{packages,apps}/*/test/**/*.test.ts"],
          exclude,
          isolate: false,
          unstubEnvs: true,
          testTimeout: 120_000,
        },
      },
      { test: { name: "integration", include: ["tests/**/*.test.ts"], exclude, ...withHeadgate } },
      { test: { name: "full", include: [FULL], ...withHeadgate, testTimeout: 400_000 } },
    ],
  },
});
