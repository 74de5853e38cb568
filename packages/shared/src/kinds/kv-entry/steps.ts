import { type Analysis, creates, deletes, type Item, type Scheduled, updates, type Write } from "../../plan/index.ts";
import { objectNameOf } from "../../resolve/index.ts";
import { PHASE } from "../phases.ts";
import { afterSnapshots } from "../stream/steps/snapshots.ts";
import { changesValue, type EntryInfo, goesWithBucket, isEntry } from "./entry.ts";

export function scheduleEntries(due: Item[], { findings }: Analysis): Map<Item, Scheduled> {
  return new Map(
    due.filter(isEntry).map((item) => {
      const step: Scheduled = {
        writes: afterSnapshots(item, writesOf(item), findings),
        needs: item.parent?.writes ? [item.parent] : [],
      };
      if (item.carried) step.action = item.carried === "restore" ? "restore" : "update";
      return [item, step];
    }),
  );
}

function writesOf(item: Item): Write[] {
  const { found, target } = item;
  const phase = PHASE.writeEntries;
  const name = { ...objectNameOf(item.definition), phase };
  const revision = (found?.info as EntryInfo | undefined)?.revision ?? 0;
  const body = target?.config ?? {};
  if (item.carried === "restore" && changesValue(item)) return [{ ...name, op: "put", body, onCopy: true }];
  // A copy keeps the revisions.
  if (item.carried)
    return [
      changesValue(item) ? { ...name, op: "put", body, revision, onCopy: true } : { ...name, op: "read", onCopy: true },
    ];
  if (updates(item)) return [{ ...name, op: "put", body, revision }];
  const writes: Write[] = [];
  if (found && deletes(item) && !goesWithBucket(item))
    writes.push({ ...objectNameOf(found), phase, op: "erase", revision });
  if (creates(item)) writes.push({ ...name, op: "create", body });
  return writes;
}
