// Shows that the checks in CI can fail.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { missingSql } from "../../prisma/tools/difference.ts";
import { readMigrations, readSchema } from "../../prisma/tools/files.ts";
import { ROOT } from "../../scripts/bundle.ts";
import { temporaryFolder } from "../support/headgate.ts";

test("a model that no migration makes is found", async () => {
  const extra = { path: "extra.prisma", content: "model Extra {\n  id Int @id\n}\n" };
  expect(await missingSql([...readSchema(), extra], readMigrations())).toContain('CREATE TABLE "Extra"');
});

test.each([
  ["packages/shared/src/a.ts", "node:fs", false],
  ["packages/shared/src/a.ts", "@headgate/api", false],
  ["packages/shared/src/a.ts", "../../../apps/api/src/index.ts", false],
  ["packages/shared/src/a.ts", "zod", true],
  ["apps/web/src/a.ts", "@headgate/api", false],
  ["apps/web/src/a.ts", "@headgate/client", true],
  ["apps/cli/src/commands/plan.ts", "@headgate/api", false],
  ["apps/cli/src/commands/serve.ts", "@headgate/api", true],
  ["apps/api/src/plans/a.ts", "@headgate/client", false],
  ["apps/api/src/plans/a.ts", "@nats-io/transport-node", false],
  ["apps/api/src/nats/a.ts", "@nats-io/transport-node", true],
  ["apps/api/src/plans/a.ts", "pg", false],
  ["apps/api/src/platform/a.ts", "pg", true],
  ["apps/api/src/platform/a.ts", "../tenants/index.ts", false],
])("%s may import %s: %s", (file, target, allowed) => {
  const folder = temporaryFolder();
  const { $schema: _, vcs: __, ...config } = JSON.parse(readFileSync(join(ROOT, "biome.json"), "utf8"));
  writeFileSync(join(folder, "biome.json"), JSON.stringify(config));
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), `import { a } from "${target}";\n\nexport const b = a;\n`);
  const { status, stderr } = spawnSync(join(ROOT, "node_modules/.bin/biome"), ["lint", file], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status === 0, /noRestrictedImports|noNodejsModules/.test(stderr)]).toEqual([allowed, !allowed]);
});
