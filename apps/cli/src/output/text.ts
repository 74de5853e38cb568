import { isObject } from "@headgate/shared/values";

/** What would move a cursor, start a line or reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A user's text on one line of a terminal. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? "\\n" : escaped(character)));
}

/** Keeps lines and tabs. JSON keeps its meaning, since the escapes are its own. */
export function safeLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (character) => (/[\n\t]/.test(character) ? character : escaped(character)));
}

/** A copy with every text made safe, so that no view has to remember to. */
export function safeData<T>(value: T): T {
  if (typeof value === "string") return safeLine(value) as T;
  if (Array.isArray(value)) return value.map(safeData) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [safeLine(key), safeData(item)])) as T;
}

/** One word of a command that the user may paste. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Breaks at spaces only, so that addresses and links stay whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

/** In UTC, to the minute. */
export function shortTime(time: string | null | undefined, otherwise = "-"): string {
  return time ? `${time.slice(0, 10)} ${time.slice(11, 16)}Z` : otherwise;
}
