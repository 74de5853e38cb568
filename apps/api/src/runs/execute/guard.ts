import {
  BEHAVIOURS,
  type ConsumerInfo,
  describeUpdate,
  equal,
  formatCount,
  lossOfUpdate,
  normalOf,
  Observation,
  Outage,
  type Step,
  type StreamInfo,
  seenOf,
  type Write,
} from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import { readInfo } from "../../nats/read.ts";

/** Looks at an object once more just before it is changed. Gives the reason if the plan no longer holds for it. */
export async function guard(
  servers: Servers,
  step: Step,
  write: Write,
  isFirstWrite: boolean,
): Promise<string | undefined> {
  const { seen, address } = step;
  if (
    !seen ||
    write.op === "create" ||
    step.writes.some((each, index) => each.op === "create" && index < step.writes.indexOf(write))
  )
    return undefined;
  const { info, version } = await servers.use(write.place, async (session) => ({
    info: await readInfo(session, write),
    version: session.server.version,
  }));
  if (!info) return `${address} has gone since it was planned.`;
  if (info.created !== seen.created) return `${address} has been made again since it was planned.`;
  const behaviour = BEHAVIOURS[step.kind];
  const config = normalOf(behaviour, info.config);
  if (isFirstWrite && !equal(seenOf({ info, config }), seen))
    return `${address} has been changed on the server since it was planned.`;
  if (step.loses !== 0) return undefined;

  const arrived = (count: number) =>
    count > 0 ? `${address} would now lose ${formatCount(count, "message")}, where the plan counted none.` : undefined;
  if (write.consumer !== undefined) {
    const { num_pending: pending, num_ack_pending: unacknowledged } = info as ConsumerInfo;
    return step.drained ? arrived(pending + unacknowledged) : undefined;
  }
  if (write.op !== "update") return arrived((info as StreamInfo).state.messages);
  const update = describeUpdate(step.kind, { ...write, info, config }, version, normalOf(behaviour, write.body));
  const observation = new Observation();
  let outage: Outage | undefined;
  const count = () =>
    lossOfUpdate(update, (question) => {
      const answer = observation.read(question);
      if (!(answer instanceof Outage)) return answer;
      outage = answer;
      return undefined;
    });
  const loss = await servers.observe(observation.settle(count));
  return outage ? `${address} could not be counted again. ${outage.detail}` : arrived(loss?.messages ?? 0);
}
