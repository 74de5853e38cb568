import { quote } from "./units.ts";

const PLAIN_SUBJECT = /^(?:[\w*-]+\.){0,32}[\w*>-]+$/;

/** Why `subject` is not a valid subject filter, or undefined if it is one. */
export function subjectFault(subject: string): string | undefined {
  if (PLAIN_SUBJECT.test(subject)) return undefined;
  if (subject === "") return "A subject cannot be empty.";
  if (/[\s\p{Cc}]/u.test(subject))
    return `The subject ${quote(subject)} holds white space. List each subject on its own.`;
  const tokens = subject.split(".");
  if (tokens.includes("")) return `The subject ${quote(subject)} has an empty token. Remove the stray dot.`;
  if (tokens.slice(0, -1).includes(">")) return `In the subject ${quote(subject)}, ">" can only be the last token.`;
  return undefined;
}

export function hasWildcard(subject: string): boolean {
  return subject.split(".").some((token) => token === "*" || token === ">");
}

/** Whether some message could match both filters. */
export function subjectsOverlap(a: string, b: string): boolean {
  const left = a.split(".");
  const right = b.split(".");
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    if (left[i] === ">" || right[i] === ">") return true;
    if (left[i] !== right[i] && left[i] !== "*" && right[i] !== "*") return false;
  }
  return left.length === right.length;
}

/** Whether `filter` matches every message that `subject` matches. */
export function subjectCovers(filter: string, subject: string): boolean {
  const outer = filter.split(".");
  const inner = subject.split(".");
  for (let i = 0; i < Math.min(outer.length, inner.length); i++) {
    if (outer[i] === ">") return true;
    if (inner[i] === ">" || (outer[i] !== "*" && outer[i] !== inner[i])) return false;
  }
  return outer.length === inner.length;
}

/** The filter for the messages that match both, if there can be any. */
export function subjectsMeet(a: string, b: string): string | undefined {
  if (!subjectsOverlap(a, b)) return undefined;
  const [left, right] = [a.split("."), b.split(".")];
  const met: string[] = [];
  for (const [i, token] of left.entries()) {
    if (token === ">" || right[i] === ">") return [...met, ...(token === ">" ? right : left).slice(i)].join(".");
    met.push(token === "*" ? (right[i] ?? token) : token);
  }
  return met.join(".");
}

/** Why the server could not map `src` to `dest`, or undefined. The mapping functions themselves are left to it. */
export function transformFault(src: string, dest: string): string | undefined {
  const [from, to] = [src.split("."), dest.split(".")];
  if (to.includes("*"))
    return `The dest ${quote(dest)} cannot hold "*". Write {{wildcard(1)}} for the first "*" of src.`;
  if ((from.at(-1) === ">") !== (to.at(-1) === ">")) {
    return `Of src ${quote(src)} and dest ${quote(dest)}, both or neither must end in ">".`;
  }
  const stars = from.filter((token) => token === "*").length;
  const beyond = to.find((token) => Number(/^(?:\$|\{\{\s*[wW]ildcard\s*\(\s*)(\d+)\W*$/.exec(token)?.[1]) > stars);
  return beyond && `${beyond} in dest stands for a "*" that src ${quote(src)} does not have.`;
}

export interface Claim<T> {
  subject: string;
  owner: T;
}

interface Branch<T> {
  children?: Map<string, Branch<T>>;
  claims?: Claim<T>[];
}

/** Finds overlapping filters without comparing every pair. */
export class SubjectIndex<T> {
  readonly #root: Branch<T> = {};

  add(subject: string, owner: T): void {
    let branch = this.#root;
    for (const token of subject.split(".")) {
      branch.children ??= new Map();
      const child = branch.children.get(token) ?? {};
      branch.children.set(token, child);
      branch = child;
    }
    branch.claims ??= [];
    branch.claims.push({ subject, owner });
  }

  *overlapping(subject: string): Generator<Claim<T>> {
    const tokens = subject.split(".");
    const open: [Branch<T>, number][] = [[this.#root, 0]];
    for (let next = open.pop(); next; next = open.pop()) {
      const [branch, depth] = next;
      // Below a ">" everything overlaps; a depth of -1 stands for that.
      const token = depth < 0 ? ">" : tokens[depth];
      if (token === undefined || depth < 0) yield* branch.claims ?? [];
      if (token === undefined || !branch.children) continue;
      if (token === ">" || token === "*") {
        for (const [key, child] of branch.children) open.push([child, token === ">" || key === ">" ? -1 : depth + 1]);
        continue;
      }
      for (const key of [token, "*", ">"]) {
        const child = branch.children.get(key);
        if (child) open.push([child, key === ">" ? -1 : depth + 1]);
      }
    }
  }
}

export const coversAll = (outer: string[], inner: string[]) =>
  inner.every((subject) => outer.some((filter) => subjectCovers(filter, subject)));

export const overlapsAny = (a: string[], b: string[]) =>
  a.some((left) => b.some((right) => subjectsOverlap(left, right)));

/** The server's own subjects: whoever publishes there gives it orders, and whoever listens hears others' messages. */
export const SERVER_SUBJECTS = ["$JS.>", "$JSC.>", "$NRG.>", "$SYS.>"];
