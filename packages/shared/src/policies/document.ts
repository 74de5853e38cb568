import { type Issue, type Policy, policySchema, tenantSchema } from "../contract/index.ts";
import { type Checked, checked, checkStructure, checkWith, readYaml } from "../documents/index.ts";
import { isPastStepLimit, parseExpression, pathsIn, RULE_NAMES, tenantScopeOf } from "../expressions/index.ts";
import { FIELD_TABLES } from "../kinds/index.ts";
import { BadValue, isObject, type Json, nearest, quote } from "../values/index.ts";
import { Condition, NOT_TRUTH } from "./condition.ts";
import { RESOURCE_KEYS, type Subject } from "./subject.ts";

/** A policy, with the text that it was typed as. */
export interface PolicySource {
  body: Policy;
  yaml: string | null;
}

/** By name. */
export type Policies = ReadonlyMap<string, PolicySource>;

/** Reads a policy from JSON data or from YAML text, with every fault at once. */
export function parsePolicy(input: Json): Checked<PolicySource> {
  if (typeof input !== "string") return checked({ body: input as Policy, yaml: null }, checkPolicy(input));
  const { documents, issues } = readYaml(input);
  const [document, second] = documents;
  if (second) {
    const detail = "A policy is one YAML document. Put all its rules in one list.";
    issues.push({ pointer: "", line: second.lineOf(""), detail });
  }
  if (document)
    issues.push(...checkPolicy(document.value).map((issue) => ({ ...issue, line: document.lineOf(issue.pointer) })));
  else if (issues.length === 0)
    issues.push({ pointer: "", line: 1, detail: 'The document is empty. For no rules, write "rules: []".' });
  issues.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return checked({ body: document?.value as Policy, yaml: input }, issues);
}

function checkPolicy(value: Json): Issue[] {
  const shape = checkWith(policySchema, value);
  const issues = shape.ok ? [] : shape.issues;
  const rules = isObject(value) && Array.isArray(value.rules) ? value.rules : [];
  if (issues.some(({ pointer }) => pointer === "/rules") || checkStructure(value).length > 0) return issues;
  const named = new Map<Json | undefined, number>();
  for (const [index, rule] of rules.entries()) {
    if (!isObject(rule)) continue;
    const first = named.get(rule.name);
    if (first === undefined) named.set(rule.name, index);
    else if (typeof rule.name === "string") {
      const detail = `The rule at /rules/${first} is also called ${quote(rule.name)}. Rename one.`;
      issues.push({ pointer: `/rules/${index}/name`, detail });
    }
    for (const key of ["where", "require"]) {
      const source = rule[key];
      for (const detail of typeof source === "string" ? faultsOf(source) : [])
        issues.push({ pointer: `/rules/${index}/${key}`, detail });
    }
  }
  return issues;
}

const SAMPLE: Subject = {
  address: "stream/SAMPLE",
  kind: "stream",
  serverName: "SAMPLE",
  labels: {},
  protected: false,
  config: { subjects: ["sample.>"] },
};

/** A rule that cannot be evaluated is broken for every tenant, so whatever can be found now is. */
function faultsOf(source: string): string[] {
  if (/^\s*\$\{/.test(source)) return ["A rule is plain CEL. Leave out the ${ and its }."];
  const tenant = tenantScopeOf("sample", tenantSchema.parse({}));
  try {
    const paths = pathsIn(parseExpression(source, RULE_NAMES).expr);
    const unknown = paths.flatMap((path) => unknownIn(path, Object.keys(tenant)) ?? []);
    if (unknown.length > 0) return [...new Set(unknown)];
    const { error = "" } = new Condition(source).inCel(SAMPLE, tenant);
    return isPastStepLimit(error) || error.startsWith(NOT_TRUTH) ? [error] : [];
  } catch (error) {
    if (error instanceof BadValue) return [error.message];
    throw error;
  }
}

function unknownIn([root, part, key]: string[], tenantKeys: string[]): string | undefined {
  const known = root === "tenant" ? tenantKeys : RESOURCE_KEYS;
  if (part !== undefined && !known.includes(part)) return `${root} has no ${quote(part)}. It has ${known.join(", ")}.`;
  if (part !== "config" || key === undefined) return undefined;
  const fields = Object.values(FIELD_TABLES).flatMap(Object.entries);
  if (fields.some(([name]) => name === key)) return undefined;
  const alias = fields.find(([, field]) => field.aliases?.includes(key))?.[0];
  const similar = alias ?? nearest(key, new Set(fields.map(([name]) => name)));
  return `No kind has the field ${quote(key)}. Did you mean resource.config.${similar}?`;
}
