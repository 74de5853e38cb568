import { type Config, serverDoes } from "../../../fields/index.ts";
import { type Analysis, creates, type Findings, type Item, rulesBetween } from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { formatCount, type Int, listSome, own, quote } from "../../../values/index.ts";
import { isConsumer, isUsersConsumer } from "../../consumer/behaviour.ts";
import { feedName, sharedIn } from "../../sharing/subjects.ts";
import { isStream, originsOf } from "../behaviour.ts";
import { atMost } from "../hazards/loss.ts";
import { isClosedCopy } from "../intake.ts";
import { type Recovery, restorableConfig } from "../keeping/contents.ts";
import { Keeping } from "../keeping/notes.ts";

const LIMITS = ["max_msgs", "max_bytes", "max_age", "max_msgs_per_subject"];

/** What people must know of a recovery, beyond what any restore says. */
export function assessRecovery({ items, input, findings }: Analysis): void {
  const { recovery } = input.keeping ?? {};
  if (!recovery) return;
  const consumers = items.filter(isConsumer);
  const restored = items.filter(({ restoring }) => restoring?.contents.state.messages);
  for (const item of items.filter(isStream)) {
    if (item.action === "none") explainLeftAlone(item, findings);
    warnOfDuplicates(item, restored, recovery, findings);
    if (!creates(item) || item.found) continue;
    const unanswered = own(recovery.unanswered, item.address);
    if (unanswered) findings.block(item, "unreachable", unanswered);
    warnOfUnusable(item, recovery, findings);
    announceRebuild(item, recovery, findings);
    warnOfChangesSince(item, findings);
    leaveOutRemoved(item, consumers, findings);
  }
}

function explainLeftAlone(item: Item, findings: Findings): void {
  const { address, definition, found, occupant, leaves } = item;
  if (occupant) {
    const detail = `Something else has created ${quote(definition.stream)} on ${describePlace(definition.place)}, so ${address} is left alone. To replace that one, restore a snapshot.`;
    findings.warn(item, "name-taken", detail);
  } else if (leaves && !found) {
    const detail = `${address} is still on ${describePlace(leaves)}, so it is left alone. An ordinary plan moves it.`;
    findings.warn(item, "not-lost", detail);
  } else if (found && isClosedCopy(found.config)) {
    findings.warn(item, "not-lost", `${address} is whole, but closed to publishers. An ordinary plan opens it.`);
  }
}

/** To a newer server a restored origin is another stream, which its sources read from the start. */
function warnOfDuplicates(item: Item, restored: Item[], { shared }: Recovery, findings: Findings): void {
  const { address, account, restoring, rebuilt, found, target } = item;
  const config = restoring ? target?.config : rebuilt ? undefined : found?.config;
  if (!account || !config?.sources || !serverDoes(account.server.version, "restartsSources")) return;
  const again = originsOf(config).filter((origin) => {
    const share = sharedIn(origin);
    const end = share && own(shared, feedName(share));
    if (share) return end !== undefined && !end.live && end.lastSeq > 0;
    return restored.some(
      (other) => other.definition.stream === origin.name && (other.account === account) === !origin.external,
    );
  });
  if (again.length === 0) return;
  const detail = `${address} keeps its messages, and copies all that comes back in ${listSome(again.map(({ name }) => String(name)))} again: this NATS takes a restored origin for a new one.`;
  findings.warn(item, "duplicates", detail);
}

function warnOfUnusable(item: Item, { unusable }: Recovery, findings: Findings): void {
  const { address, restoring } = item;
  const faults = own(unusable, address);
  if (!faults) return;
  const instead = restoring
    ? `${address} comes back from the one before, ${restoring.id}, as of ${restoring.asOf}.`
    : `${address} has no other, so it is created empty.`;
  findings.warn(item, "snapshot-damaged", `${faults.join(" ")} ${instead}`);
}

/** For a copy whose newest snapshot is ahead of its origin. */
function announceRebuild(item: Item, { candidates }: Recovery, findings: Findings): void {
  const { rebuilt, restoring } = item;
  const [newest] = own(candidates, item.address) ?? [];
  if (!rebuilt || !newest) return;
  const { messages, last_seq: last } = newest.contents.state;
  const lost = Math.min(messages, Number(BigInt(last) - BigInt(restoring?.contents.state.last_seq ?? 0)));
  const start = restoring ? "comes back from an earlier snapshot" : "starts empty";
  findings.risk(item, {
    code: "data-loss",
    affects: ["stored"],
    ...atMost(Math.max(0, lost)),
    detail: `${rebuilt} So it ${start}, and copies what its origins have. Snapshot ${newest.id}, of its ${formatCount(messages, "message")}, is kept.`,
  });
}

function warnOfChangesSince(item: Item, findings: Findings): void {
  const { address, restoring, target, behaviour } = item;
  if (!restoring || !target) return;
  const { id, cause, contents } = restoring;
  if (cause === "delete" || cause === "replace") {
    const detail = `The newest snapshot of ${address} was taken before a ${cause}, so it brings back what that discarded.`;
    findings.warn(item, "earlier-stream", detail);
  }
  const saved = restorableConfig(contents);
  if (contents.state.messages === 0 || rulesBetween(behaviour, saved, target.config).length === 0) return;
  const isStricter = (key: string, [was, is]: Config[]) =>
    key === "retention" ? is?.[key] !== was?.[key] : was?.[key] === undefined || (is?.[key] as Int) < (was[key] as Int);
  const stricter = [...LIMITS, "retention"].filter(
    (key) => target.config[key] && isStricter(key, [saved, target.config]),
  );
  if (stricter.length === 0) return;
  const detail = `${address} has had its ${listSome(stricter)} tightened since its snapshot, and keeps only what that allows. To have it all: headgate snapshots restore ${id}`;
  findings.warn(item, "trimmed", detail);
}

/** A consumer that a plan has removed since the snapshot would stand in the way of its successor on a work queue. */
function leaveOutRemoved(item: Item, consumers: Item[], findings: Findings): void {
  const carry = findings.notes(Keeping).carries.get(item);
  const saved = item.restoring?.contents.consumers.filter(({ config }) => isUsersConsumer(config)) ?? [];
  const managed = new Set(consumers.flatMap(({ parent, definition }) => (parent === item ? definition.consumer : [])));
  const removed = saved.flatMap(({ name, definition }) => (definition && !managed.has(name) ? name : []));
  if (!carry || removed.length === 0) return;
  const isQueue = item.target?.config.retention === "workqueue";
  if (isQueue) carry.only = saved.flatMap(({ name }) => (removed.includes(name) ? [] : name));
  const fate = isQueue ? "They are left out" : "They come back, unmanaged";
  const detail = `The snapshot of ${item.address} has consumers that are no longer managed: ${listSome(removed, 20)}. ${fate}.`;
  findings.warn(item, isQueue ? "consumers-lost" : "consumers-unmanaged", detail);
}
