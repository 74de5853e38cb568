import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { until } from "../support/nats.ts";
import { freePort, query } from "../support/postgres.ts";

/** PgBouncer in session mode and otherwise as it comes, in front of one database. */
export async function startPooler(databaseUrl: string) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const program = folders.map((folder) => join(folder, "pgbouncer")).find((path) => existsSync(path));
  if (!program) throw new Error("This test needs pgbouncer on PATH. On Debian: apt-get install pgbouncer");
  const url = new URL(databaseUrl);
  const databases = `[databases]\n* = host=127.0.0.1 port=${url.port} user=postgres`;
  url.port = String(await freePort());
  const folder = mkdtempSync(join(tmpdir(), "hg-pooler-"));
  chmodSync(folder, 0o755);
  const settings = `listen_addr = 127.0.0.1\nlisten_port = ${url.port}\nunix_socket_dir =\nauth_type = any\npool_mode = session`;
  writeFileSync(join(folder, "pooler.ini"), `${databases}\n[pgbouncer]\n${settings}\n`);
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  const child = spawn(program, ["pooler.ini"], { ...user, cwd: folder, stdio: "ignore" });
  const ended = once(child, "exit");
  await until(() => query(url.href, "SELECT 1").catch(() => false), "PgBouncer");
  return {
    url: url.href,
    async stop() {
      child.kill("SIGKILL");
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}
