import type { Place } from "../../../contract/index.ts";
import { objectsIn } from "../../../fields/index.ts";
import { type Account, deletes, type Item, type StreamInfo } from "../../../plan/index.ts";
import { formatCount, listSome } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import { isStream } from "../behaviour.ts";
import { listOf, nameOf } from "../inventory.ts";
import { archiveOf, timedQuestion } from "./contents.ts";
import type { Assessing } from "./notes.ts";
import { isInArchive } from "./obstacles.ts";

interface Saved {
  account: Account;
  place: Place;
  info: StreamInfo;
}

/** What a restore of this stream's snapshot would not bring back, if anything. */
export function omissionFrom(saved: Saved, item: Item, { inventory }: Assessing): string | undefined {
  const { account, place, info } = saved;
  const { config, state } = info;
  const stream = String(config.name);
  const { version } = account.server;
  const archive = archiveOf(version);
  const lacks = (what: string) => `A snapshot is taken, but ${what}.`;

  const isQueue = (config.retention ?? "limits") !== "limits" && state.messages > 0;
  const stranded = isQueue ? inventory.ask({ ask: "stranded", place, stream }, item) : undefined;
  if (stranded?.messages) return lacks(`a restore drops ${strandedMessages(stranded.messages)}`);

  const isOwn = isStream(item) && item.found?.info === info;
  const [mirror] = objectsIn(config.mirror);
  const origin = mirror && !mirror.external ? inventory.streams(account).get(String(mirror.name)) : undefined;
  // A mirror's intake cannot be stopped.
  if (isOwn && deletes(item) && origin?.before?.retention !== undefined)
    return lacks(
      `${nameOf(origin)} lets go of what this mirror takes, so any message that comes after the snapshot is lost`,
    );
  const question = timedQuestion(info, archive, Boolean(isOwn && item.target?.config.allow_msg_ttl));
  const timed = question && inventory.ask({ ask: "carrying", place, ...question }, item);
  if (timed?.messages) return lacks(`a restore drops ${timedMessages(timed.messages)}`);

  const leftOut = listOf(archive === "files" ? inventory.consumers({ account, stream }, item) : undefined)
    .filter(({ info }) => info && isUsersConsumer(info.config) && !isInArchive(archive, config, info.config))
    .map(({ name }) => name);
  if (leftOut.length === 0) return undefined;
  return lacks(
    `NATS ${version} leaves out consumers with mem_storage or fewer replicas than their stream: ${listSome(leftOut)}`,
  );
}

export const strandedMessages = (count: number) =>
  `up to ${formatCount(count, "message")} that no consumer will deliver again, such as those past max_deliver or outside every filter`;

export const timedMessages = (count: number) =>
  `each message whose Nats-TTL has passed, and up to ${formatCount(count)} have one`;
