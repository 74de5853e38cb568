import type { Warning } from "../../contract/index.ts";
import { type Config, formatValue, valueIn } from "../../fields/index.ts";
import { backingAddressOf } from "../../kinds/index.ts";
import type { Resolved } from "../../resolve/index.ts";
import { childPointer, quote } from "../../values/index.ts";
import type { Item, Pair } from "../item.ts";
import type { Analysis } from "../kind.ts";

export function checkOverrides({ input, items, everything, findings }: Analysis): void {
  for (const warning of [...idleOverrides(input.resolved, everything), ...heldByRestores(items)])
    findings.warnings.push(warning);
}

function idleOverrides({ documents, unresolved }: Resolved, everything: Pair[]): Warning[] {
  const idle = new Set(Object.keys(documents.tenant.overrides));
  if (idle.size === 0) return [];
  for (const { definition, record } of everything) {
    for (const { address, joined = [] } of record ? [definition, record.definition] : [definition]) {
      for (const known of [address, backingAddressOf(address), ...joined.map((joiner) => joiner.address)])
        idle.delete(known ?? "");
    }
  }
  return [...idle]
    .filter((address) => !unresolved.has(address))
    .map((address) => ({
      code: "override-unmatched",
      address,
      document: "tenant",
      pointer: childPointer("/overrides", address),
      detail: `The tenant overrides ${address}, which is neither defined nor managed. Correct the address, or remove the override.`,
    }));
}

/** The manifest says one thing and the server another, so every plan says why that is no change. */
function heldByRestores(items: Item[]): Warning[] {
  return items.flatMap(({ address, behaviour: { table }, desired, definition }) => {
    if (!desired?.restoredOver) return [];
    const show = (key: string, config: Config) => formatValue(table[key], valueIn(table, config, key));
    const held = Object.keys(desired.restoredOver).map(
      (key) =>
        `${key} is ${quote(show(key, definition.named))} and not ${quote(show(key, desired.restoredOver ?? {}))}`,
    );
    const detail = `Since a restore, an override keeps ${address} from following ${definition.document}: ${held.join("; ")}. That ends when the definition changes the field, or when you release it in the tenant's settings.`;
    return held.length > 0
      ? {
          code: "held-by-restore",
          address,
          document: "tenant",
          pointer: `${childPointer("/overrides", address)}/restored`,
          detail,
        }
      : [];
  });
}
