import type { Config } from "../../../fields/index.ts";
import type { Found, Write } from "../../../plan/index.ts";
import { pickKeys } from "../../../values/index.ts";
import { mayTrimTooMany } from "../hazards/trim.ts";
import { intakeOf, isParked, takingAnyFilter, withParked } from "../intake.ts";

/** What a stream has to be given ahead of its other changes, if anything. */
export function limitAhead({ config, account }: Found, after: Config): Config | undefined {
  const isNeeded = mayTrimTooMany(config, after, account.server.version);
  return isNeeded ? pickKeys(after, (key) => key === "max_msgs_per_subject") : undefined;
}

/**
 * Lowers the limit for each subject while no message is published or expires. The stream's other changes follow, since
 * a move among a cluster's servers would keep it closed.
 */
export function trimming({ place, stream, info, config, account }: Found, limit: Config, phase: number): Write[] {
  const { version } = account.server;
  const name = { place, stream, phase };
  const trim = { ...name, op: "update" as const, trims: true as const };
  const limited: Config = { ...info.config, ...limit };
  const stopped = isParked(limited) ? undefined : intakeOf(limited, version);
  if (!stopped) return [{ ...trim, body: { ...limited, max_age: 0 }, undo: limited }];
  const intake = { ...stopped, ...pickKeys(config, (key) => key === "max_age") };
  return [
    { ...name, op: "close", intake, version, aside: true },
    { ...trim, body: takingAnyFilter(withParked(intake, limited, version), version) },
    { ...name, op: "open", intake, version, aside: true },
  ];
}
