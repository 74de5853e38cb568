import { quote } from "./units.ts";

/** Why `subject` is not a valid subject filter, or undefined if it is one. */
export function subjectFault(subject: string): string | undefined {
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
