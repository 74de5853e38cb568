import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const SCHEMA_FOLDER = join(import.meta.dirname, "../schema");
export const MIGRATIONS_FOLDER = join(import.meta.dirname, "../migrations");

export interface SchemaFile {
  path: string;
  content: string;
}

export function readSchema(): SchemaFile[] {
  return readdirSync(SCHEMA_FOLDER)
    .sort()
    .map((path) => ({ path, content: readFileSync(join(SCHEMA_FOLDER, path), "utf8") }));
}

export function readMigrations(): string[] {
  return readdirSync(MIGRATIONS_FOLDER)
    .filter((name) => /^\d/.test(name))
    .sort()
    .map((name) => readFileSync(join(MIGRATIONS_FOLDER, name, "migration.sql"), "utf8"));
}
