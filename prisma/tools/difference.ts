import { readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { SCHEMA_FOLDER, type SchemaFile } from "./files.ts";

/** The SQL that `migrations` lack to give `schema`; null if they agree. Needs no database and no native engine. */
export async function missingSql(schema: SchemaFile[], migrations: string[]): Promise<string | null> {
  const database = await PGlite.create();
  try {
    for (const migration of migrations) await database.exec(migration);
    const engine = await startEngine(schema, database);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files: schema, configDir: SCHEMA_FOLDER },
      to: { tag: "schemaDatamodel", files: schema },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await database.close();
  }
}

/** The package's own entry imports its WebAssembly in a way that Node 20 cannot. */
async function startEngine(schema: SchemaFile[], database: PGlite) {
  const wasm = new URL("../node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm", import.meta.url);
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  const datamodels = schema.map(({ path, content }): [string, string] => [path, content]);
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  return bindings.SchemaEngine.new({ datamodels }, () => {}, adapter);
}
