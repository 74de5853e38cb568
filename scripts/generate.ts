// Writes the files that are made from the code. With --check, fails if they are out of date.
// A change that would break a caller is written only with --breaking.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestJsonSchema } from "../packages/shared/src/index.ts";
import { startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { breakingChanges } from "./breaking-changes.ts";
import { ROOT } from "./bundle.ts";
import { fieldReference } from "./field-reference.ts";

const folder = temporaryFolder();
const [document, types] = [join(folder, "openapi.json"), join(folder, "api.d.ts")];

const headgate = await startHeadgate();
const { body } = await headgate.api.get("/openapi.json").finally(headgate.stop);
const breaks = breakingChanges(JSON.parse(readFileSync(join(ROOT, "docs/openapi.json"), "utf8")), body);
if (breaks.length > 0 && !process.argv.includes("--breaking")) {
  console.error(`${breaks.join("\n")}\nThis breaks callers. If that is meant, run: npm run generate -- --breaking`);
  process.exit(1);
}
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
