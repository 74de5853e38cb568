import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, open, readdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { MAX_BODY_BYTES } from "@headgate/shared/contract";
import { compareText, listSome } from "@headgate/shared/values";
import { invalid, usage } from "../failure.ts";
import { warn } from "../output/print.ts";

export const STDIN = "-";
let stdinTaken = false;
let decoder: typeof import("@headgate/shared/bytes") | undefined;

export function shownName(path: string): string {
  return path === STDIN ? "<stdin>" : path;
}

function fault(path: string, detail: string) {
  return invalid([{ file: shownName(path), detail }]);
}

function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** A file's text, or stdin's for `-`, without its byte-order mark. */
export async function readText(path: string): Promise<string> {
  if (path === STDIN && stdinTaken) throw usage("Only one thing can come from stdin. Put the other in a file.");
  stdinTaken ||= path === STDIN;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BODY_BYTES) break;
    }
  } catch (error) {
    throw fault(path, `It cannot be read: ${causeOf(error)}.`);
  }
  if (size > MAX_BODY_BYTES) throw fault(path, "It is larger than the limit of 10 MiB. Split it.");
  decoder ??= await import("@headgate/shared/bytes");
  const decoded = decoder.decodeText(Buffer.concat(chunks));
  if (decoded.ok) return decoded.text;
  throw invalid([{ file: shownName(path), line: decoded.line, detail: decoded.detail }]);
}

export function isFolder(path: string): boolean {
  return path !== STDIN && existsSync(path) && statSync(path).isDirectory();
}

/** A folder has thousands of small files, for which a stream takes ten times as long. A pipe may never end. */
function chunksOf(path: string): Iterable<Buffer> | AsyncIterable<Buffer> {
  if (path === STDIN) return process.stdin;
  const stats = statSync(path);
  return stats.isFile() && stats.size <= MAX_BODY_BYTES ? [readFileSync(path)] : createReadStream(path);
}

const DOCUMENT = /\.(ya?ml|json)$/i;
/** Such as a template or a merge's leftover. */
const ALMOST_DOCUMENT = /\.((ya?ml|json)\.\w+|jsonc|json5)$/i;

/** A folder's files at any depth, in order and without the hidden ones. */
export async function everyFileIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true }).catch((error) => {
    throw fault(folder, `It cannot be read: ${causeOf(error)}.`);
  });
  const names = entries.filter((name) => !/(^|[\\/])\./.test(name));
  return names.sort(compareText).map((name) => join(folder, name));
}

/** The path itself, or a folder's YAML and JSON files. */
export async function filesAt(path: string): Promise<string[]> {
  if (!isFolder(path)) return [path];
  const files = await everyFileIn(path);
  const documents = files.filter((file) => DOCUMENT.test(file));
  if (documents.length === 0) {
    const terraform = files.some((file) => /\.tf(state)?$/.test(file));
    const advice = terraform ? " For Terraform's, run: terraform state pull | headgate import terraform -" : "";
    throw fault(path, `The folder holds no .yaml, .yml or .json file.${advice}`);
  }
  const passed = files.filter((file) => ALMOST_DOCUMENT.test(file) && !DOCUMENT.test(file));
  if (passed.length > 0) warn(`Only .yaml, .yml and .json files are read, and so not ${listSome(passed, 10)}.`);
  return documents;
}

/** Writes none of the files if one exists, unless `force` is set. */
export async function writeFiles(files: [path: string, text: string][], force = false): Promise<void> {
  for (const [path] of force ? [] : files) {
    if (await stat(path).catch(() => false)) throw fault(path, "It exists already. Add --force to overwrite it.");
  }
  for (const [path, text] of files) {
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text);
    } catch (error) {
      throw fault(path, `It cannot be written: ${causeOf(error)}.`);
    }
  }
}

/** Makes the file before it asks for the secret, which cannot be had twice. Only its owner can read it. */
export async function writeSecretFile<T>(
  path: string,
  ask: () => Promise<T>,
  textOf: (answer: T) => string,
): Promise<T> {
  if (path === "") throw usage("A path is empty. Is a shell variable unset?");
  const refuse = (error: NodeJS.ErrnoException) => {
    const exists = error.code === "EEXIST";
    throw fault(path, exists ? "It exists already. Name a new file." : `It cannot be written: ${causeOf(error)}.`);
  };
  const file = await open(path, "wx", 0o600).catch(refuse);
  try {
    const answer = await ask();
    await file.writeFile(textOf(answer)).catch(refuse);
    return answer;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}
