import type { Config } from "../../../fields/index.ts";
import type { Found, Write } from "../../../plan/index.ts";
import { pickKeys } from "../../../values/index.ts";
import { mayTrimTooMany } from "../hazards/trim.ts";
import { intakeOf, isParked, takingAnyFilter, withParked } from "../intake.ts";

/**
 * Lowers the limit for each subject while no message is published or expires. The stream's other changes follow, since
 * a move among a cluster's servers would keep it closed.
 */
export function trimming({ place, stream, info, config, account }: Found, after: Config, phase: number): Write[] {
  const { version } = account.server;
  if (!mayTrimTooMany(config, after, version)) return [];
  const name = { place, stream, phase };
  const limited: Config = { ...info.config, max_msgs_per_subject: after.max_msgs_per_subject as number };
  const stopped = isParked(limited) ? undefined : intakeOf(limited, version);
  if (!stopped) return [{ ...name, op: "update", body: { ...limited, max_age: 0 }, undo: limited }];
  const intake = { ...stopped, ...pickKeys(config, (key) => key === "max_age") };
  return [
    { ...name, op: "close", intake, version, aside: true },
    { ...name, op: "update", body: takingAnyFilter(withParked(intake, limited, version), version) },
    { ...name, op: "open", intake, version, aside: true },
  ];
}
