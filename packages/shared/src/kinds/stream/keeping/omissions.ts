import type { Place } from "../../../contract/index.ts";
import type { StreamInfo } from "../../../plan/index.ts";
import { formatCount, listSome } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import type { ConsumerInfo } from "../../consumer/questions.ts";
import type { Ask } from "../hazards/loss.ts";
import { archiveOf, timedQuestion } from "./contents.ts";
import { isInArchive } from "./obstacles.ts";

interface Saved {
  place: Place;
  info: StreamInfo;
  version: string;
  consumers(): ConsumerInfo[];
  /** The plan has it obey Nats-TTL from now on. */
  startsTtl?: boolean;
}

export const incomplete = (what: string) => `A snapshot is taken, but ${what}.`;

/** What a restore of this stream's snapshot would not bring back, if anything. */
export function omissionFrom({ place, info, version, consumers, startsTtl }: Saved, ask: Ask): string | undefined {
  const { config, state } = info;
  const archive = archiveOf(version);

  const isQueue = (config.retention ?? "limits") !== "limits" && state.messages > 0;
  const stranded = isQueue ? ask({ ask: "stranded", place, stream: String(config.name) }) : undefined;
  if (stranded?.messages) return incomplete(`a restore drops ${strandedMessages(stranded.messages)}`);

  const question = timedQuestion(info, archive, startsTtl);
  const timed = question && ask({ ask: "carrying", place, ...question });
  if (timed?.messages) return incomplete(`a restore drops ${timedMessages(timed.messages)}`);

  const leftOut = (archive === "files" ? consumers() : [])
    .filter((consumer) => isUsersConsumer(consumer.config) && !isInArchive(archive, config, consumer.config))
    .map(({ name }) => name);
  if (leftOut.length === 0) return undefined;
  return incomplete(
    `NATS ${version} leaves out consumers with mem_storage or fewer replicas than their stream: ${listSome(leftOut)}`,
  );
}

export const strandedMessages = (count: number) =>
  `up to ${formatCount(count, "message")} that no consumer will deliver again, such as those past max_deliver or outside every filter`;

export const timedMessages = (count: number) =>
  `each message whose Nats-TTL has passed, and up to ${formatCount(count)} have one`;
