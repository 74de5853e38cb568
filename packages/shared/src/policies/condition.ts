import { evaluate, Meter, parseExpression, pathsIn, RULE_NAMES } from "../expressions/index.ts";
import { describe } from "../fields/index.ts";
import { BadValue, isObject, type Json, type JsonObject, stringifyJson } from "../values/index.ts";
import { type Read, readerOf, type Subject } from "./subject.ts";

export interface Outcome {
  /** Undefined if it failed. */
  value?: boolean;
  error?: string;
  steps: number;
}

/** One level for each path that is read, by its value. */
type Known = Map<unknown, Known | Outcome>;

const REMEMBERED = 2000;
const LONGEST_REMEMBERED = 1000;
const DEEPEST_READ = 3;

/** A rule's `where` or `require`. */
export class Condition {
  readonly #paths: string[][];
  readonly #readers: Read[];
  /** Cache. Key: the values that it reads. Most conditions read a field or two, in which thousands of resources agree. */
  #known: Known = new Map();
  #count = 0;

  constructor(readonly source: string) {
    const paths = pathsIn(parseExpression(source, RULE_NAMES).expr).map((path) => path.slice(0, DEEPEST_READ));
    // A path inside another comes with that one.
    const covers = (outer: string[], inner: string[]) => outer.every((key, at) => key === inner[at]);
    this.#paths = paths
      .sort((a, b) => a.length - b.length)
      .filter((path, index) => !paths.slice(0, index).some((earlier) => covers(earlier, path)));
    this.#readers = this.#paths.map(readerOf);
  }

  of(subject: Subject, tenant: JsonObject): Outcome {
    let level = this.#known;
    let key: unknown;
    for (const read of this.#readers) {
      const value = read(subject, tenant);
      const next = typeof value === "object" && value !== null ? `\0${stringifyJson(value)}` : value;
      if (typeof next === "string" && next.length > LONGEST_REMEMBERED) return this.#evaluate(subject, tenant);
      const inner = (level.get(key) as Known | undefined) ?? new Map();
      level.set(key, inner);
      [level, key] = [inner, next];
    }
    const known = level.get(key) as Outcome | undefined;
    if (known) return known;
    const outcome = this.#evaluate(subject, tenant);
    level.set(key, outcome);
    if (++this.#count % REMEMBERED === 0) this.#known = new Map();
    return outcome;
  }

  /** It is given nothing but what it reads, so that not even an error's words depend on more than the cache's key. */
  #evaluate(subject: Subject, tenant: JsonObject): Outcome {
    const roots: JsonObject = {};
    for (const [index, path] of this.#paths.entries()) setAt(roots, path, this.#readers[index]?.(subject, tenant));
    const meter = new Meter();
    const { resource = {}, tenant: facts = {} } = roots as Record<string, JsonObject>;
    try {
      const value = evaluate(this.source, { vars: {}, tenant: facts, resource, meter });
      if (typeof value !== "boolean") throw new BadValue(notTruth(value));
      return { value, steps: meter.spent };
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      return { error: error.message, steps: meter.spent };
    }
  }
}

export const NOT_TRUTH = "The expression must give true or false";
const notTruth = (value: Json) => `${NOT_TRUTH}, but gave ${describe(value)}.`;

function setAt(target: JsonObject, [key = "", ...rest]: string[], value: Json | undefined): void {
  if (rest.length === 0) {
    if (value !== undefined) target[key] = value;
    return;
  }
  const inner = Object.hasOwn(target, key) && isObject(target[key]) ? target[key] : {};
  target[key] = inner;
  setAt(inner, rest, value);
}
