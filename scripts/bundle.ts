import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin, type PluginBuild } from "esbuild";
import { MIGRATIONS_FOLDER } from "../prisma/tools/files.ts";
import { generatePrismaClient } from "../prisma/tools/generate-client.ts";
import { withFastSpreads } from "./fast-spreads.ts";

export const ROOT = join(import.meta.dirname, "..");
export const WEB = join(ROOT, "apps/web");
export const VITE = join(WEB, "node_modules/vite/bin/vite.js");

const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** Every chunk lands directly in `outdir`, where the server and PGlite look for their files. */
export function serverOptions(outdir: string): BuildOptions {
  return {
    absWorkingDir: ROOT,
    entryPoints: {
      server: "apps/api/src/index.ts",
      "yaml-worker": "apps/api/src/http/yaml-worker.ts",
      "embedded-worker": "apps/api/src/platform/embedded-worker.ts",
    },
    outdir,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: ["pg-native"],
    define: { HEADGATE_VERSION: JSON.stringify(version) },
    banner: {
      js: 'import { createRequire as __require$ } from "node:module"; const require = __require$(import.meta.url);',
    },
    logLevel: "warning",
  };
}

/** A bundle of its own, so that it starts with only what it uses. It loads `server.js` for `serve`. */
export function commandOptions(outdir: string): BuildOptions {
  return {
    ...serverOptions(outdir),
    entryPoints: { headgate: "apps/cli/src/main.ts" },
    chunkNames: "command/[name]-[hash]",
    minify: true,
    lineLimit: 200,
    plugins: [
      {
        name: "server",
        setup: (each) =>
          each.onResolve({ filter: /^@headgate\/api$/ }, () => ({ path: "./server.js", external: true })),
      },
    ],
  };
}

/** Empties `outdir`, and gives it what the server reads at run time. */
export function prepareOutput(outdir: string): void {
  generatePrismaClient();
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir, { recursive: true });
  for (const file of ["pglite.wasm", "pglite.data", "initdb.wasm"]) {
    cpSync(join(ROOT, "apps/api/node_modules/@electric-sql/pglite/dist", file), join(outdir, file));
  }
  for (const file of ["swagger-ui.css", "swagger-ui-bundle.js", "LICENSE", "NOTICE"]) {
    cpSync(join(ROOT, "apps/api/node_modules/swagger-ui-dist", file), join(outdir, "reference", file));
  }
  copyMigrations(outdir);
  writeFileSync(join(outdir, "package.json"), '{ "type": "module" }\n');
}

export function copyMigrations(outdir: string): void {
  cpSync(MIGRATIONS_FOLDER, join(outdir, "migrations"), { recursive: true });
}

/** Writes `headgate.js` and all that it needs into `outdir`, which is emptied first. */
export async function bundle(outdir: string, options: { console: boolean }): Promise<void> {
  prepareOutput(outdir);
  await Promise.all([buildServer(outdir), build(commandOptions(outdir))]);
  if (options.console) buildConsole(join(outdir, "console"));
}

/** For a benchmark's baseline: bundles the server again, with other code for some files of `apps/api/src`. */
export async function bundleServerWith(outdir: string, replaced: Record<string, string>): Promise<void> {
  const left = new Map(Object.entries(replaced).map(([file, code]) => [join(ROOT, "apps/api/src", file), code]));
  const setup = (each: PluginBuild) =>
    each.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const contents = left.get(path);
      return left.delete(path) ? { contents } : undefined;
    });
  await buildServer(outdir, [{ name: "replace", setup }]);
  if (left.size > 0) throw new Error(`The server has no ${[...left.keys()].join(", ")}.`);
}

async function buildServer(outdir: string, plugins: Plugin[] = []): Promise<void> {
  const { outputFiles } = await build({ ...serverOptions(outdir), plugins, write: false });
  for (const { path, text } of outputFiles) writeFileSync(path, withFastSpreads(text));
}

function buildConsole(outdir: string): void {
  execFileSync(process.execPath, [VITE, "build", "--outDir", outdir, "--emptyOutDir", "--logLevel", "warn"], {
    cwd: WEB,
    env: { ...process.env, NODE_ENV: "production" },
    stdio: "inherit",
  });
  for (const file of readdirSync(outdir, { recursive: true, encoding: "utf8" })) {
    if (!/\.(js|css|svg)$/.test(file)) continue;
    const path = join(outdir, file);
    const content = readFileSync(path);
    writeFileSync(`${path}.gz`, gzipSync(content));
    writeFileSync(`${path}.br`, brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  }
}
