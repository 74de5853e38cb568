// Results go to stdout; errors, questions and progress go to stderr.
import { stringifyJson } from "@headgate/shared/values";
import type { Failure, Fault } from "../failure.ts";
import { globals } from "../globals.ts";
import { type Style, styleOf } from "./style.ts";
import { safeData, safeLine, safeLines } from "./text.ts";

export type View<T> = (data: T, style: Style) => string | string[];

/** With `--json`, stdout holds exactly one value, whatever happens. */
let printedJson = false;

function printJson(data: unknown): void {
  printedJson = true;
  process.stdout.write(`${safeLines(stringifyJson(data, 2))}\n`);
}

/** For people, on either stream. */
export function write<T>(stream: NodeJS.WriteStream, data: T, view: View<T>): void {
  stream.write(`${[view(safeData(data), styleOf(stream))].flat().join("\n")}\n`);
}

/** The command's result. */
export function show<T>(data: T, view: View<T>): void {
  if (globals.json) printJson(data);
  else write(process.stdout, data, view);
}

/** A result that is a file's text. A pipe gets it byte for byte. */
export function showText(data: unknown, text: string): void {
  if (globals.json) printJson(data);
  else process.stdout.write(process.stdout.isTTY ? safeLines(text) : text);
}

export function done(message: string, data: unknown): void {
  show(data, () => safeLine(message));
}

export function note(message: string): void {
  write(process.stderr, message, (text, style) => style.dim(text));
}

export function warn(message: string): void {
  write(process.stderr, message, (text, style) => `${style.yellow("warning:")} ${text}`);
}

export function report({ code, message, particulars }: Failure): void {
  const { errors = [], next = [], members } = particulars;
  write(process.stderr, { message, errors, next }, (safe, style) => [
    ...safe.errors.map((fault) => {
      const place = placeOf(fault);
      return place ? `${style.bold(`${place}:`)} ${fault.detail}` : fault.detail;
    }),
    `${style.red(style.bold("error:"))} ${safe.message}`,
    ...safe.next.map((command) => `  ${style.cyan(command)}`),
  ]);
  if (globals.json && !printedJson) printJson({ ...members, code, detail: message, errors });
}

function placeOf({ file, document, line, pointer }: Fault): string {
  const source = file ?? document;
  return source && line ? `${source}:${line}` : [source, pointer].filter(Boolean).join(" ");
}
