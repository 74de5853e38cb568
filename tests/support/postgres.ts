import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { newSecretKey, startHeadgate, uniqueSlug } from "./headgate.ts";

const DEBIAN = "/usr/lib/postgresql";

function findPrograms(): string {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...debian.reverse()];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (!found) throw new Error("These tests need PostgreSQL's initdb on PATH. On Debian: apt-get install postgresql");
  return found;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function query(url: string, sql: string, values: unknown[] = []) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

const urlOf = (port: number, database: string) => `postgres://postgres@127.0.0.1:${port}/${database}`;

/** An empty database, as the variables that put a Headgate on it. */
async function createDatabase(port: number) {
  const name = uniqueSlug("db").replace("-", "_");
  await query(urlOf(port, "postgres"), `CREATE DATABASE ${name}`);
  return { HEADGATE_DATABASE_URL: urlOf(port, name), HEADGATE_SECRET_KEY: newSecretKey() };
}

/** A Headgate of the test's own, on the same kind of database as the shared one. */
export async function startOwnHeadgate(env = {}) {
  const port = Number(process.env.HEADGATE_TEST_POSTGRES_PORT);
  return startHeadgate({ env: { ...(port > 0 && (await createDatabase(port))), ...env } });
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A real PostgreSQL server of the test's own, on loopback. Unless it is `durable`, it does not wait for the disk. */
export async function startPostgres({ durable = false } = {}) {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), "hg-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const as = { ...user, cwd: folder };
  const init = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(join(programs, "initdb"), init, as);
  const port = await freePort();
  let pause = async () => {};

  async function resume() {
    const settings = ["-D", folder, "-p", String(port), "-h", "127.0.0.1", "-k", "", "-c", `fsync=${durable}`];
    const server = spawn(join(programs, "postgres"), settings, { ...as, stdio: "ignore" });
    const ended = once(server, "exit");
    const halt = () => server.kill("SIGINT");
    process.once("exit", halt);
    pause = async () => {
      process.off("exit", halt);
      halt();
      await ended;
    };
    while (!(await query(urlOf(port, "postgres"), "SELECT 1").catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL ended with ${server.exitCode}.`);
      await sleep(50);
    }
  }

  await resume();
  return {
    port,
    createDatabase: () => createDatabase(port),
    /** Shuts it down, cutting every connection, and keeps its data. */
    pause: () => pause(),
    resume,
    async restart() {
      await pause();
      await resume();
    },
    /** Shuts it down for good. */
    async stop() {
      await pause();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
