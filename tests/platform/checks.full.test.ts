// Shows that the checks in CI can fail.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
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

const API_LAYERS = [
  "platform",
  "http",
  "access",
  "documents",
  "snapshots",
  "state",
  "plans",
  "runs",
  "fleet",
  "features",
];
const CONSOLE_LAYERS = ["lib", "components", "editing", "features", "app", "routes"];
const RESTRICTED = "noRestrictedImports";

/** Each layer against each other one. */
const layered = (root, layers) =>
  layers.flatMap((from, own) =>
    layers.flatMap((to, other) =>
      own === other ? [] : [[`${root}/${from}/deep`, `../../${to}/index.ts`, other > own ? RESTRICTED : undefined]],
    ),
  );

/** A folder, what a file in it imports, and the rule that refuses that. */
const IMPORTS = [
  ["packages/shared/src", "node:fs", "noNodejsModules"],
  ["packages/shared/src", "@headgate/api", "noUndeclaredDependencies"],
  ["packages/shared/src", "../../../apps/api/src/index.ts", RESTRICTED],
  ["packages/shared/src", "zod"],
  ["apps/web/src", "node:fs", "noNodejsModules"],
  ["apps/web/src", "@headgate/api", "noUndeclaredDependencies"],
  ["apps/web/src", "@headgate/client"],
  ["apps/web/src/features/plans", "../runs/run.ts", RESTRICTED],
  ["apps/cli/src/commands", "@headgate/api", RESTRICTED],
  ["apps/api/src/plans", "@headgate/client", "noUndeclaredDependencies"],
  ["apps/api/src/plans", "../../../cli/src/main.ts", RESTRICTED],
  ["apps/api/src/plans", "../platform/generated/client.ts", RESTRICTED],
  ["apps/api/src/http", "../nats/pool.ts", RESTRICTED],
  ["apps/api/src/nats", "../http/index.ts", RESTRICTED],
  ...[...API_LAYERS, "nats"].flatMap((layer) => [
    [`apps/api/src/${layer}`, "@nats-io/transport-node", layer === "nats" ? undefined : RESTRICTED],
    [`apps/api/src/${layer}`, "pg", layer === "platform" ? undefined : RESTRICTED],
  ]),
  ...layered("apps/api/src", API_LAYERS),
  ...layered("apps/api/src", API_LAYERS.with(1, "nats")),
  ...layered("apps/web/src", CONSOLE_LAYERS),
];

test("the linter refuses each import that goes the wrong way, and no other", () => {
  const folder = temporaryFolder();
  const { $schema: _, vcs: __, ...config } = JSON.parse(readFileSync(join(ROOT, "biome.json"), "utf8"));
  writeFileSync(join(folder, "biome.json"), JSON.stringify(config));
  const expected = [];
  function write(file, target, rule, what = "*") {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `export ${what} from "${target}";\n`);
    if (rule) expected.push(`${file} ${rule}`);
  }
  for (const [index, [place, target, rule]] of IMPORTS.entries()) write(`${place}/${index}.ts`, target, rule);
  for (const part of ["packages/shared", "apps/api", "apps/web", "apps/cli"]) {
    cpSync(join(ROOT, part, "package.json"), join(folder, part, "package.json"));
    write(`${part}/src/hen.ts`, "./egg.ts", "noImportCycles");
    write(`${part}/src/egg.ts`, "./hen.ts", "noImportCycles", "type { Hen }");
  }
  const args = ["lint", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/biome"), args, { cwd: folder, encoding: "utf8" });
  const found = [...stdout.matchAll(/^::error title=lint\/\w+\/(\w+),file=.*?((?:apps|packages)\/[^,]+)/gm)];
  expect(found.map(([, rule, file]) => `${file} ${rule}`).sort()).toEqual(expected.sort());
});
