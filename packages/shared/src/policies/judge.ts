import { STEPS_PER_TENANT } from "../expressions/index.ts";
import { SCHEMAS } from "../kinds/index.ts";
import { formatCount, type JsonObject, matchesGlob, quote } from "../values/index.ts";
import { Condition, type Outcome } from "./condition.ts";
import type { Policies, PolicySource } from "./document.ts";
import type { Subject } from "./subject.ts";

export interface HouseRule {
  policy: string;
  name: string;
  enforce: "block" | "warn";
  message: string;
  where?: Condition;
  require: Condition;
  /** Globs over a slug and over an address. */
  except: [tenant: string, address: string][];
}

export interface Broken {
  rule: HouseRule;
  /** The rule's message, and why it failed to evaluate if it did. */
  detail: string;
}

/** Cache. Key: the policy's object, which all tenants share. */
const compiled = new WeakMap<PolicySource, HouseRule[]>();

export function rulesIn(policies: Policies): HouseRule[] {
  return [...policies].flatMap(([policy, source]) => {
    const rules = compiled.get(source) ?? compileRules(policy, source);
    compiled.set(source, rules);
    return rules;
  });
}

function compileRules(policy: string, { body }: PolicySource): HouseRule[] {
  return body.rules.map(({ name, where, require, message, enforce = "block", except = [] }) => ({
    policy,
    name,
    enforce,
    message: message?.trim() || `It requires: ${String(require).trim()}`,
    where: where === undefined ? undefined : new Condition(String(where)),
    require: new Condition(String(require)),
    except: except.map((glob) => [glob.slice(0, glob.indexOf(":")), glob.slice(glob.indexOf(":") + 1)]),
  }));
}

/** What an evaluation may take for free, so that plain rules never use up a large tenant's steps. */
const FREE_STEPS = 30;
const SPENT: Outcome = {
  error: `The tenant's rules together take more than the limit of ${formatCount(STEPS_PER_TENANT)} steps.`,
  steps: 0,
};

/** Holds one tenant's resources against rules, within one bound on cost. */
export class Judge {
  readonly #excepted: Map<HouseRule, string[]>;
  #steps = 0;

  /** `tenant` is what `tenantScopeOf` gives. */
  constructor(
    private readonly rules: HouseRule[],
    private readonly tenant: JsonObject,
  ) {
    const slug = String(tenant.slug);
    const own = ({ except }: HouseRule) =>
      except.flatMap(([glob, address]) => (matchesGlob(glob, slug) ? address : []));
    this.#excepted = new Map(rules.filter(({ except }) => except.length > 0).map((rule) => [rule, own(rule)]));
  }

  /** From here on every rule fails to evaluate. */
  get isSpent(): boolean {
    return this.#steps > STEPS_PER_TENANT;
  }

  brokenBy(subject: Subject): Broken[] {
    const broken: Broken[] = [];
    // Nobody writes such a resource, so nobody could correct it.
    if (SCHEMAS[subject.kind].isDerived) return broken;
    for (const rule of this.rules) {
      const detail = this.breach(rule, subject);
      if (detail) broken.push({ rule, detail });
    }
    return broken;
  }

  /** Undefined if the subject keeps the rule. One that fails to evaluate is broken. */
  breach(rule: HouseRule, subject: Subject): string | undefined {
    if (this.#excepted.get(rule)?.some((glob) => matchesGlob(glob, subject.address))) return undefined;
    const applies = rule.where && this.#outcome(rule.where, subject);
    if (applies?.value === false) return undefined;
    const { value, error } = applies?.error ? applies : this.#outcome(rule.require, subject);
    if (value) return undefined;
    if (!error) return rule.message;
    const part = applies?.error ? "where" : "require";
    return `${rule.message.replace(/(?<![.!?])$/, ".")} The rule's ${part} could not be evaluated: ${error}`;
  }

  #outcome(condition: Condition, subject: Subject): Outcome {
    if (this.isSpent) return SPENT;
    const outcome = condition.of(subject, this.tenant);
    this.#steps += Math.max(0, outcome.steps - FREE_STEPS);
    return outcome;
  }
}

/** A blocker's or a warning's words and keys. `already` is for a breach that was there before the plan. */
export function noticeOf(address: string, { rule, detail }: Broken, already = false) {
  const verb = already ? "already breaks" : "would break";
  return {
    code: "policy" as const,
    address,
    policy: rule.policy,
    rule: rule.name,
    detail: `${address} ${verb} the rule ${quote(rule.name)} of policy/${rule.policy}. ${detail}`,
  };
}
