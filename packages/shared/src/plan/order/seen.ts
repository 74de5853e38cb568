// What a step saw of its object, and whether that still holds.
import { serverDoes } from "../../fields/index.ts";
import { SCHEMAS } from "../../kinds/index.ts";
import { equal } from "../../values/index.ts";
import type { Found } from "../item.ts";
import { isSameCreation } from "../observe/observation.ts";
import { userMetadataOf } from "../record.ts";
import type { Seen, Step } from "./step.ts";

export function seenOf({ info, config }: Pick<Found, "info" | "config">): Seen {
  return { created: info.created, config, metadata: userMetadataOf(info.config) };
}

export const changedOnServer = ({ address }: Step) => `${address} has been changed on the server since it was planned.`;

/** How an object is no longer as a step saw it, if it is not. */
export function notAsSeen(step: Step, now: Seen | undefined, version = ""): string | undefined {
  const { seen } = step;
  const isSame = seen && now ? equal({ ...seen, created: "" }, { ...now, created: "" }) : seen === now;
  return (now && madeAgain(step, now.created, version)) ?? (isSame ? undefined : changedOnServer(step));
}

/** Why a step must leave an object with this creation time alone, if it must. */
export function madeAgain(step: Step, created: string, version = ""): string | undefined {
  const { address, kind, action, loses, seen } = step;
  if (!seen || isSameCreation(seen.created, created, version)) return undefined;
  // On these, an update between two restarts moves it by any amount.
  const mayHaveRestarted = SCHEMAS[kind].isListed && serverDoes(version, "shiftsCreated");
  if (!mayHaveRestarted) return `${address} has been made again since it was planned.`;
  if (action === "update" && loses === undefined) return undefined;
  return `${address} has another creation time than when it was planned. NATS ${version} can show that after a restart, as well as for one that was made again.`;
}
