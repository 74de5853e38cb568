import { type Account, type Answer, type Info, listed, normalOf, type Observation, Outage } from "../../plan/index.ts";
import type { ObjectName } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";
import { lookUpStream } from "../stream/questions.ts";
import { consumerBehaviour, standInFor } from "./behaviour.ts";

export interface ConsumerInfo extends Info {
  name: string;
  num_pending: number;
  num_ack_pending: number;
  num_redelivered: number;
  push_bound?: boolean;
  delivered?: Position;
  ack_floor?: Position;
}

interface Position {
  consumer_seq: number;
  stream_seq: Int;
}

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    consumers: { given: { stream: string }; answer: Listing<ConsumerInfo> };
    consumer: { given: { stream: string; consumer: string }; answer: ConsumerInfo | null };
  }
}

/** The messages that a consumer has yet to get, or to acknowledge. */
export const backlogOf = (info: ConsumerInfo) => info.num_pending + info.num_ack_pending;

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
