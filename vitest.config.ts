import { statSync } from "node:fs";
import { configDefaults, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const FULL = "**/*.full.test.ts";
const exclude = [...configDefaults.exclude, FULL];
const withHeadgate = {
  globalSetup: "tests/support/global-setup.ts",
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

/** Vitest starts with the longest files. But a very short one runs a table of cases, and would end alone. */
class TablesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isTable = ({ project, moduleId }: TestSpecification) =>
      project.name !== "unit" && statSync(moduleId).size < 1000;
    return (await super.sort(files)).sort((a, b) => Number(isTable(b)) - Number(isTable(a)));
  }
}

export default defineConfig({
  test: {
    // Most of a test's time is spent waiting for a server.
    maxWorkers: 2,
    sequence: { sequencer: TablesFirst },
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
      { test: { name: "integration", include: ["tests/**/*.test.ts"], exclude, isolate: false, ...withHeadgate } },
      { test: { name: "full", include: [FULL], ...withHeadgate, testTimeout: 400_000 } },
    ],
  },
});
