import type { Change, Place, SnapshotCause } from "../../../contract/index.ts";
import { objectsIn } from "../../../fields/index.ts";
import {
  type Account,
  type Analysis,
  deletes,
  type Findings,
  hasParent,
  type Item,
  normalOf,
  type Risk,
  type StreamInfo,
} from "../../../plan/index.ts";
import { append } from "../../../values/index.ts";
import { isConsumer } from "../../consumer/behaviour.ts";
import { isStream, streamBehaviour } from "../behaviour.ts";
import { listOf, nameOf } from "../inventory.ts";
import { assessReplace } from "./migrate.ts";
import { type Assessing, assessingOf, Keeping, refusalOf, type WantedSnapshot } from "./notes.ts";
import { snapshotObstacle } from "./obstacles.ts";
import { incomplete, omissionFrom } from "./omissions.ts";
import { assessRestore } from "./restore.ts";

/** What restores and migrations risk. */
export function assessCarrying(analysis: Analysis): void {
  const assessing = assessingOf(analysis);
  const families = new Map<Item | undefined, Item[]>();
  for (const item of analysis.written) if (isConsumer(item)) append(families, item.parent, item);
  for (const item of analysis.written.filter(isStream)) {
    if (item.restoring) assessRestore(item, assessing);
    else if (item.action === "replace") assessReplace(item, families.get(item) ?? [], assessing);
  }
}

/** Decides which streams are saved before messages go from them, whatever kind of change discards those. */
export function planSnapshots(analysis: Analysis): void {
  const assessing = assessingOf(analysis);
  for (const item of analysis.written) planSnapshotsOf(item, assessing);
}

function planSnapshotsOf(item: Item, assessing: Assessing): void {
  const { inventory, findings, keeping } = assessing;
  const { found, action } = item;
  const carry = keeping.carries.get(item);
  const cause: SnapshotCause = carry?.snapshotId ? "restore" : carry ? "migrate" : (CAUSES[action] ?? "update");
  const own = found && isStream(item) && { account: found.account, place: found.place, info: found.info as StreamInfo };
  const wanted = new Map<string, WantedSnapshot>();
  const want = (risk: Risk | undefined): void => {
    const { account, stream = "" } = risk?.victim ?? {};
    const info = account && inventory.streams(account).get(stream)?.info;
    const subject = account ? info && { account, place: account.place, info } : own;
    if (!subject) return;
    const { place } = subject;
    const { version } = subject.account.server;
    const name = String(subject.info.config.name);
    const reason =
      snapshotObstacle(normalOf(streamBehaviour, subject.info.config), version) ??
      refusalOf(assessing, item, { place, stream: name }, "snapshot");
    const lacks = reason ? undefined : lackedBy(subject, item, assessing);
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
    findings.recoveries.set(risk, {
      recoverable: !reason && !lacks,
      unrecoverableReason: reason ?? lacks,
      snapshotBytes: reason ? undefined : subject.info.state.bytes,
    });
  };
  for (const risk of findings.lossesOf(item)) if (risk.messages && risk.recoverable !== false) want(risk);
  // A migration needs its snapshot. Any other replace wants one to fall back on, even if it counted nothing.
  if (action === "replace" && own) want(undefined);
  if (wanted.size > 0) keeping.snapshots.set(item, [...wanted.values()]);
}

/** What the snapshot that is taken for `item` will not bring back, if anything. */
function lackedBy(
  { account, place, info }: { account: Account; place: Place; info: StreamInfo },
  item: Item,
  { inventory }: Assessing,
): string | undefined {
  const isOwn = isStream(item) && item.found?.info === info;
  const [mirror] = objectsIn(info.config.mirror);
  const origin = mirror && !mirror.external ? inventory.streams(account).get(String(mirror.name)) : undefined;
  // A mirror's intake cannot be stopped.
  if (isOwn && deletes(item) && origin?.before?.retention !== undefined)
    return incomplete(
      `${nameOf(origin)} lets go of what this mirror takes, so any message that comes after the snapshot is lost`,
    );
  const consumers = () =>
    listOf(inventory.consumers({ account, stream: String(info.config.name) }, item)).flatMap((each) => each.info ?? []);
  const startsTtl = Boolean(isOwn && item.target?.config.allow_msg_ttl);
  const saved = { place, info, version: account.server.version, consumers, startsTtl };
  return omissionFrom(saved, (question) => inventory.ask(question, item));
}

const CAUSES: Partial<Record<Item["action"], SnapshotCause>> = { delete: "delete", replace: "replace" };

function recoversFrom({ restoring }: Item): Change["recoversFrom"] {
  if (!restoring?.asOf) return undefined;
  return { snapshotId: restoring.id, asOf: restoring.asOf, messages: restoring.contents.state.messages };
}

/** How an item's first change reads, if its data is kept or could be. */
export function showKeeping(item: Item, change: Change, findings: Findings): Change {
  if (findings.notes(Keeping).hinted.has(item)) return { ...change, migration: "possible" };
  if (!item.carried) return change;
  const fields = change.fields.map((field) => ({ ...field, forcesReplace: false }));
  if (item.carried === "restore") return { ...change, fields, action: "restore", recoversFrom: recoversFrom(item) };
  return { ...change, migration: "planned", ...(hasParent(item) && { fields, action: "update" }) };
}
