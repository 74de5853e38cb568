import { type ConsumerInfo, filtersOf, type Int, type StreamInfo, type StuckMessage } from "@headgate/shared";
import { findSince } from "./ranges.ts";
import { getMessage, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

/** NATS does not name a consumer's open messages, but the first of them is the next above its acknowledged floor. */
export async function findStuck(
  session: Session,
  stream: string,
  consumer: ConsumerInfo,
): Promise<{ state: StuckMessage["state"]; message?: StoredMessage }> {
  const { config, delivered, num_ack_pending: open, num_redelivered: repeated } = consumer;
  const firstFrom = async (seq: Int) => {
    const next = await Promise.all(
      filtersOf(config).map((filter) => getMessage(session, stream, { seq, next_by_subj: filter })),
    );
    const given = next.filter(
      (each) => each !== undefined && each.seq <= (delivered?.stream_seq ?? 0),
    ) as StoredMessage[];
    return given.sort((a, b) => (a.seq < b.seq ? -1 : 1))[0];
  };
  const aboveFloor =
    config.ack_policy === "none" ? undefined : await firstFrom(await firstOpenOf(session, stream, consumer));
  if (aboveFloor)
    return { message: aboveFloor, state: open === 0 ? "given-up" : repeated > 0 ? "redelivered" : "delivered" };

  // Once its deliveries are used up, the floor may pass a message. A work queue still holds it.
  const { retention } = (await session.request<StreamInfo>(`STREAM.INFO.${stream}`)).config;
  const held = retention === "workqueue" ? await firstFrom(1) : undefined;
  return { message: held, state: held || (repeated > 0 && open === 0) ? "given-up" : "none" };
}

/** A consumer that has acknowledged nothing may say 0 for its floor, wherever it began. */
async function firstOpenOf(
  session: Session,
  stream: string,
  { config, created, ack_floor: floor }: ConsumerInfo,
): Promise<Int> {
  if (floor?.stream_seq) return BigInt(floor.stream_seq) + 1n;
  const time = config.deliver_policy === "new" ? created : config.opt_start_time;
  return time ? findSince(session, { stream, time: String(time) }) : ((config.opt_start_seq ?? 1) as Int);
}
