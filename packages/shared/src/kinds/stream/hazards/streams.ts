import { type Config, serverDoes } from "../../../fields/index.ts";
import {
  type Account,
  type Analysis,
  creates,
  deletes,
  type Findings,
  type Found,
  type Item,
  migrates,
  onlyRelabels,
  replaceCauses,
  type StreamInfo,
  updates,
} from "../../../plan/index.ts";
import { append, approximateSize, formatCount, listSome } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import { isStream, localOriginsOf } from "../behaviour.ts";
import { streamFields } from "../fields.ts";
import { Inventory, listOf, type Member, nameOf } from "../inventory.ts";
import { atMost, consumersOn, counted } from "./loss.ts";
import { assessOrigins, refuseFilteredDrain } from "./origins.ts";
import { droppedAfterRecreation } from "./readers.ts";
import { assessFields } from "./rules.ts";

const ONE_WAY = Object.entries(streamFields).flatMap(([key, field]) =>
  "mutability" in field && field.mutability === "one-way" ? [key] : [],
);

/** The hazards and warnings of the streams and buckets that a plan writes. */
export function assessStreams(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const streams = analysis.written.filter(isStream);
  const recovers = analysis.input.mode === "recover";
  const copies = new Map<Account, Map<string, Member<StreamInfo>[]>>();
  const copiesOf = (account: Account, origin: string) => {
    if (!copies.has(account)) copies.set(account, indexCopies(inventory, account));
    return copies.get(account)?.get(origin) ?? [];
  };
  for (const item of streams) {
    const { found, account, target } = item;
    if (found && deletes(item) && !item.carried) assessDelete(item, found, inventory, findings);
    // A recovery sets up only what was there before, and rebuilds the managed copies that would skip messages.
    if (recovers && account) {
      const unmanaged = copiesOf(account, item.definition.stream).filter((copy) => !isManaged(copy, analysis));
      assessRewinds(item, account, unmanaged, findings);
      continue;
    }
    assessFields(item, inventory, findings);
    if (found && target && updates(item)) assessUpdate(item, found, target.config, findings);
    if (account && target && creates(item)) assessCreate(item, account, target.config, findings);
    if (!updates(item)) assessOrigins(item, inventory, findings);
    if (account && target?.config.retention === "workqueue" && creates(item))
      assessNewQueue(item, account, copiesOf(account, item.definition.stream), findings);
    if (account && target?.config.subject_delete_marker_ttl && !found?.config.subject_delete_marker_ttl)
      assessMarkers(item, account, copiesOf(account, item.definition.stream), findings);
    // A migration goes on from the same sequence.
    if (account && creates(item) && !migrates(item))
      assessRewinds(item, account, copiesOf(account, item.definition.stream), findings);
    const emptied = deletes(item) ? found : item.missing && account && { account, stream: item.definition.stream };
    const isInPlace = !found || (found.account === account && found.stream === item.definition.stream);
    // After a restore, only a copy that is ahead has trouble, and that has its hazard.
    const goesOn = (migrates(item) || item.restoring) && isInPlace;
    if (emptied && !goesOn) warnOfStalls(item, copiesOf(emptied.account, emptied.stream), findings);
  }
}

/** A run plans only its steps again, so a copy that stays as it is may have no item. */
const isManaged = ({ name }: Member<StreamInfo>, { input: { keeping } }: Analysis) =>
  keeping?.recovery?.covered.includes(name) === true;

function assessDelete(item: Item, found: Found, inventory: Inventory, findings: Findings): void {
  const { messages, bytes } = (found.info as StreamInfo).state;
  const lost = listOf(inventory.everyConsumer(found, item))
    .filter(({ info, remover }) => info && !remover && isUsersConsumer(info.config))
    .map(({ name }) => name);
  const causes = replaceCauses(item);
  const what =
    item.action === "delete"
      ? "Deleting it"
      : `${item.rebuilt ?? `NATS cannot change ${listSome(causes)} in place.`} Recreating it`;
  const stored =
    messages > 0
      ? `discards ${formatCount(messages, "message")} (${approximateSize(bytes)})`
      : "discards no messages: it is empty now";
  const others =
    lost.length > 0 ? ` Consumers that Headgate will not bring back go with it: ${listSome(lost, 20)}.` : "";
  const later = droppedAfterRecreation(item, [], 0, inventory);
  findings.risk(item, {
    code: "data-loss",
    affects: later ? ["stored", "later", "position"] : ["stored", "position"],
    messages,
    accuracy: "exact",
    dependents: consumersOn(found, lost),
    detail: `${what} ${stored}.${others}${later}`,
  });
  if (lost.length > 0)
    findings.warn(
      item,
      "consumers-lost",
      `These consumers of ${item.address} are not managed, and are lost with it: ${listSome(lost, 50)}.`,
    );
}

function assessUpdate(item: Item, found: Found, after: Config, findings: Findings): void {
  if (onlyRelabels(item)) return;
  const before = found.config;
  const { state } = found.info as StreamInfo;
  const locked = ONE_WAY.filter((key) => after[key] && !before[key]);
  if (locked.includes("sealed")) findings.risk(item, SEALING);
  else if (locked.length > 0) {
    findings.risk(item, {
      code: "irreversible",
      detail: `Once on, ${listSome(locked)} cannot be turned off without recreating the stream.`,
    });
  }

  const full = state.messages >= Number(after.max_msgs) || state.bytes >= Number(after.max_bytes);
  if (full && after.discard === "new" && !after.sealed && !findings.risks.get(item)?.some(({ messages }) => messages)) {
    findings.warn(
      item,
      "stream-full",
      `${item.address} is at or above its limit and has discard: new, so it will refuse new messages.`,
    );
  }
}

const SEALING = {
  code: "irreversible",
  detail: "A sealed stream never takes or drops a message again, and cannot be unsealed.",
} as const;

function assessCreate(item: Item, account: Account, config: Config, findings: Findings): void {
  const { version } = account.server;
  if (config.sealed) findings.risk(item, SEALING);
  if (config.first_seq && !item.carried && config.storage !== "memory" && serverDoes(version, "purgesAtFirstSeq")) {
    const detail = `NATS ${version} purges a stream that was created with first_seq at every restart, until its first message has gone. Upgrade to 2.10.29 or 2.11.9, or remove first_seq once the stream exists.`;
    findings.risk(item, { code: "data-loss", affects: ["later"], messages: 0, accuracy: "exact", detail });
  }
}

/** Copying from a work queue consumes it, also where the copy is there first. */
function assessNewQueue(item: Item, account: Account, copies: Member<StreamInfo>[], findings: Findings): void {
  if (copies.length === 0 || item.record?.readBack.retention === "workqueue") return;
  const entries = copies.flatMap(({ after }) =>
    localOriginsOf(after).filter(({ name }) => name === item.definition.stream),
  );
  refuseFilteredDrain(item, account, entries, item.target?.config ?? {}, findings);
  const detail = `As a work queue, it loses each message to what copies it: ${listSome(copies.map((copy) => nameOf(copy)))} would drain it.`;
  findings.risk(item, { code: "data-loss", affects: ["later"], messages: 0, accuracy: "exact", detail });
}

/** A delete marker is a rollup of its subject, which a copy obeys like any other. */
function assessMarkers(item: Item, account: Account, copies: Member<StreamInfo>[], findings: Findings): void {
  for (const copy of copies.filter(({ after }) => after?.allow_rollup_hdrs)) {
    const total = copy.info?.state.messages ?? 0;
    findings.risk(item, {
      code: "data-loss",
      affects: ["stored", "later"],
      ...atMost(total),
      stream: copy.name,
      victim: { account, stream: copy.name },
      detail: `${nameOf(copy)} copies its delete markers, and each erases what that holds on its subject: today, ${counted(total, atMost(total).accuracy, total)}.`,
    });
  }
}

/** A copy remembers how far it got in an origin that now starts again, or goes back to its snapshot. */
function assessRewinds(item: Item, account: Account, copies: Member<StreamInfo>[], findings: Findings): void {
  const { version } = account.server;
  const lastSeq = item.restoring?.contents.state.last_seq ?? 0;
  const oldEnd = (item.found?.info as StreamInfo | undefined)?.state.last_seq;
  for (const copy of copies) {
    const { messages = 0, last_seq: copied = 0 } = copy.info?.state ?? {};
    const isMirror = Boolean(copy.after?.mirror);
    // A source numbers its messages itself, so only its origin tells how far it may have got.
    const reached = isMirror || copied === 0 ? copied : (oldEnd ?? copied);
    if (reached <= lastSeq) continue;
    const onCopy = { code: "data-loss", stream: copy.name, victim: { account, stream: copy.name } } as const;
    if (isMirror && messages > 0 && serverDoes(version, "rewindsMirrors")) {
      const detail = `NATS ${version} takes ${nameOf(copy)}, which mirrors it, back to its new sequence numbers. That overwrites ${counted(messages, "at-most", messages)} there.`;
      findings.risk(item, { ...onCopy, affects: ["stored"], ...atMost(messages), detail });
    } else if (isMirror || !serverDoes(version, "restartsSources")) {
      const detail = `${nameOf(copy)} has copied it up to sequence ${reached}, and will skip its new messages up to there. To avoid that, recreate the copy too.`;
      findings.risk(item, { ...onCopy, affects: ["later"], messages: 0, accuracy: "exact", detail });
    }
  }
}

function indexCopies(inventory: Inventory, account: Account): Map<string, Member<StreamInfo>[]> {
  const copies = new Map<string, Member<StreamInfo>[]>();
  for (const member of inventory.streams(account).values()) {
    if (!member.before || member.remover) continue;
    for (const name of new Set(localOriginsOf(member.after).map((origin) => String(origin.name))))
      append(copies, name, member);
  }
  return copies;
}

function warnOfStalls(item: Item, copies: Member<StreamInfo>[], findings: Findings): void {
  if (copies.length === 0) return;
  const last = (item.found?.info as StreamInfo | undefined)?.state.last_seq;
  const effect =
    item.action === "delete"
      ? "will get no more messages from it"
      : `may not follow the new stream, whose sequences start again${last ? ` after ${last}` : ""}. Recreate the copy too`;
  findings.warn(
    item,
    "copies-stall",
    `What copies ${item.address} (${listSome(
      copies.map((copy) => nameOf(copy)),
      50,
    )}) ${effect}.`,
  );
}
