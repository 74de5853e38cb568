import type { Place } from "../../../contract/index.ts";
import type { Account, Item } from "../../../plan/item.ts";
import type { StreamInfo } from "../../../plan/observe/observation.ts";
import { formatCount, listSome } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import { isStream, originsOf } from "../behaviour.ts";
import { archiveOf } from "./contents.ts";
import type { Assessing } from "./notes.ts";
import { isInArchive } from "./obstacles.ts";

interface Saved {
  account: Account;
  place: Place;
  info: StreamInfo;
}

/** What a restore of this stream's snapshot would not bring back, if anything. */
export function omissionFrom(saved: Saved, item: Item, { inventory, findings }: Assessing): string | undefined {
  const { account, place, info } = saved;
  const { config, state } = info;
  const stream = String(config.name);
  const { version } = account.server;
  const archive = archiveOf(version);
  const lacks = (what: string) => `A snapshot is taken, but ${what}.`;

  const isQueue = (config.retention ?? "limits") !== "limits" && state.messages > 0;
  const stranded = isQueue ? inventory.ask({ ask: "stranded", place, stream }, item, findings) : undefined;
  if (stranded?.messages) return lacks(`a restore drops ${strandedMessages(stranded.messages)}`);

  const isOwn = isStream(item) && item.found?.info === info;
  const mayCarryTtls = originsOf(config).length > 0 || (isOwn && item.target?.config.allow_msg_ttl);
  const expires = archive === "messages" && !config.allow_msg_ttl && mayCarryTtls && state.messages > 0;
  const timed = expires
    ? inventory.ask({ ask: "carrying", place, stream, header: "Nats-TTL" }, item, findings)
    : undefined;
  if (timed?.messages)
    return lacks(
      `a restore drops each message whose Nats-TTL has passed, and up to ${formatCount(timed.messages)} have one`,
    );

  const member = archive === "files" ? inventory.streams(account).get(stream) : undefined;
  const leftOut = [...((member && inventory.consumers(account, member, item, findings))?.values() ?? [])]
    .filter(({ info }) => info && isUsersConsumer(info.config) && !isInArchive(archive, config, info.config))
    .map(({ name }) => name);
  if (leftOut.length === 0) return undefined;
  return lacks(
    `NATS ${version} leaves out consumers with mem_storage or fewer replicas than their stream: ${listSome(leftOut)}`,
  );
}

export const strandedMessages = (count: number) =>
  `up to ${formatCount(count, "message")} that no consumer will deliver again, such as those past max_deliver or outside every filter`;
