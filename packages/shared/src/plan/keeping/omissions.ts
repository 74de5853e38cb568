import type { Place } from "../../contract/index.ts";
import { formatCount, listSome } from "../../values/index.ts";
import { type Account, type Item, isConsumer } from "../item.ts";
import { isUsersConsumer, originsOf } from "../kinds/index.ts";
import type { StreamInfo } from "../live.ts";
import type { Assessing } from "./assessment.ts";
import { archiveOf } from "./contents.ts";
import { isInArchive } from "./obstacles.ts";

interface Saved {
  account: Account;
  place: Place;
  info: StreamInfo;
}

/** What a restore of this stream's snapshot would not bring back, if anything. */
export function omissionFrom(saved: Saved, item: Item, { future, findings }: Assessing): string | undefined {
  const { account, place, info } = saved;
  const { config, state } = info;
  const stream = String(config.name);
  const { version } = account.server;
  const archive = archiveOf(version);
  const lacks = (what: string) => `A snapshot is taken, but ${what}.`;

  const isQueue = (config.retention ?? "limits") !== "limits" && state.messages > 0;
  const stranded = isQueue ? future.ask({ ask: "stranded", place, stream }, item, findings) : undefined;
  if (stranded?.messages) return lacks(`a restore drops ${strandedMessages(stranded.messages)}`);

  const isOwn = !isConsumer(item) && item.found?.info === info;
  const mayCarryTtls = originsOf(config).length > 0 || (isOwn && item.target?.config.allow_msg_ttl);
  const expires = archive === "messages" && !config.allow_msg_ttl && mayCarryTtls && state.messages > 0;
  const timed = expires
    ? future.ask({ ask: "carrying", place, stream, header: "Nats-TTL" }, item, findings)
    : undefined;
  if (timed?.messages)
    return lacks(
      `a restore drops each message whose Nats-TTL has passed, and up to ${formatCount(timed.messages)} have one`,
    );

  const member = archive === "files" ? future.streams(account).get(stream) : undefined;
  const leftOut = [...((member && future.consumers(account, member, item, findings))?.values() ?? [])]
    .filter(({ info }) => info && isUsersConsumer(info.config) && !isInArchive(archive, config, info.config))
    .map(({ name }) => name);
  if (leftOut.length === 0) return undefined;
  return lacks(
    `NATS ${version} leaves out consumers with mem_storage or fewer replicas than their stream: ${listSome(leftOut)}`,
  );
}

export const strandedMessages = (count: number) =>
  `up to ${formatCount(count, "message")} that no consumer will deliver again, such as those past max_deliver or outside every filter`;
