import { setTimeout as sleep } from "node:timers/promises";
import {
  BEHAVIOURS,
  backlogOf,
  type Config,
  type ConsumerInfo,
  describeUpdate,
  type Info,
  lossOfCopy,
  lossOfUpdate,
  normalOf,
  type ObjectName,
  Observation,
  Outage,
  type RequestWrite,
  type Step,
  type StreamInfo,
  subjectsGivenUp,
  unclaimed,
} from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import { listConsumers, readInfo } from "../../nats/read.ts";

/** Consumers that acknowledge nothing for this long are not keeping up. */
const IDLE_MS = 1500;
const MOST_DRAINING_MS = 10_000;
const LOOK_MS = 20;

interface Now {
  info: Info;
  config: Config;
  version: string;
}

/** How many of its stream's messages a write would discard, were it sent now. */
export async function countAgain(
  servers: Servers,
  step: Step,
  write: RequestWrite,
  now: Now,
): Promise<number | Outage> {
  const copy = step.writes.find((each) => each.op === "restore" && !each.snapshotId);
  if (step.loses === undefined && !copy) return 0;
  const { place, stream } = write;
  const observation = new Observation();
  if (step.narrowing) {
    const answer = await servers.observe(
      observation.settle(() => observation.read({ ask: "subjects", place, stream })),
    );
    if (answer instanceof Outage) return answer;
    return subjectsGivenUp(answer?.counts ?? [], step.narrowing).reduce((sum, [, count]) => sum + count, 0);
  }
  const next = copy ?? write;
  if (step.drains && next.op === "delete") return leftAfterDraining(servers, write);
  if (write.consumer !== undefined) return step.dropsBacklog ? backlogOf(now.info as ConsumerInfo) : 0;
  const { state } = now.info as StreamInfo;
  if (step.countedTo !== undefined) return storedSinceSnapshot(step, state);
  if (next.op !== "update" && next.op !== "restore") return state.messages;

  const turnsToInterest =
    copy?.op === "restore" && copy.body.retention === "interest" && now.config.retention !== "interest";
  const dropped = turnsToInterest && write.op === "delete" ? await countUnclaimed(servers, write) : 0;
  const version = next.op === "restore" ? next.version : now.version;
  const update = describeUpdate(step.kind, { ...write, ...now }, version, normalOf(BEHAVIOURS[step.kind], next.body));
  let outage: Outage | undefined;
  const count = () =>
    (copy ? lossOfCopy : lossOfUpdate)(update, (question) => {
      const answer = observation.read(question);
      if (!(answer instanceof Outage)) return answer;
      outage = answer;
      return undefined;
    });
  const loss = await servers.observe(observation.settle(count));
  return outage ?? Math.min(state.messages, dropped + (loss?.messages ?? 0));
}

/** For a restore over a stream: what the plan counted, and what has arrived since. */
export function storedSinceSnapshot(
  { loses = 0, countedTo = 0 }: Step,
  state: Pick<StreamInfo["state"], "messages" | "last_seq">,
): number {
  return Math.min(state.messages, loses + Number(BigInt(state.last_seq) - BigInt(countedTo)));
}

/** The stream is read last, so that a message which is acknowledged in between does not count. */
function countUnclaimed(servers: Servers, { place, stream }: ObjectName): Promise<number> {
  return servers.use(place, async (session) => {
    const consumers = [...(await listConsumers(session, stream)).found.values()];
    return unclaimed((await session.request<StreamInfo>(`STREAM.INFO.${stream}`)).state, consumers, false);
  });
}

/**
 * Waits while a queue's or a consumer's workers finish the messages that it holds now. Gives 0 once they have,
 * or else how many it still holds.
 */
export async function leftAfterDraining(servers: Servers, name: ObjectName): Promise<number> {
  const look = async () => {
    const info = await servers.use(name.place, (session) => readInfo(session, name));
    if (!info) return { held: 0, done: 0 };
    if (!("state" in info)) return { held: backlogOf(info), done: info.ack_floor?.consumer_seq ?? 0 };
    return { held: info.state.messages, done: Number(info.state.last_seq) - info.state.messages };
  };
  const [first, began] = [await look(), performance.now()];
  let [last, movedAt] = [first, began];
  while (last.held > 0 && last.done < first.done + first.held) {
    if (performance.now() > Math.min(movedAt + IDLE_MS, began + MOST_DRAINING_MS)) return last.held;
    await sleep(LOOK_MS);
    const now = await look();
    if (now.done > last.done) movedAt = performance.now();
    last = now;
  }
  return 0;
}
