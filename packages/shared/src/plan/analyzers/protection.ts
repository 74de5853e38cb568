import {
  keptProtection,
  type LocalName,
  localKey,
  type Protection,
  placeKey,
  type Resolved,
} from "../../resolve/index.ts";
import { append } from "../../values/index.ts";
import { type Account, deletes, type Findings, hasParent, type Item, migrates, type Pair, type Risk } from "../item.ts";
import type { Analysis } from "../kind.ts";

/** Blocks every loss that touches something protected, and flags protection that ends. */
export function enforceProtection({ changed, everything, input: { resolved }, findings }: Analysis): void {
  const protectionAt = protectionsOf(changed, everything, resolved);
  for (const item of changed) {
    const losses = findings.lossesOf(item);
    // A parent's protection is for its messages. What belongs to it has its own.
    const isGuarded = ({ affects }: Risk) => hasParent(item) || affects?.some((what) => what !== "position");
    if (item.protection.protected && losses.some(isGuarded)) {
      findings.block(item, "protected", explain(item.protection, item, verbFor(item)));
    } else {
      const refused = new Set<string>();
      const check = (shield: Protection | undefined, verb: string) => {
        if (shield?.rule === "once") append(findings.freedBy, item, shield.address);
        if (shield?.protected) refused.add(explain(shield, item, verb));
      };
      for (const { victim, dependents = [] } of losses) {
        for (const dependent of dependents) {
          const shield = item.found && protectionAt(item.found.account, dependent);
          check(shield, `this change to ${item.address} would lose its position`);
        }
        if (!victim) continue;
        const shield = protectionAt(victim.account, { stream: victim.stream });
        check(shield, `this change to ${item.address} would discard its messages`);
        if (!shield && item.protection.shieldsMessages && resolved.defaultProtect) {
          const { by, rule } = resolved.defaultProtect;
          check(
            { ...item.protection, protected: true, by, rule },
            `this change would discard messages of ${victim.stream}`,
          );
        }
      }
      for (const detail of refused) findings.block(item, "protected", detail);
    }
    guardJoined(item, resolved, findings);
    flagUnprotect(item, findings);
  }
}

/** Looks up the protection of an object on a server. Undefined if the tenant neither defines nor manages it. */
function protectionsOf(changed: Item[], everything: Pair[], resolved: Resolved) {
  let planning: Map<string, Item> | undefined;
  let pairs: Map<string, Pair[]> | undefined;
  return (account: Account, name: LocalName): Protection | undefined => {
    const { stream } = name;
    if (!pairs) {
      pairs = new Map();
      for (const pair of everything) {
        const { definition } = pair.record ?? pair;
        append(pairs, localKey(definition), pair);
      }
    }
    const created = account.streams.get(stream)?.created;
    const named = pairs.get(localKey(name)) ?? [];
    const places = (pairs.get(localKey({ stream })) ?? [])
      .filter(({ record }) => created && record?.created === created)
      .map(({ record, definition }) => placeKey((record?.definition ?? definition).place));
    const pair = named.find(({ record, definition }) =>
      [definition, record?.definition ?? definition].some(({ place }) =>
        [placeKey(account.place), ...places].includes(placeKey(place)),
      ),
    );
    if (!pair) return undefined;
    planning ??= new Map(changed.map((item) => [item.address, item]));
    const planned = planning.get(pair.address);
    if (planned) return planned.protection;
    // An edit that this plan does not ship lifts nothing, and one that adds protection already counts.
    const kept = pair.record && keptProtection(resolved, pair.record.definition);
    return kept?.protected ? kept : (pair.desired?.protection ?? kept);
  };
}

function verbFor(item: Item): string {
  const { action } = item;
  if (migrates(item)) return "this plan would not carry all its messages over";
  return action === "delete"
    ? "this plan would delete it"
    : action === "replace"
      ? "this plan would recreate it"
      : "this change would discard messages";
}

const SOURCE_OF_RULE = {
  override: "the tenant's override",
  definition: "its definition",
  tenant: "the tenant's defaultProtect",
  settings: "the settings' defaultProtect",
};

export const sourceOfProtection = ({ by, rule }: Protection) =>
  `${SOURCE_OF_RULE[by ?? "definition"]}${typeof rule === "string" ? ` (${rule})` : ""}`;

function explain(protection: Protection, item: Item, verb: string): string {
  const { address, by } = protection;
  const outlived = !item.desired && by === "definition" && address === item.address ? ", as it was last applied" : "";
  const keep = item.action === "delete" ? "Put the definition back" : "Undo the change";
  return `${address} is protected by ${sourceOfProtection(protection)}${outlived}, and ${verb}. ${keep}, or have an admin set the tenant's overrides["${address}"].protect to "once" or false.`;
}

/** A resource that joins another's definition has its own protection against being taken out. */
function guardJoined(item: Item, resolved: Resolved, findings: Findings): void {
  if (item.action === "forget") return;
  const staying = new Map(item.desired?.definition.joined?.map((joiner) => [joiner.address, joiner]));
  for (const joiner of item.record?.definition.joined ?? []) {
    const now = staying.get(joiner.address);
    const protection = keptProtection(resolved, now ?? joiner);
    if (protection.protected && (!now || deletes(item))) {
      findings.block(item, "protected", explain(protection, item, `this plan would take it out of ${item.address}`), {
        address: joiner.address,
      });
    } else if (joiner.protect?.written === true && !protection.protected && now?.protect?.written !== true) {
      findings.risk(item, { code: "unprotect", detail: `${joiner.address} was protected, and no longer is.` });
    }
  }
}

function flagUnprotect(item: Item, findings: Findings): void {
  const { record, protection, action, pulledIn } = item;
  if (pulledIn) return;
  const ends = action === "forget" || (action === "delete" ? !protection.protected : !protection.lasting);
  if (record?.protected && ends) {
    const by = protection.by ? `by ${SOURCE_OF_RULE[protection.by]} it` : "it";
    const since =
      protection.rule === "once" && action !== "delete"
        ? "no rule will protect it after this run"
        : `${by} no longer is`;
    const detail =
      action === "forget"
        ? "It is protected. Once Headgate forgets it, nothing here guards it."
        : `It was protected at the last apply, and ${since}.`;
    findings.risk(item, { code: "unprotect", detail });
  } else if (
    item.desired &&
    protection.overrules &&
    !record?.overrules &&
    record?.definition.protect?.written !== item.definition.protect?.written
  ) {
    findings.risk(item, {
      code: "unprotect",
      detail: "Its definition turns off the protection that it would have by default.",
    });
  }
}
