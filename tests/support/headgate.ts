// Runs the real bundle as a child process. Nothing here depends on a test runner.
import { type ChildProcess, spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundle, ROOT } from "../../scripts/bundle.ts";
import { type Http, http } from "./http.ts";

export { type Answer, type Http, http, ok } from "./http.ts";

type Env = Record<string, string | undefined>;

export interface HeadgateOptions {
  /** Over a clean environment. `undefined` unsets, such as the admin token that is otherwise made up. */
  env?: Env;
  dataDir?: string;
  args?: string[];
  /** A built `headgate.js`. By default the server is bundled once, without the console. With one, it makes its own tables. */
  command?: string;
}

export interface Reachable {
  url: string;
  /** The admin token. */
  token: string;
  api: Http;
}

export interface Headgate extends Reachable {
  dataDir: string;
  pid: number;
  /** All that it has printed and logged. */
  output(): string;
  /** SIGTERM; gives the exit code. */
  stop(): Promise<number | null>;
  /** SIGKILL. */
  kill(): Promise<number | null>;
  /** Stops it if it runs, and starts it on the same data and port. */
  restart(env?: Env): Promise<void>;
}

const children = new Set<ChildProcess>();
const folders: string[] = [];
process.once("exit", cleanUp);

export function cleanUp(): void {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Removed when the run ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(process.env.HEADGATE_TEST_FOLDER ?? tmpdir(), "hg-"));
  folders.push(folder);
  return folder;
}

export function uniqueSlug(prefix = "t"): string {
  return `${prefix}-${randomBytes(4).toString("hex")}`;
}

export const newSecretKey = () => randomBytes(32).toString("base64");

let bundled: Promise<string> | undefined;

/** The path of a `headgate.js` without the console. */
export function headgateCommand(): Promise<string> {
  bundled ??= (async () => {
    if (process.env.HEADGATE_TEST_COMMAND) return process.env.HEADGATE_TEST_COMMAND;
    const folder = temporaryFolder();
    await bundle(folder, { console: false });
    return join(folder, "headgate.js");
  })();
  return bundled;
}

/** The instance that Vitest's global set-up started. Use tenants of your own in it, and leave its settings alone. */
export function sharedHeadgate(): Reachable {
  const { HEADGATE_TEST_URL: url, HEADGATE_TEST_TOKEN: token } = process.env;
  if (!url || !token) throw new Error("The shared Headgate runs only under Vitest, for files in tests/.");
  return { url, token, api: http(url, token) };
}

function launch(command: string, args: string[], env: Env) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(HEADGATE_|NODE_EXTRA_CA_CERTS)/.test(name));
  const child = spawn(process.execPath, [command, ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
      if (process.env.HEADGATE_TEST_LOG) process.stderr.write(text);
    });
  }
  children.add(child);
  const ended = once(child, "close").then(([code]) => {
    children.delete(child);
    return code as number | null;
  });
  return { child, printed, ended };
}

/** Reads the file that start-up names. */
export const generatedToken = (printed: string) =>
  readFileSync(/Admin token: +(.+)/.exec(printed)?.[1] ?? "", "utf8").trim();

/** Runs the command to its end. */
export async function runHeadgate(args: string[], env: Env = {}) {
  const { printed, ended } = launch(await headgateCommand(), args, env);
  return { code: await ended, ...printed };
}

export async function startHeadgate(options: HeadgateOptions = {}): Promise<Headgate> {
  const { args = [], dataDir = temporaryFolder(), command = await headgateCommand() } = options;
  const env: Env = {
    HEADGATE_DATA_DIR: dataDir,
    HEADGATE_PORT: "0",
    HEADGATE_ADMIN_TOKEN: `admin-${randomBytes(12).toString("hex")}`,
    HEADGATE_RATE_LIMIT: "0",
    HEADGATE_DRIFT_INTERVAL: process.env.HEADGATE_TEST_DRIFT_INTERVAL,
    ...options.env,
  };
  const folder = args.includes("--sample") ? join(dataDir, "sample") : dataDir;
  if (!env.HEADGATE_DATABASE_URL && !env.HEADGATE_DATABASE_URL_FILE)
    await (options.command ? copyBlankDatabase : copyMigratedDatabase)(folder);

  let running: ReturnType<typeof launch>;
  let earlier = "";
  const output = () => earlier + running.printed.stdout + running.printed.stderr;
  const end = (signal: NodeJS.Signals) => {
    running.child.kill(signal);
    return running.ended;
  };

  async function start() {
    running = launch(command, ["serve", ...args], env);
    const { child, printed, ended } = running;
    const url = await new Promise<string>((resolve, reject) => {
      child.stdout.on("data", () => {
        const found = /is listening on (\S+)\n[\s\S]*Data:/.exec(printed.stdout)?.[1];
        if (found) resolve(found);
      });
      ended.then((code) => reject(new Error(`Headgate ended with ${code} before it listened:\n${printed.stderr}`)));
    });
    env.HEADGATE_PORT = new URL(url).port;
    const token = env.HEADGATE_ADMIN_TOKEN ?? generatedToken(printed.stdout);
    return { url, token, api: http(url, token), pid: child.pid as number };
  }

  const headgate: Headgate = {
    ...(await start()),
    dataDir,
    output,
    stop: () => end("SIGTERM"),
    kill: () => end("SIGKILL"),
    async restart(changes) {
      await end("SIGTERM");
      earlier = output();
      Object.assign(env, changes);
      Object.assign(headgate, await start());
    },
  };
  return headgate;
}

/** Gives a data folder without a database a copy of the one that `make` puts in its argument, once for each `key`. */
async function copyDatabase(dataDir: string, key: string, make: (dataDir: string) => Promise<void>): Promise<void> {
  const target = join(dataDir, "database");
  if (existsSync(target)) return;
  const { version } = JSON.parse(
    readFileSync(join(ROOT, "tests/node_modules/@electric-sql/pglite/package.json"), "utf8"),
  );
  const kept = join(ROOT, `node_modules/.cache/headgate/pglite-${version}${key}`);
  if (!existsSync(kept)) {
    mkdirSync(dirname(kept), { recursive: true });
    const draft = mkdtempSync(`${kept}-`);
    folders.push(draft);
    await make(draft);
    if (!existsSync(kept)) renameSync(join(draft, "database"), kept);
  }
  cpSync(kept, target, { recursive: true });
}

async function runSql(dataDir: string, sql: string): Promise<void> {
  const { PGlite } = await import("@electric-sql/pglite");
  const db = await PGlite.create(join(dataDir, "database"));
  await db.exec(sql);
  await db.close();
}

/** Initialising Postgres takes seconds. */
export function copyBlankDatabase(dataDir: string): Promise<void> {
  return copyDatabase(dataDir, "", (draft) => runSql(draft, "SELECT"));
}

/** Making the tables is a third of a first start. Each copy still becomes an installation of its own. */
async function copyMigratedDatabase(dataDir: string): Promise<void> {
  const command = await headgateCommand();
  const migrations = join(dirname(command), "migrations");
  const hash = createHash("sha256").update(readFileSync(join(ROOT, "pnpm-lock.yaml")));
  for (const name of readdirSync(migrations).filter((each) => /^\d/.test(each)))
    hash.update(name).update(readFileSync(join(migrations, name, "migration.sql")));
  await copyDatabase(dataDir, `-${hash.digest("hex").slice(0, 12)}`, async (draft) => {
    await (await startHeadgate({ command, dataDir: draft })).stop();
    await runSql(draft, "DELETE FROM installation");
  });
}
