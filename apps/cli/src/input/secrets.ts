import { usage } from "../failure.ts";
import { variable } from "../globals.ts";
import { readText, STDIN } from "./files.ts";

/** The secret behind `--FLAG-file` or `--FLAG-env`. No error repeats their argument, which may be the secret itself. */
export async function readSecret(flag: string, path?: string, name?: string): Promise<string | undefined> {
  if (path !== undefined && name !== undefined) throw usage(`Give --${flag}-file or --${flag}-env, not both.`);
  if (name !== undefined) {
    const value = variable(name);
    if (value === undefined) throw usage(`The variable that --${flag}-env names is not set, or is empty.`);
    return value;
  }
  if (path === undefined) return undefined;
  if (path === STDIN && process.stdin.isTTY)
    throw usage(`Pipe the secret into --${flag}-file -, so that it is not shown.`);
  const text = await readText(path).catch((error) => {
    throw usage(`The file for --${flag}-file: ${error.particulars?.errors?.[0]?.detail ?? error.message}`);
  });
  return text.replace(/[\r\n]+$/, "");
}
