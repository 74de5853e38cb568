import {
  type Account,
  type Answer,
  type Info,
  listed,
  normalOf,
  type Observation,
  Outage,
  type StreamInfo,
} from "../../plan/index.ts";
import type { ObjectName } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";
import { lookUpStream } from "../stream/questions.ts";
import { consumerBehaviour, filtersOf, standInFor } from "./behaviour.ts";

export interface ConsumerInfo extends Info {
  name: string;
  num_pending: number;
  num_ack_pending: number;
  num_redelivered: number;
  num_waiting: number;
  paused?: boolean;
  push_bound?: boolean;
  delivered?: Position;
  ack_floor?: Position;
}

interface Position {
  consumer_seq: number;
  stream_seq: Int;
  last_active?: string;
}

/** Where a consumer stood when its stream ended at `lastSeq`, by its own figures. */
export interface Progress {
  filters: string[];
  delivered: Int;
  lastSeq: Int;
  pending: number;
  unacknowledged: number;
}

export interface Backlog {
  messages: number;
  exact: boolean;
}

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    consumers: { given: { stream: string }; answer: Listing<ConsumerInfo> };
    consumer: { given: { stream: string; consumer: string }; answer: ConsumerInfo | null };
    /** A consumer's backlog, counted from its stream. Never below the truth. */
    backlog: { given: { stream: string } & Progress; answer: Backlog };
  }
}

/** The messages that a consumer has yet to get, or to acknowledge, as the server says. It may say too few. */
export const backlogOf = (info: ConsumerInfo) => info.num_pending + info.num_ack_pending;

/**
 * What the `backlog` question needs, unless the stream has no room for more than the consumer says. `num_pending` is a
 * running count: it stays one short if it is read while a limit trims the stream, it lags on a replica, and with
 * `last_per_subject` it may count subjects. `state` must be from before `info`, so that no later message counts.
 */
export function progressInDoubt(info: ConsumerInfo, state: StreamInfo["state"]): Progress | undefined {
  const { num_pending: pending, num_ack_pending: unacknowledged } = info;
  const [delivered, lastSeq] = [info.delivered?.stream_seq ?? 0, state.last_seq];
  if (backlogOf(info) >= state.messages || pending >= BigInt(lastSeq) - BigInt(delivered)) return undefined;
  return { filters: filtersOf(info.config), delivered, lastSeq, pending, unacknowledged };
}

export function lookUpConsumer(name: ObjectName, observation: Observation): Answer<"consumer"> | undefined {
  const { place, stream, consumer = "" } = name;
  const parent = lookUpStream(name, observation);
  if (!parent || parent instanceof Outage) return parent;
  const listing = observation.read({ ask: "consumers", place, stream });
  if (!listing || listing instanceof Outage) return listing;
  return listed(listing, consumer) ?? observation.read({ ask: "consumer", place, stream, consumer });
}

export function lookUpStandIn(
  { place, stream, consumer = "" }: ObjectName,
  account: Account,
  observation: Observation,
) {
  if (!account.streams.get(stream)?.state.consumer_count) return undefined;
  const listing = observation.read({ ask: "consumers", place, stream });
  const info = listing instanceof Outage ? undefined : listing?.found.get(standInFor(consumer));
  return (
    info && { account, place, stream, consumer: info.name, info, config: normalOf(consumerBehaviour, info.config) }
  );
}
