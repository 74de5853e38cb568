// Writes the OpenAPI document and the client's types from a running server. With --check, fails if they are out of date.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { ROOT } from "./bundle.ts";

const folder = temporaryFolder();
const [document, types] = [join(folder, "openapi.json"), join(folder, "api.d.ts")];

const headgate = await startHeadgate();
const { body } = await headgate.api.get("/openapi.json").finally(headgate.stop);
writeFileSync(document, `${JSON.stringify(body, null, 2)}\n`);
const generator = join(ROOT, "packages/client/node_modules/openapi-typescript/bin/cli.js");
execFileSync(process.execPath, [generator, document, "--output", types, "--default-non-nullable=false"]);

for (const [fresh, path] of [
  [document, "docs/openapi.json"],
  [types, "packages/client/src/generated.ts"],
] as const) {
  if (!process.argv.includes("--check")) copyFileSync(fresh, join(ROOT, path));
  else if (!readFileSync(fresh).equals(readFileSync(join(ROOT, path)))) {
    console.error(`${path} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  }
}
