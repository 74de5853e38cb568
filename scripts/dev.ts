// Runs the sample with the server rebuilt and restarted on each change, and the console under Vite.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { build, context } from "esbuild";
import { commandOptions, copyMigrations, prepareOutput, ROOT, serverOptions, VITE, WEB } from "./bundle.ts";

const CONSOLE_PORT = process.env.HEADGATE_DEV_PORT || "7421";
const outdir = join(ROOT, "node_modules/.cache/headgate/dev");
const env = {
  ...process.env,
  HEADGATE_DATA_DIR: process.env.HEADGATE_DATA_DIR || `${outdir}-data`,
  HEADGATE_URL: `http://127.0.0.1:${process.env.HEADGATE_PORT || 7420}`,
  HEADGATE_PUBLIC_URL: `http://127.0.0.1:${CONSOLE_PORT}`,
};
const run = (args: string[], cwd: string) => spawn(process.execPath, args, { cwd, env, stdio: ["ignore", 1, 2] });

async function stop(child: ChildProcess | undefined) {
  if (child?.kill()) await once(child, "exit");
}

let server: ChildProcess | undefined;
prepareOutput(outdir);
await build(commandOptions(outdir));
const watcher = await context({
  ...serverOptions(outdir),
  sourcemap: true,
  plugins: [
    {
      name: "restart",
      setup(build) {
        build.onEnd(async ({ errors }) => {
          if (errors.length > 0) return;
          await stop(server);
          copyMigrations(outdir);
          server = run(["--enable-source-maps", join(outdir, "headgate.js"), "serve", "--sample"], ROOT);
        });
      },
    },
  ],
});
await watcher.watch();
const vite = run([VITE, "--host", "127.0.0.1", "--port", CONSOLE_PORT, "--strictPort", "--logLevel", "warn"], WEB);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM"), once(vite, "exit")]);
await watcher.dispose();
await Promise.all([stop(server), stop(vite)]);
