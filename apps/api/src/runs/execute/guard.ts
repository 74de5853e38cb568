import {
  BEHAVIOURS,
  type ConsumerInfo,
  describeUpdate,
  equal,
  formatCount,
  type Int,
  lossOfCopy,
  lossOfUpdate,
  normalOf,
  Observation,
  Outage,
  type RequestWrite,
  type Step,
  type StreamInfo,
  seenOf,
  subjectsGivenUp,
  unclaimed,
} from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import { listConsumers, readInfo } from "../../nats/read.ts";
import { shortfall } from "./verify.ts";

/**
 * Looks at an object once more just before it is changed. Gives the reason if the plan no longer holds for it.
 * `savedTo` is the last sequence in the snapshot of a stream that is about to be deleted.
 */
export async function guard(
  servers: Servers,
  step: Step,
  write: RequestWrite,
  savedTo?: Int,
): Promise<string | undefined> {
  const { seen, address } = step;
  const earlier = step.writes.slice(0, step.writes.indexOf(write));
  const isNew = earlier.some(({ op }) => op === "create" || (op === "restore" && write.op !== "delete"));
  if (!seen || write.op === "create" || write.onCopy || isNew) return undefined;
  const { info, version } = await servers.use(write.place, async (session) => ({
    info: await readInfo(session, write),
    version: session.server.version,
  }));
  if (!info) return `${address} has gone since it was planned.`;
  const behaviour = BEHAVIOURS[step.kind];
  const config = normalOf(behaviour, info.config);
  const changed = `${address} has been changed on the server since it was planned.`;
  const stop = earlier.find((each) => each.op === "update" && each.stopsIntake);
  if (stop?.op === "update") {
    // Its config shows that it is the same stream, where `created` may have shifted with the update.
    if (shortfall(step, stop, info).length > 0) return changed;
  } else if (info.created !== seen.created) return `${address} has been made again since it was planned.`;
  const isUntouched = earlier.every(({ op }) => op === "snapshot" || op === "restore");
  if (isUntouched && !equal(seenOf({ info, config }), seen)) return changed;
  const { state } = info as StreamInfo;
  if (savedTo !== undefined && state.last_seq !== savedTo) return `${address} has stored messages since its snapshot.`;

  const arrived = (count: number) =>
    count > 0 ? `${address} would now lose ${formatCount(count, "message")}, where the plan counted none.` : undefined;
  const copy = step.writes.find((each) => each.op === "restore" && !each.snapshotId);
  if (step.loses || (step.loses === undefined && !copy)) return undefined;
  const observation = new Observation();
  const uncounted = ({ detail }: Outage) => `${address} could not be counted again. ${detail}`;
  if (step.narrowing) {
    const { place, stream } = write;
    const answer = await servers.observe(
      observation.settle(() => observation.read({ ask: "subjects", place, stream })),
    );
    if (answer instanceof Outage) return uncounted(answer);
    return arrived(subjectsGivenUp(answer?.counts ?? [], step.narrowing).reduce((sum, [, count]) => sum + count, 0));
  }
  if (write.consumer !== undefined) {
    const { num_pending: pending, num_ack_pending: unacknowledged } = info as ConsumerInfo;
    return step.drained ? arrived(pending + unacknowledged) : undefined;
  }
  if (step.countedTo !== undefined) return arrived(Number(BigInt(state.last_seq) - BigInt(step.countedTo)));
  const next = copy ?? write;
  if (next.op !== "update" && next.op !== "restore") return arrived(state.messages);
  if (
    copy?.op === "restore" &&
    write.op === "delete" &&
    copy.body.retention === "interest" &&
    config.retention !== "interest"
  ) {
    // The stream is read last, so that a message which is acknowledged in between does not count.
    const dropped = await servers.use(write.place, async (session) => {
      const consumers = [...(await listConsumers(session, write.stream)).found.values()];
      return unclaimed((await session.request<StreamInfo>(`STREAM.INFO.${write.stream}`)).state, consumers, false);
    });
    if (dropped > 0) return arrived(dropped);
  }
  const update = describeUpdate(
    step.kind,
    { ...write, info, config },
    next.op === "restore" ? next.version : version,
    normalOf(behaviour, next.body),
  );
  let outage: Outage | undefined;
  const count = () =>
    (copy ? lossOfCopy : lossOfUpdate)(update, (question) => {
      const answer = observation.read(question);
      if (!(answer instanceof Outage)) return answer;
      outage = answer;
      return undefined;
    });
  const loss = await servers.observe(observation.settle(count));
  return outage ? uncounted(outage) : arrived(loss?.messages ?? 0);
}
