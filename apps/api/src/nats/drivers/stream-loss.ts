import {
  behaviourOf,
  describeUpdate,
  lossOfCopy,
  lossOfUpdate,
  normalOf,
  type ObjectName,
  Observation,
  Outage,
  type RequestWrite,
  type Step,
  type StreamInfo,
  unclaimed,
} from "@headgate/shared";
import { listConsumers } from "../read.ts";
import { leftAfterDraining } from "./draining.ts";
import type { Places } from "./driver.ts";
import type { Now } from "./guard.ts";

export async function countStreamLoss(
  servers: Places,
  step: Step,
  write: RequestWrite,
  now: Now,
): Promise<number | Outage> {
  const copy = step.writes.find((each) => each.op === "restore" && !each.snapshotId);
  if (step.loses === undefined && !copy) return 0;
  const next = copy ?? write;
  if (step.drains && next.op === "delete") return leftAfterDraining(servers, write);
  const { state } = now.info as StreamInfo;
  if (step.countedTo !== undefined) return storedSinceSnapshot(step, state);
  if (next.op !== "update" && next.op !== "restore") return state.messages;

  const turnsToInterest =
    copy?.op === "restore" && copy.body.retention === "interest" && now.config.retention !== "interest";
  const dropped = turnsToInterest && write.op === "delete" ? await countUnclaimed(servers, write) : 0;
  const version = next.op === "restore" ? next.version : now.version;
  const update = describeUpdate(step.kind, { ...write, ...now }, version, normalOf(behaviourOf(step.kind), next.body));
  const observation = new Observation();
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
function countUnclaimed(servers: Places, { place, stream }: ObjectName): Promise<number> {
  return servers.use(place, async (session) => {
    const consumers = [...(await listConsumers(session, stream)).found.values()];
    return unclaimed((await session.request<StreamInfo>(`STREAM.INFO.${stream}`)).state, consumers, false);
  });
}
