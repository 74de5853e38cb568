import { equal } from "../../values/index.ts";
import type { Item } from "../item.ts";
import type { Step } from "./step.ts";
import { seenOf } from "./steps.ts";

/**
 * A definition can change without any effect, as when it comes to name a value that the server has already. The plan
 * shows nothing, but the record must learn it: later plans tell drift, defaults and protection from what it holds.
 */
export function refreshSteps(items: Item[]): Step[] {
  return items.flatMap(({ action, address, definition, found, guest, paths, record }): Step[] => {
    if (action !== "none" || guest || paths || !found || !record) return [];
    // A create that got no answer may have worked after all.
    if (record.created !== null && equal(definition, record.definition)) return [];
    const intent = { definition, protected: record.protected, overrules: record.overrules };
    const { kind } = definition;
    const seen = { seen: seenOf(found), version: found.account.server.version };
    return [{ address, action: "update", kind, changes: [], writes: [], needs: [], record: intent, ...seen }];
  });
}
