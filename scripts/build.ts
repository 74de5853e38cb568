// build [--out FOLDER] [--no-console]
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundle, ROOT } from "./bundle.ts";

const { values } = parseArgs({ options: { out: { type: "string" }, "no-console": { type: "boolean" } } });
const outdir = resolve(values.out ?? join(ROOT, "dist"));
if (values.out && existsSync(outdir) && readdirSync(outdir).length > 0 && !existsSync(join(outdir, "pglite.wasm"))) {
  console.error(`${outdir} holds something other than a build. Name an empty folder.`);
  process.exit(2);
}
await bundle(outdir, { console: !values["no-console"] });
