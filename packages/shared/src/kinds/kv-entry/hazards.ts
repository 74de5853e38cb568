import {
  type Analysis,
  deletes,
  describeOwner,
  metadataOf,
  migrates,
  OWNER_KEY,
  rulesBetween,
  updates,
} from "../../plan/index.ts";
import { describePlace, keptProtection, ownNameOf, placeKey } from "../../resolve/index.ts";
import { listSome, quote } from "../../values/index.ts";
import { isStream } from "../stream/behaviour.ts";
import type { Affects } from "../stream/hazards/loss.ts";
import { changesValue, goesWithBucket, isEntry } from "./entry.ts";

const RESEEDED =
  "It is seeded again, so what applications have written goes. With onReplace: migrate on its bucket, it stays.";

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
      else if (item.definition.ignore.length > 0 && !item.carried && (changesValue(item) || item.protection.protected))
        findings.risk(item, { ...loss, messages: 0, detail: RESEEDED });
    } else if (found && deletes(item)) {
      const where = action === "replace" ? ` on ${describePlace(found.place)}` : "";
      const detail = `The key ${quote(ownNameOf(found))} is deleted${where}, and applications no longer find its value. Undoing that takes the whole bucket back.`;
      findings.risk(item, { ...loss, messages: 1, stream: found.stream, victim: found, detail });
    }
  }
}

/** Any limit but `history` can take a key's last value, whether or not the plan covers its entry. */
export function guardAgainstLimits({ written, everything, findings, input }: Analysis): void {
  for (const bucket of written.filter(isStream)) {
    const { address, behaviour, found, target } = bucket;
    if (!found || !target || !(updates(bucket) || migrates(bucket))) continue;
    const rules = rulesBetween(behaviour, found.config, target.config);
    if (!rules.some((rule) => rule === "age" || rule === "limit") || findings.lossesOf(bucket).length === 0) continue;
    const guarded = everything.filter(({ desired, record }) => {
      const entry = record?.definition;
      if (
        entry?.kind !== "kv-entry" ||
        entry.stream !== found.stream ||
        placeKey(entry.place) !== placeKey(found.place)
      )
        return false;
      return (desired?.protection ?? keptProtection(input.resolved, entry)).protected;
    });
    if (guarded.length === 0) continue;
    const detail = `The new limits of ${address} may discard what is protected: ${listSome(guarded.map((entry) => entry.address))}. Undo the change, or lift that protection first.`;
    findings.block(bucket, "protected", detail);
  }
}
