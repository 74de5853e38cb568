import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { readSchema, SCHEMA_FOLDER } from "./files.ts";

const STAMP = join(import.meta.dirname, "../../apps/api/src/platform/generated/schema.sha256");

/** Writes the Prisma client, unless it is already there for this schema. */
export function generatePrismaClient(): void {
  const command = createRequire(import.meta.url).resolve("prisma/build/index.js");
  const digest = createHash("sha256")
    .update(JSON.stringify([command, readSchema()]))
    .digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;
  execFileSync(process.execPath, [command, "generate", "--no-hints", "--schema", SCHEMA_FOLDER], {
    cwd: join(SCHEMA_FOLDER, ".."),
    // `generate` never runs the native schema engine, but downloads it unless told of one.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  writeFileSync(STAMP, digest);
}
