import { spawn } from "node:child_process";
import { once } from "node:events";
import { temporaryFolder } from "../../support/headgate.ts";

/** A file system of a few megabytes. It lives in a mount namespace of its own, so it needs no root and outlasts nothing. */
export async function mountSmallDisk(megabytes: number) {
  const folder = temporaryFolder();
  const script = `mount -t tmpfs -o size=${megabytes}m none "$0" && echo mounted && cat`;
  const holder = spawn("unshare", ["--map-root-user", "--mount", "sh", "-c", script, folder], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(holder, "exit").then(() => false);
  if (!(await Promise.race([once(holder.stdout, "data"), ended])))
    throw new Error("This test needs Linux with user namespaces, to mount a small disk.");
  return { path: `/proc/${holder.pid}/root${folder}`, unmount: () => holder.stdin.end() };
}
