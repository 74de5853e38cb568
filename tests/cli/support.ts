import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { parseJson } from "@headgate/shared";
import { headgateCommand, type Reachable, temporaryFolder } from "../support/headgate.ts";
import { until } from "../support/nats.ts";

export const ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;

export const streamsYaml = (...streams: string[]) =>
  `resources:\n${streams.map((stream) => `  - { kind: stream, name: ${stream} }\n`).join("")}`;

/** A user's shell: a folder of their own, and `headgate` on the PATH, pointed at `headgate`. */
export async function workspace({ url, token }: Pick<Reachable, "url" | "token">, variables = {}) {
  const [folder, bin] = [temporaryFolder(), temporaryFolder()];
  const script = `#!/bin/sh\nexec "${process.execPath}" "${await headgateCommand()}" "$@"\n`;
  writeFileSync(join(bin, "headgate"), script, { mode: 0o755 });
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: folder,
    TERM: "xterm",
    SHELL: "/bin/sh",
    HEADGATE_URL: url,
    HEADGATE_TOKEN: token,
    ...variables,
  };

  /** Its stdin stays open and silent, so a command that waits for input never ends. */
  function start(program: string, args: string[], more = {}) {
    const child = spawn(program, args, { cwd: folder, env: { ...env, ...more } });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
    return { child, printed, ended };
  }

  const run = (line: string, more = {}) => start("bash", ["--norc", "-euo", "pipefail", "-c", line], more).ended;

  /** The stdout of a line that must succeed. */
  async function out(line: string, more = {}) {
    const { code, stdout, stderr } = await run(line, more);
    if (code !== 0) throw new Error(`${line}\nended with ${code}:\n${stdout}\n${stderr}`);
    return stdout;
  }

  return {
    folder,
    env,
    run,
    out,
    json: async (line: string, more = {}) => parseJson(await out(`${line} --json`, more)),
    start: (line: string) => start("bash", ["--norc", "-c", `exec ${line}`]),
    read: (path: string) => readFileSync(join(folder, path), "utf8"),
    write(files: Record<string, string | Buffer>) {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
    },
    /** Runs a line on a terminal, which util-linux's `script` provides. */
    terminal(line: string, more = {}) {
      const { child, printed, ended } = start("script", ["-qec", `stty cols 100; exec ${line}`, "/dev/null"], more);
      const sees = (pattern: RegExp) =>
        until(() => pattern.test(stripVTControlCharacters(printed.stdout)), `${pattern} on the terminal`);
      return { sees, ended, type: (text: string) => child.stdin.write(text) };
    },
  };
}
