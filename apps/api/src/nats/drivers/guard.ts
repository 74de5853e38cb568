import {
  behaviourOf,
  type Config,
  changedOnServer,
  formatCount,
  type Info,
  type Int,
  madeAgain,
  normalOf,
  notAsSeen,
  Outage,
  ownWrites,
  type RequestWrite,
  type Step,
  type StreamInfo,
  seenOf,
  toleratedLoss,
  trims,
  type Write,
  withIntake,
} from "@headgate/shared";
import { readInfo } from "../read.ts";
import { hasPublishesAfter } from "../scan.ts";
import type { Places } from "./driver.ts";
import { shortfall } from "./verify.ts";

/** An object just before its write. The config is normalised. */
export interface Now {
  info: Info;
  config: Config;
  version: string;
}

/** How many of its stream's messages a write would discard, were it sent now. */
type Count = (servers: Places, step: Step, write: RequestWrite, now: Now) => Promise<number | Outage>;

/** The guard of an object that the JetStream API describes. */
export const guardWith = (count: Count) => guard.bind(null, count);

/** That a step has just closed its own stream, or lifted its `max_age`, is no change by someone else. */
function asIfOpen({ writes }: Step, write: RequestWrite, info: Info | null): Info | null {
  const last = writes[writes.indexOf(write) - 1];
  if (info && trims(last) && last.undo) return { ...info, config: { ...info.config, max_age: last.undo.max_age ?? 0 } };
  if (!info || last?.op !== "close" || write.consumer !== undefined) return info;
  return { ...info, config: withIntake(info.config, last.intake) };
}

async function guard(
  countAgain: Count,
  servers: Places,
  step: Step,
  write: RequestWrite,
  savedTo?: Int,
): Promise<string | undefined> {
  const { seen, address, loses = 0 } = step;
  const own = ownWrites(step);
  const earlier = own.slice(0, own.indexOf(write));
  const isNew = earlier.some(({ op }) => op === "create" || (op === "restore" && write.op !== "delete"));
  if (!seen || write.op === "create" || write.onCopy || write.aside || isNew) return undefined;
  const { info, dialled } = await servers.use(write.place, async (session) => ({
    info: asIfOpen(step, write, await readInfo(session, write)),
    dialled: session.server.version,
  }));
  if (!info) return `${address} has gone since it was planned.`;
  const version = step.version ?? dialled;
  const config = normalOf(behaviourOf(step.kind), info.config);
  const stop = earlier.find((each): each is Write<"update"> => each.op === "update" && Boolean(each.stopsIntake));
  // Once it is stopped, its config shows that it is the same stream, where `created` may have shifted with the update.
  if (stop && shortfall(step, stop, info).length > 0) return changedOnServer(step);
  const isUntouched = earlier.every(({ op }) => op === "snapshot" || op === "restore");
  const change = isUntouched
    ? notAsSeen(step, seenOf({ info, config }), version)
    : !stop && madeAgain(step, info.created, version);
  if (change) return change;
  const lacksSome = (seq: Int) =>
    servers.use(write.place, (session) => hasPublishesAfter(session, info as StreamInfo, seq));
  if (savedTo !== undefined && (await lacksSome(savedTo))) return `${address} has stored messages since its snapshot.`;

  const count = await countAgain(servers, step, write, { info, config, version });
  if (count instanceof Outage) return `${address} could not be counted again. ${count.detail}`;
  if (count <= toleratedLoss(loses)) return undefined;
  return `${address} would now lose ${formatCount(count, "message")}, where the plan counted ${loses ? formatCount(loses) : "none"}.`;
}
