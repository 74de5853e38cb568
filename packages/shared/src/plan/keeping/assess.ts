import type { Change, SnapshotCause } from "../../contract/index.ts";
import { append, type Future } from "../future.ts";
import { deletes, type Findings, type Item, isConsumer, migrates, type Risk } from "../item.ts";
import { normalOf, streamBehaviour } from "../kinds/index.ts";
import type { StreamInfo } from "../live.ts";
import { type Assessing, Keeping, refusalOf, type WantedSnapshot, withdrawLoss } from "./assessment.ts";
import type { KeepingInput } from "./contents.ts";
import { assessReplace } from "./migrate.ts";
import { snapshotObstacle } from "./obstacles.ts";
import { omissionFrom } from "./omissions.ts";
import { assessRestore, rewriteForRestore } from "./restore.ts";

/** Adjusts what `compare` decided where a stream is filled from a snapshot. */
export function rewriteForKeeping(items: Item[], { keeping }: KeepingInput): void {
  if (keeping?.restore) rewriteForRestore(items, keeping.restore);
  for (const item of items) {
    // A consumer with `onRemove: keep` does outlive a migration.
    if (item.action === "delete" && !item.found && migrates(item.parent)) item.action = "forget";
  }
}

/** Decides on migrations, the restore and snapshots. It runs after the hazards, which it amends, and before protection. */
export function assessKeeping(written: Item[], future: Future, findings: Findings, given: KeepingInput): Keeping {
  const keeping = new Keeping();
  const families = new Map<Item | undefined, Item[]>();
  for (const item of written) if (isConsumer(item)) append(families, item.parent, item);
  const input = given.keeping ?? { storeFault: "There is no snapshot store." };
  const assessing = { future, findings, keeping, input, consumersOf: (stream: Item) => families.get(stream) ?? [] };

  for (const item of written) {
    if (input.restore?.address === item.address) assessRestore(item, input.restore, assessing);
    else if (item.action === "replace" && !isConsumer(item)) assessReplace(item, assessing);
  }
  for (const item of keeping.carried) withdrawLoss(item, findings);
  amendWarnings(keeping, findings);
  for (const item of written) planSnapshots(item, assessing);
  return keeping;
}

function amendWarnings({ carries }: Keeping, { warnings }: Findings): void {
  if (carries.size === 0) return;
  const addresses = new Set([...carries.keys()].map(({ address }) => address));
  const kept = warnings.filter(({ code, address = "" }) => code !== "consumers-lost" || !addresses.has(address));
  warnings.length = 0;
  for (const warning of kept) warnings.push(warning);
}

function planSnapshots(item: Item, assessing: Assessing): void {
  const { future, findings, keeping } = assessing;
  const { found, action } = item;
  const carry = keeping.carries.get(item);
  const cause: SnapshotCause = carry?.snapshotId ? "restore" : carry ? "migrate" : (CAUSES[action] ?? "update");
  const own = found &&
    !isConsumer(item) && { account: found.account, place: found.place, info: found.info as StreamInfo };
  const wanted = new Map<string, WantedSnapshot>();
  const want = (risk: Risk | undefined): void => {
    const { account, stream = "" } = risk?.victim ?? {};
    const info = account && future.streams(account).get(stream)?.info;
    const subject = account ? info && { account, place: account.place, info } : own;
    if (!subject) return;
    const { place } = subject;
    const { version } = subject.account.server;
    const name = String(subject.info.config.name);
    const reason =
      snapshotObstacle(normalOf(streamBehaviour, subject.info.config), version) ??
      refusalOf(assessing, item, { place, stream: name }, "snapshot");
    const lacks = reason ? undefined : omissionFrom(subject, item, assessing);
    if (!reason)
      wanted.set(stream, {
        place,
        info: subject.info,
        version,
        cause,
        doomed: !account && deletes(item),
        whole: !lacks,
      });
    if (!risk) return;
    risk.recoverable = !reason && !lacks;
    risk.unrecoverableReason = reason ?? lacks;
    if (!reason) risk.snapshotBytes = subject.info.state.bytes;
  };
  for (const risk of findings.risks.get(item) ?? []) if (risk.code === "data-loss" && risk.messages) want(risk);
  // A migration needs its snapshot. Any other replace wants one to fall back on, even if it counted nothing.
  if (action === "replace" && own) want(undefined);
  if (wanted.size > 0) keeping.snapshots.set(item, [...wanted.values()]);
}

const CAUSES: Partial<Record<Item["action"], SnapshotCause>> = { delete: "delete", replace: "replace" };

/** How an item's first change reads, if its data is kept or could be. */
export function showKeeping(item: Item, change: Change, { carries, carried, hinted }: Keeping): Change {
  if (hinted.has(item)) return { ...change, migration: "possible" };
  const carry = carries.get(carried.has(item) ? (item.parent ?? item) : item);
  if (!carry) return change;
  if (!carry.snapshotId && !carried.has(item)) return { ...change, migration: "planned" };
  const fields = change.fields.map((field) => ({ ...field, forcesReplace: false }));
  return carry.snapshotId
    ? { ...change, fields, action: "restore" }
    : { ...change, fields, action: "update", migration: "planned" };
}
