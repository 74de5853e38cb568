import { type Config, isBucket, streamFields, textsIn } from "../../fields/index.ts";
import { approximateSize, atLeast, canonicalJson, formatCount, listSome, subjectCovers } from "../../values/index.ts";
import { append, type Future, type Member, nameOf } from "../future.ts";
import { type Account, creates, deletes, type Findings, type Found, type Item, updates } from "../item.ts";
import { isUsersConsumer, localOriginsOf, originFilters, originsOf } from "../kinds/index.ts";
import type { StreamInfo } from "../live.ts";
import { counted, lossOfUpdate, purgesAtFirstSeq, type StreamUpdate } from "./trim.ts";

const BUCKET_NAMES: Record<string, string> = { max_age: "ttl", max_msgs_per_subject: "history" };
const ONE_WAY = Object.entries(streamFields).flatMap(([key, field]) =>
  "mutability" in field && field.mutability === "one-way" ? [key] : [],
);

/** The hazards and warnings of the streams and buckets that a plan writes. */
export function assessStreams(streams: Item[], future: Future, findings: Findings): void {
  const copies = new Map<Account, Map<string, Member<StreamInfo>[]>>();
  const copiesOf = (account: Account, origin: string) => {
    if (!copies.has(account)) copies.set(account, indexCopies(future, account));
    return copies.get(account)?.get(origin) ?? [];
  };
  for (const item of streams) {
    const { found, account, target } = item;
    if (found && deletes(item)) assessDelete(item, found, future, findings);
    if (found && target && updates(item)) assessUpdate(item, found, target.config, future, findings);
    if (account && target && creates(item)) assessCreate(item, account, target.config, findings);
    if (account && target) assessNewOrigins(item, account, target.config, future, findings);
    if (account && target?.config.retention === "workqueue" && creates(item))
      assessNewQueue(item, copiesOf(account, item.definition.stream), findings);
    const emptied = deletes(item) ? found : item.missing && account && { account, stream: item.definition.stream };
    if (emptied) warnOfStalls(item, copiesOf(emptied.account, emptied.stream), findings);
  }
}

function assessDelete(item: Item, found: Found, future: Future, findings: Findings): void {
  const { messages, bytes } = (found.info as StreamInfo).state;
  const member = future.streams(found.account).get(found.stream);
  const consumers = [...((member && future.everyConsumer(found.account, member, item, findings))?.values() ?? [])];
  const lost = consumers
    .filter(({ info, remover }) => info && !remover && isUsersConsumer(info.config))
    .map(({ name }) => name);
  const causes = item.fields.filter(({ forcesReplace }) => forcesReplace).map(({ path }) => path);
  const what =
    item.action === "delete" ? "Deleting it" : `NATS cannot change ${listSome(causes)} in place. Recreating it`;
  const stored =
    messages > 0
      ? `discards ${formatCount(messages, "message")} (${approximateSize(bytes)})`
      : "discards no messages: it is empty now";
  const others =
    lost.length > 0 ? ` Consumers that Headgate will not bring back go with it: ${listSome(lost, 20)}.` : "";
  findings.risk(item, { code: "data-loss", messages, accuracy: "exact", detail: `${what} ${stored}.${others}` });
  if (lost.length > 0)
    findings.warn(
      item,
      "consumers-lost",
      `These consumers of ${item.address} are not managed, and are lost with it: ${listSome(lost, 50)}.`,
    );
}

export function describeUpdate(
  kind: string,
  found: Pick<Found, "place" | "stream" | "info" | "config">,
  version: string,
  after: Config,
): StreamUpdate {
  const label = (key: string) => (isBucket(kind) && BUCKET_NAMES[key]) || key;
  return {
    place: found.place,
    stream: found.stream,
    version,
    state: (found.info as StreamInfo).state,
    before: found.config,
    after,
    label,
  };
}

function assessUpdate(item: Item, found: Found, after: Config, future: Future, findings: Findings): void {
  if (item.fields.every(({ path }) => path.startsWith("labels."))) return;
  const update = describeUpdate(item.definition.kind, found, found.account.server.version, after);
  const { before, state } = update;
  const loss = lossOfUpdate(update, (question) => future.ask(question, item, findings));
  if (loss) findings.risk(item, { code: "data-loss", ...loss });

  const locked = ONE_WAY.filter((key) => after[key] && !before[key]);
  if (locked.includes("sealed")) findings.risk(item, SEALING);
  else if (locked.length > 0) {
    findings.risk(item, {
      code: "irreversible",
      detail: `Once on, ${listSome(locked)} cannot be turned off without recreating the stream.`,
    });
  }

  const full = state.messages >= Number(after.max_msgs) || state.bytes >= Number(after.max_bytes);
  if (full && after.discard === "new" && !after.sealed && !loss?.messages) {
    findings.warn(
      item,
      "stream-full",
      `${item.address} is at or above its limit and has discard: new, so it will refuse new messages.`,
    );
  }
  const dropped = textsIn(before.subjects).filter(
    (subject) => !textsIn(after.subjects).some((kept) => subjectCovers(kept, subject)),
  );
  if (dropped.length > 0) {
    findings.warn(
      item,
      "subjects-dropped",
      `${item.address} stops storing ${listSome(dropped)}. Its stored messages stay; publishers get no answer unless another stream takes the subject.`,
    );
  }
  const filters = (config: Config, name: unknown) =>
    originsOf(config)
      .filter((origin) => origin.name === name)
      .map(canonicalJson)
      .join();
  const known = new Set(originsOf(before).map(canonicalJson));
  const changed = originsOf(after).filter(
    (origin) => !known.has(canonicalJson(origin)) && filters(before, origin.name),
  );
  if (changed.length > 0) {
    const names = listSome([...new Set(changed.map(({ name }) => String(name)))]);
    findings.warn(
      item,
      "duplicates",
      `With its source ${names} changed, ${item.address} may copy messages that it already has a second time.`,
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
  if (config.first_seq && config.storage !== "memory" && atLeast(version, "2.10") && purgesAtFirstSeq(version)) {
    const detail = `NATS ${version} purges a stream that was created with first_seq at every restart, until its first message has gone. Upgrade to 2.10.29 or 2.11.9, or remove first_seq once the stream exists.`;
    findings.risk(item, { code: "data-loss", messages: 0, accuracy: "exact", detail });
  }
}

/** Copying from a work queue consumes it. */
function assessNewOrigins(item: Item, account: Account, config: Config, future: Future, findings: Findings): void {
  const known = new Set(creates(item) ? [] : localOriginsOf(item.found?.config).map(canonicalJson));
  for (const origin of localOriginsOf(config)) {
    if (known.has(canonicalJson(origin))) continue;
    const stream = String(origin.name);
    const member = future.streams(account).get(stream);
    if (!member?.after && !account.assumed) {
      findings.warn(
        item,
        "origin-absent",
        `${item.address} copies from ${stream}, which does not exist. It will start when that stream appears.`,
      );
    }
    if (member?.after?.retention !== "workqueue") continue;
    const state = member.remover ? undefined : member.info?.state;
    const messages = state?.messages ?? 0;
    const accuracy =
      originFilters(origin).join() === ">" && !state?.consumer_count && !origin.opt_start_seq && !origin.opt_start_time
        ? "exact"
        : "at-most";
    const detail = `Copying from the work queue ${stream} drains it: ${counted(messages, accuracy, messages)} leave it, and so do those that arrive later.`;
    findings.risk(item, { code: "data-loss", messages, accuracy, stream, detail, victim: { account, stream } });
  }
}

/** The same, where the copy is there first. */
function assessNewQueue(item: Item, copies: Member<StreamInfo>[], findings: Findings): void {
  if (copies.length === 0 || item.record?.readBack.retention === "workqueue") return;
  const detail = `As a work queue, it loses each message to what copies it: ${listSome(copies.map((copy) => nameOf(copy)))} would drain it.`;
  findings.risk(item, { code: "data-loss", messages: 0, accuracy: "exact", detail, lasting: true });
}

function indexCopies(future: Future, account: Account): Map<string, Member<StreamInfo>[]> {
  const copies = new Map<string, Member<StreamInfo>[]>();
  for (const member of future.streams(account).values()) {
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
      : `may stall: a copy skips the new stream's messages up to the old last sequence${last === undefined ? "" : `, ${last}`}. Recreate the copy too`;
  findings.warn(
    item,
    "copies-stall",
    `What copies ${item.address} (${listSome(
      copies.map((copy) => nameOf(copy)),
      50,
    )}) ${effect}.`,
  );
}
