// Writes the files that are made from the code. With --check, fails if they are out of date.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestJsonSchema } from "../packages/shared/src/index.ts";
import { startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { ROOT } from "./bundle.ts";
import { fieldReference } from "./field-reference.ts";

const folder = temporaryFolder();
const [document, types] = [join(folder, "openapi.json"), join(folder, "api.d.ts")];

const headgate = await startHeadgate();
const { body } = await headgate.api.get("/openapi.json").finally(headgate.stop);
writeFileSync(document, `${JSON.stringify(body, null, 2)}\n`);
const generator = join(ROOT, "packages/client/node_modules/openapi-typescript/bin/cli.js");
execFileSync(process.execPath, [generator, document, "--output", types, "--default-non-nullable=false"]);

const [fields, schema] = [join(folder, "fields.md"), join(folder, "schema.json")];
writeFileSync(fields, fieldReference());
writeFileSync(schema, `${JSON.stringify(manifestJsonSchema(), null, 2)}\n`);

for (const [fresh, path] of [
  [fields, "docs/fields.md"],
  [schema, "manifest.schema.json"],
  [document, "docs/openapi.json"],
  [types, "packages/client/src/generated.ts"],
] as const) {
  if (!process.argv.includes("--check")) copyFileSync(fresh, join(ROOT, path));
  else if (!readFileSync(fresh).equals(readFileSync(join(ROOT, path)))) {
    console.error(`${path} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  }
}
