import { type Analysis, deletes, describeOwner, metadataOf, OWNER_KEY } from "../../plan/index.ts";
import { describePlace, ownNameOf } from "../../resolve/index.ts";
import { quote } from "../../values/index.ts";
import type { Affects } from "../stream/hazards/loss.ts";
import { goesWithBucket, isEntry } from "./entry.ts";

export function assessEntries({ changed, findings, input }: Analysis): void {
  for (const item of changed.filter(isEntry)) {
    const { action, found } = item;
    // An entry has no room for a mark, so its bucket's speaks for it.
    const mark = found && metadataOf(found.account.streams.get(found.stream)?.config ?? {})[OWNER_KEY];
    if (action === "import" && mark && mark !== input.owner && !item.parent?.writes)
      findings.risk(item, {
        code: "takeover",
        detail: `Its bucket is marked as managed by ${describeOwner(mark, input.owner)}.`,
      });

    const loss = { code: "data-loss", affects: ["stored"] as Affects, accuracy: "exact" } as const;
    if (goesWithBucket(item)) {
      // A replaced bucket gets its entries again. The bucket's own hazard counts the messages.
      if (action === "delete") findings.risk(item, { ...loss, messages: 0, detail: "Its value goes with its bucket." });
    } else if (found && deletes(item)) {
      const where = action === "replace" ? ` on ${describePlace(found.place)}` : "";
      const detail = `The key ${quote(ownNameOf(found))} is deleted${where}, and applications no longer find its value.`;
      findings.risk(item, { ...loss, messages: 1, stream: found.stream, victim: found, detail });
    }
  }
}
