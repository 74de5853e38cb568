import { BadValue, formatCount, type Json } from "../values/index.ts";

/** A step is one turn of a loop, or one item or 16 characters handed to a function. */
const STEPS_PER_EXPRESSION = 100_000;
export const STEPS_PER_TENANT = 3_000_000;
export const CHARACTERS_PER_STEP = 16;
/** What the tenant pays besides, in steps that would take as long. */
export const OVERHEAD = { evaluation: 10, turn: 3, instance: 15 };

/** Made once, since every expression that is left then throws it. */
const EXHAUSTED = new BadValue(
  `The tenant's expressions and loops together take more than the limit of ${formatCount(STEPS_PER_TENANT)} steps. Simplify what is under a forEach.`,
);

/** Whether a blocker is one of the meter's. They have the code of every other faulty expression, so the words decide. */
export const isPastStepLimit = (detail: string) => /more than the limit of [\d,]+ steps\./.test(detail);

/** Bounds the work of one expression, and of all the expressions that share the meter. */
export class Meter {
  #expression = 0;
  #total = 0;

  /** Whoever found it so has reported that, and nothing more is worth computing. */
  get isSpent(): boolean {
    return this.#total > STEPS_PER_TENANT;
  }

  get spent(): number {
    return this.#total;
  }

  startExpression(): void {
    this.#expression = 0;
    this.spend(0);
  }

  spend(steps: number): void {
    this.#expression += steps;
    if (this.#expression > STEPS_PER_EXPRESSION) {
      throw new BadValue(
        `The expression takes more than the limit of ${formatCount(STEPS_PER_EXPRESSION)} steps. Use fewer nested loops, or shorter lists.`,
      );
    }
    this.spendOnTenant(steps);
  }

  /** For work that is no one expression's. */
  spendOnTenant(steps: number): void {
    this.#total += steps;
    if (this.#total > STEPS_PER_TENANT) throw EXHAUSTED;
  }
}

/** The steps that it takes to look at all of what a `forEach` repeats. */
export function weighWritten(value: Json | undefined): number {
  if (typeof value === "string") return 1 + Math.floor(value.length / CHARACTERS_PER_STEP);
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((sum, item) => sum + weighWritten(item), 1);
}
