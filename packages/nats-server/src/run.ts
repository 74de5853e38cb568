import { execFile } from "node:child_process";
import { promisify } from "node:util";

const TIMEOUT_MS = 180_000;

/** Runs a program without a shell, and gives what it printed. */
export async function run(program: string, args: string[], cwd?: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, timeout: TIMEOUT_MS })).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    throw new Error(code === "ENOENT" ? `${program} is not installed` : stderr?.trim().split("\n").at(-1) || message);
  }
}
