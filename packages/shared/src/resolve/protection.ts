import type { Tenant } from "../contract/index.ts";
import { Meter, renderTemplate, type Scope } from "../expressions/index.ts";
import { backingAddressOf, type Kind, SCHEMAS } from "../kinds/index.ts";
import { BadValue, type Json, type JsonObject, own } from "../values/index.ts";
import type { Definition, Protection, ProtectRule, Resolved } from "./desired.ts";
import { scopeOf } from "./scope.ts";

type Policy = Pick<Resolved, "documents" | "defaultProtect">;

/** The rule to keep in the record: an expression takes along its `each` and the defaults that it may read. */
export function protectRule(
  written: Json | undefined,
  scope?: Scope,
  variables: JsonObject = {},
): ProtectRule | undefined {
  if (typeof written === "boolean") return { written };
  if (typeof written !== "string") return undefined;
  const readsAny = /vars(?!\.)/.test(written);
  const defaults = Object.entries(variables).filter(([name]) => readsAny || written.includes(`vars.${name}`));
  return { written, each: scope?.each, defaults: Object.fromEntries(defaults) };
}

/** A kept rule with today's variables. One that no longer evaluates protects. */
function evaluateKept(rule: ProtectRule | undefined, document: string, policy: Policy): boolean | undefined {
  if (typeof rule?.written !== "string") return rule?.written;
  try {
    const scope = scopeOf(policy.documents, document, new Meter(), rule.defaults);
    return renderTemplate(rule.written, { ...scope, each: rule.each }) !== false;
  } catch (error) {
    if (error instanceof BadValue) return true;
    throw error;
  }
}

export interface Verdict {
  rule: ProtectRule | undefined;
  value: boolean | undefined;
}

/** The first that is set decides: the override, the definition, the defaults. `from` is the address before a move. */
function decideProtection(policy: Policy, address: string, { rule, value }: Verdict, from?: string): Protection {
  const { overrides } = policy.documents.tenant;
  const at = own(overrides, address)?.protect === undefined ? (from ?? address) : address;
  const { protect: override, protectAfter } = own(overrides, at) ?? {};
  if (typeof override === "boolean")
    return { protected: override, by: "override", rule: override, address, lasting: override };

  const fallback = policy.defaultProtect;
  const holdsMessages = SCHEMAS[address.slice(0, address.indexOf("/")) as Kind].holdsMessages;
  let standing: Protection = { protected: false, by: null, rule: null, address, lasting: false };
  if (value !== undefined) {
    standing = { protected: value, by: "definition", rule: rule?.written ?? value, address, lasting: value };
    if (!value && fallback?.value && holdsMessages) standing.overrules = true;
  } else if (fallback && holdsMessages) {
    standing = { protected: fallback.value, by: fallback.by, rule: fallback.rule, address, lasting: fallback.value };
  } else if (fallback?.value) standing.shieldsMessages = true;
  if (override !== "once") return standing;
  return {
    protected: false,
    by: "override",
    rule: "once",
    address,
    lasting: protectAfter ?? standing.lasting,
    overrules: protectAfter ? undefined : standing.overrules,
  };
}

/** `after`, where each override of `once` remembers whether it took the place of `true`, so that this comes back. */
export function rememberingProtection(before: Tenant | undefined, after: Tenant): Tenant {
  const overrides = Object.entries(after.overrides).map(([address, { protectAfter, ...override }]) => {
    const was = own(before?.overrides, address);
    const returns = override.protect === "once" && (protectAfter || was?.protect === true || was?.protectAfter);
    return [address, returns ? { ...override, protectAfter: true as const } : override] as const;
  });
  return { ...after, overrides: Object.fromEntries(overrides) };
}

/** A bucket and its backing stream are one thing on the server, so either's protection holds for both. */
export function protectionOf(
  policy: Policy,
  address: string,
  main: Verdict,
  backing: Verdict,
  from?: string,
): Protection {
  const protection = decideProtection(policy, address, main, from);
  const backingAddress = backingAddressOf(address);
  if (!backingAddress) return protection;
  const withoutDefault = { documents: policy.documents };
  const stream = decideProtection(withoutDefault, backingAddress, backing, from && backingAddressOf(from));
  const lasting = protection.lasting || stream.lasting;
  return { ...(stream.protected && !protection.protected ? stream : protection), lasting };
}

/** The protection of a definition as a record keeps it, which outlives the document's. */
export function keptProtection(
  policy: Policy,
  {
    address,
    document,
    protect,
    backingProtect,
  }: Pick<Definition, "address" | "document" | "protect" | "backingProtect">,
  from?: string,
): Protection {
  const verdict = (rule: ProtectRule | undefined) => ({ rule, value: evaluateKept(rule, document, policy) });
  return protectionOf(policy, address, verdict(protect), verdict(backingProtect), from);
}
