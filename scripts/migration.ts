// `migration NAME` writes what the schema has and the migrations lack. `migration --check` fails if there is any.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { missingSql } from "../prisma/tools/difference.ts";
import { MIGRATIONS_FOLDER, readMigrations, readSchema } from "../prisma/tools/files.ts";
import { generatePrismaClient } from "../prisma/tools/generate-client.ts";

const name = process.argv.at(-1) ?? "";
if (!/^(--check|\w[\w-]*)$/.test(name)) {
  console.error("Usage: npm run migration NAME, or npm run migration:check");
  process.exit(2);
}

const sql = await missingSql(readSchema(), readMigrations());
if (sql === null) console.log("The schema and the migrations agree.");
else if (name === "--check") {
  console.error(`The migrations lack this. Write it with: npm run migration NAME\n\n${sql}`);
  process.exitCode = 1;
} else {
  const folder = join(MIGRATIONS_FOLDER, `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), sql);
  generatePrismaClient();
  console.log(`Wrote ${folder}/migration.sql`);
}
