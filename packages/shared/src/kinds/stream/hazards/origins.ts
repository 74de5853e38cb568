// What a mirror or a source does to the stream that it copies.

import { type Config, objectsIn, serverDoes, textsIn } from "../../../fields/index.ts";
import {
  type Account,
  creates,
  deletes,
  type Findings,
  type Found,
  type Item,
  metadataOf,
  migrates,
  type Risk,
  type StreamInfo,
} from "../../../plan/index.ts";
import { canonicalJson, coversAll, listSome } from "../../../values/index.ts";
import { localOriginsOf, originFilters, originsOf } from "../behaviour.ts";
import type { Inventory } from "../inventory.ts";
import { atMost, counted } from "./loss.ts";
import { droppedOn, Readers } from "./readers.ts";

export function assessOrigins(item: Item, inventory: Inventory, findings: Findings): void {
  const { found, account, target } = item;
  const before = creates(item) ? undefined : found?.config;
  if (found) assessReleased(item, found, deletes(item) ? undefined : target?.config, inventory, findings);
  if (!account || !target) return;
  const known = new Set(originsOf(before).map(canonicalJson));
  for (const origin of originsOf(target.config).filter((each) => !known.has(canonicalJson(each))))
    (origin.external ? assessExternal : assessNew)(item, account, origin, inventory, findings);
  if (before) warnOfDuplicates(item, before, target.config, findings);
}

/** Copying from a work queue consumes it. */
function assessNew(item: Item, account: Account, origin: Config, inventory: Inventory, findings: Findings): void {
  const stream = String(origin.name);
  const member = inventory.streams(account).get(stream);
  if (!member?.after && !account.assumed) {
    findings.warn(
      item,
      "origin-absent",
      `${item.address} copies from ${stream}, which does not exist. It will start when that stream appears.`,
    );
  }
  if (member?.after?.retention !== "workqueue") return;
  refuseFilteredDrain(item, account, [origin], member.after, findings);
  const state = member.remover && !migrates(member.remover) ? undefined : member.info?.state;
  findings.risk(item, drainOf(account, origin, state));
}

/** Another domain can be asked. Of another account, only what the tenant's other connections show is known. */
function assessExternal(item: Item, account: Account, origin: Config, inventory: Inventory, findings: Findings): void {
  const [stream, api] = [String(origin.name), String(objectsIn(origin.external)[0]?.api)];
  const isDomain = /^\$JS\.[^.]+\.API$/.test(api) && !account.assumed;
  const asked = isDomain ? inventory.ask({ ask: "external", place: account.place, api, stream }, item) : null;
  for (const other of inventory.accounts) {
    const known = other.streams.get(stream);
    if (
      asked
        ? known?.created === asked.created
        : other !== account && inventory.streams(other).get(stream)?.after?.retention === "workqueue"
    ) {
      assessNew(item, other, origin, inventory, findings);
      return;
    }
  }
  if (asked?.config.retention !== "workqueue") return;
  const beyond = { place: { profile: api }, server: account.server, streams: new Map([[stream, asked]]) };
  const unrecoverableReason = "No connection of this plan leads there, so no snapshot is taken.";
  findings.risk(item, { ...drainOf(beyond, origin, asked.state), recoverable: false, unrecoverableReason });
}

function drainOf(account: Account, origin: Config, state: StreamInfo["state"] | undefined): Risk {
  const stream = String(origin.name);
  const messages = state?.messages ?? 0;
  const takesAll = originFilters(origin).join() === ">" && !origin.opt_start_seq && !origin.opt_start_time;
  const accuracy = takesAll && !state?.consumer_count ? "exact" : "at-most";
  const detail = `Copying from the work queue ${stream} drains it: ${counted(messages, accuracy, messages)} leave it, and so do those that arrive later.`;
  return {
    code: "data-loss",
    affects: ["stored", "later"],
    messages,
    accuracy,
    stream,
    victim: { account, stream },
    detail,
  };
}

/** Such a copy would destroy messages that it does not take, for as long as it exists. Nobody can want that. */
export function refuseFilteredDrain(
  item: Item,
  { server }: Account,
  entries: Config[],
  queue: Config,
  findings: Findings,
): void {
  const subjects = queue.subject_transform || originsOf(queue).length > 0 ? [">"] : textsIn(queue.subjects);
  const isPartial = entries.some((entry) => !coversAll(originFilters(entry), subjects));
  if (!isPartial || !serverDoes(server.version, "drainsBeyondFilter")) return;
  const detail = `On NATS ${server.version}, a filtered copy of a work queue also removes the messages outside its filter, without copying them. Copy all of ${entries[0]?.name}, or upgrade to 2.15.`;
  findings.block(item, "unsupported", detail);
}

/** A copy reads through a consumer of the server's own, which holds an interest stream's messages like any other. */
function assessReleased(
  item: Item,
  found: Found,
  after: Config | undefined,
  inventory: Inventory,
  findings: Findings,
): void {
  const entries = (config: Config | undefined, name: string) =>
    localOriginsOf(config).filter((each) => each.name === name);
  for (const stream of new Set(localOriginsOf(found.config).map(({ name }) => String(name)))) {
    // The server names that consumer after all the entries for its origin. One that an entry names is the user's, and stays.
    const held = entries(found.config, stream).filter(({ consumer }) => !consumer);
    if (held.length === 0 || canonicalJson(entries(found.config, stream)) === canonicalJson(entries(after, stream)))
      continue;
    const readers = Readers.of({ account: found.account, stream }, item, inventory);
    if (!readers) continue;
    const own = [...readers.consumers.values()].flatMap(({ info }) => {
      const metadata = metadataOf(info?.config ?? {});
      return info && (metadata["_nats.src.stream"] ?? metadata["_nats.mirror.stream"]) === found.stream ? info : [];
    });
    const stranded = readers.stranded(found, item, inventory);
    const backlogs = own.map((info) => readers.backlog(info, found, item, inventory).messages);
    // Before NATS 2.14 it is not listed.
    const needed =
      own.length > 0 ? backlogs.reduce((sum, each) => sum + each, stranded?.messages ?? 0) : readers.messages;
    const loss = atMost(Math.min(readers.messages, needed));
    const unread = readers.unread(
      readers.arriving(held.flatMap(originFilters)),
      ({ info }) => !own.some((each) => each === info),
    );
    if (loss.messages === 0 && unread.length === 0) continue;
    const later = unread.length > 0 ? ` ${droppedOn(unread)}` : "";
    findings.risk(item, {
      code: "data-loss",
      affects: later ? ["stored", "later"] : ["stored"],
      ...loss,
      stream,
      victim: { account: found.account, stream },
      detail: `The interest stream ${stream} discards what only this copy has yet to take: ${counted(loss.messages, loss.accuracy, readers.messages)}.${later}`,
    });
  }
}

function warnOfDuplicates(item: Item, before: Config, after: Config, findings: Findings): void {
  const known = new Set(originsOf(before).map(canonicalJson));
  const names = new Set(originsOf(before).map(({ name }) => name));
  const changed = originsOf(after).filter((origin) => !known.has(canonicalJson(origin)) && names.has(origin.name));
  if (changed.length === 0) return;
  findings.warn(
    item,
    "duplicates",
    `With its source ${listSome([...new Set(changed.map(({ name }) => String(name)))])} changed, ${item.address} may copy messages that it already has a second time.`,
  );
}
