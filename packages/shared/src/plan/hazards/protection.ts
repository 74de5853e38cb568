import { keptProtection, type Protection, placeKey, type Resolved } from "../../resolve/index.ts";
import { append } from "../future.ts";
import {
  type Account,
  deletes,
  type Findings,
  type Item,
  isConsumer,
  migrates,
  type Pair,
  type Risk,
} from "../item.ts";

/** Blocks every loss that touches something protected, and flags protection that ends. */
export function enforceProtection(changed: Item[], everything: Pair[], resolved: Resolved, findings: Findings): void {
  const protectionAt = protectionsOf(changed, everything, resolved);
  for (const item of changed) {
    const losses = (findings.risks.get(item) ?? []).filter(({ code }) => code === "data-loss");
    // A stream's protection is for its messages. Each consumer has its own, for its position.
    const isGuarded = ({ affects }: Risk) => isConsumer(item) || affects?.some((what) => what !== "position");
    if (item.protection.protected && losses.some(isGuarded)) {
      findings.block(item, "protected", explain(item.protection, item, verbFor(item)));
    } else {
      const refused = new Set<string>();
      const check = (shield: Protection | undefined, verb: string) => {
        if (shield?.rule === "once") append(findings.freedBy, item, shield.address);
        if (shield?.protected) refused.add(explain(shield, item, verb));
      };
      for (const { victim, consumers = [] } of losses) {
        for (const consumer of consumers) {
          const shield = item.found && protectionAt(item.found.account, item.found.stream, consumer);
          check(shield, `this change to ${item.address} would lose its position`);
        }
        if (!victim) continue;
        const shield = protectionAt(victim.account, victim.stream);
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
    guardSources(item, resolved, findings);
    flagUnprotect(item, findings);
  }
}

/** Looks up the protection of an object on a server. Undefined if the tenant neither defines nor manages it. */
function protectionsOf(changed: Item[], everything: Pair[], resolved: Resolved) {
  let planning: Map<string, Item> | undefined;
  let pairs: Map<string, Pair[]> | undefined;
  return (account: Account, stream: string, consumer = ""): Protection | undefined => {
    if (!pairs) {
      pairs = new Map();
      for (const pair of everything) {
        const { definition } = pair.record ?? pair;
        append(pairs, `${definition.stream} ${definition.consumer ?? ""}`, pair);
      }
    }
    const created = account.streams.get(stream)?.created;
    const named = pairs.get(`${stream} ${consumer}`) ?? [];
    const places = (pairs.get(`${stream} `) ?? [])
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

function explain({ address, by, rule }: Protection, item: Item, verb: string): string {
  const expression = typeof rule === "string" ? ` (${rule})` : "";
  const outlived = !item.desired && by === "definition" && address === item.address ? ", as it was last applied" : "";
  const keep = item.action === "delete" ? "Put the definition back" : "Undo the change";
  return `${address} is protected by ${SOURCE_OF_RULE[by ?? "definition"]}${expression}${outlived}, and ${verb}. ${keep}, or have an admin set the tenant's overrides["${address}"].protect to "once" or false.`;
}

/** A `source` resource's protection keeps its entry in the stream. */
function guardSources(item: Item, resolved: Resolved, findings: Findings): void {
  if (item.action === "forget") return;
  const staying = new Map(item.desired?.definition.joined?.map((source) => [source.address, source]));
  for (const source of item.record?.definition.joined ?? []) {
    const now = staying.get(source.address);
    const protection = keptProtection(resolved, now ?? source);
    if (protection.protected && (!now || deletes(item))) {
      findings.block(item, "protected", explain(protection, item, `this plan would take it out of ${item.address}`), {
        address: source.address,
      });
    } else if (source.protect?.written === true && !protection.protected && now?.protect?.written !== true) {
      findings.risk(item, { code: "unprotect", detail: `${source.address} was protected, and no longer is.` });
    }
  }
}

function flagUnprotect(item: Item, findings: Findings): void {
  const { record, protection, action, guest } = item;
  if (guest) return;
  const ends = action === "forget" || (action === "delete" ? !protection.protected : !protection.lasting);
  if (record?.protected && ends) {
    const detail =
      action === "forget"
        ? "It is protected. Once Headgate forgets it, nothing here guards it."
        : `It was protected at the last apply, and ${protection.by ? `by ${SOURCE_OF_RULE[protection.by]} it` : "it"} no longer is.`;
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
