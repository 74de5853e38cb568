import { evaluate, Meter, parseExpression, pathsIn, RULE_NAMES } from "../expressions/index.ts";
import { describe } from "../fields/index.ts";
import { BadValue, isObject, type Json, type JsonObject } from "../values/index.ts";
import { type Shortcut, shortcutOf } from "./shortcut.ts";
import { DEEPEST_READ, type Read, readerOf, type Subject } from "./subject.ts";

export interface Outcome {
  /** Undefined if it failed. */
  value?: boolean;
  error?: string;
  steps: number;
}

/** So many of a shortcut's operations take as long as one step of CEL. */
const WORK_PER_STEP = 4;

/** A rule's `where` or `require`. */
export class Condition {
  readonly #shortcut: Shortcut;
  readonly #paths: string[][];
  readonly #readers: Read[];

  constructor(readonly source: string) {
    const { expr } = parseExpression(source, RULE_NAMES);
    this.#shortcut = shortcutOf(expr);
    const paths = pathsIn(expr).map((path) => path.slice(0, DEEPEST_READ));
    // A path inside another comes with that one.
    const covers = (outer: string[], inner: string[]) => outer.every((key, at) => key === inner[at]);
    this.#paths = paths
      .sort((a, b) => a.length - b.length)
      .filter((path, index) => !paths.slice(0, index).some((earlier) => covers(earlier, path)));
    this.#readers = this.#paths.map(readerOf);
  }

  of(subject: Subject, tenant: JsonObject): Outcome {
    const frame = { subject, tenant, locals: [], work: 0 };
    const value = this.#shortcut(frame);
    const steps = frame.work / WORK_PER_STEP;
    if (typeof value === "boolean") return { value, steps };
    const outcome = this.inCel(subject, tenant);
    return { ...outcome, steps: outcome.steps + steps };
  }

  /** CEL is given only what it reads, since filling in a whole config takes longer than most rules do. */
  inCel(subject: Subject, tenant: JsonObject): Outcome {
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
