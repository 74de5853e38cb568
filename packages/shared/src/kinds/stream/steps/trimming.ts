import type { Config } from "../../../fields/index.ts";
import type { Found, Write } from "../../../plan/index.ts";
import { closesToTrim } from "../hazards/trim.ts";
import { intakeOf, isParked, takingAnyFilter, withoutPublishers } from "../intake.ts";

/** Lowers the limit for each subject with nothing coming in. The other changes wait, since a move would keep it closed. */
export function trimming({ place, stream, info, config, account }: Found, after: Config, phase: number): Write[] {
  const { version } = account.server;
  const intake = intakeOf(info.config, version);
  if (!intake || !closesToTrim(config, after, version)) return [];
  const name = { place, stream, phase };
  const limited = { ...info.config, max_msgs_per_subject: after.max_msgs_per_subject as number };
  if (isParked(limited)) return [{ ...name, op: "update", body: limited }];
  const body = takingAnyFilter(withoutPublishers(limited, version), version);
  return [
    { ...name, op: "close", intake, version, aside: true },
    { ...name, op: "update", body },
    { ...name, op: "open", intake, version, aside: true },
  ];
}
