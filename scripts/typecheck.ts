import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { generatePrismaClient } from "../prisma/tools/generate-client.ts";
import { ROOT } from "./bundle.ts";

generatePrismaClient();
const parts = ["packages", "apps"].flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(group, name)));
for (const part of parts.filter((path) => existsSync(join(ROOT, path, "tsconfig.json")))) {
  const { status } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", part], { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
