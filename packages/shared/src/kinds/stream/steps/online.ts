import type { Found, Item, Scheduled, StreamInfo, Write } from "../../../plan/index.ts";
import { PHASE } from "../../phases.ts";
import { intakeOf } from "../intake.ts";

/**
 * A migration's `writes` in the order that keeps the original open: its snapshot, the restore that follows it, the
 * update that opens the copy, and only then its delete. That is aside, since the record is the copy's by then.
 */
export function onlineStep({ place, stream, account, info }: Found, writes: Write[], needs: Item[]): Scheduled {
  const phase = needs.length > 0 ? PHASE.migrateOnlineLate : PHASE.migrateOnline;
  const { config, state } = info as StreamInfo;
  const { version } = account.server;
  const follows = { place, stream, version, intake: intakeOf(config, version) };
  const copying = writes
    .filter(({ op }) => op !== "delete")
    .map((write): Write => (write.op === "restore" ? { ...write, phase, follows } : { ...write, phase }));
  const [name, doomed] = [
    { place, stream, phase },
    { config, still: false },
  ];
  return {
    needs,
    writes: [
      { ...name, op: "snapshot", cause: "migrate", version, bytes: state.bytes, doomed },
      ...copying,
      { ...name, op: "delete", aside: true },
    ],
  };
}
