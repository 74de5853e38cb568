import { originsOf, type Sourced, type StreamInfo, type StreamState, toInt } from "@headgate/shared";
import { headerOf, scan } from "./scan.ts";
import type { Session } from "./session.ts";

const MOST_LOOKED_AT = 256;
/** The stream, the sequence, a filter, a transform, the subject, and from 2.15 the identity. */
const SOURCE = /^([^ ]+?)(?::\w+)? (\d+)(?:(?: [^ ]+){3} ([^ ]+))?/;

/** Reads a stream's newest messages for how far it has got in each source, as the server does when it starts. */
export async function readSourced(session: Session, info: StreamInfo): Promise<Sourced> {
  const state = info.state as StreamState;
  const names = originsOf(info.config).map(({ name }) => String(name));
  // The header tells two sources of one name apart only by a hash.
  const open = new Set(names.filter((name) => names.indexOf(name) === names.lastIndexOf(name)));
  const areDistinct = open.size === names.length;
  const reached: [string, bigint][] = [];
  const identified: string[] = [];
  let [seen, oldest] = [0, state.last_ts];
  if (state.messages > 0 && open.size > 0) {
    await scan(session, info, [state.last_seq, state.first_seq], (message) => {
      const [, name = "", seq = "0", identity] = SOURCE.exec(headerOf(message, "Nats-Stream-Source") ?? "") ?? [];
      if (open.delete(name)) {
        reached.push([name, BigInt(seq)]);
        if (identity) identified.push(name);
      }
      oldest = message.time;
      return ++seen >= MOST_LOOKED_AT || open.size === 0;
    });
  }
  const sawAll = areDistinct && BigInt(seen) === BigInt(state.last_seq);
  return {
    reached: Object.fromEntries(reached.map(([name, seq]) => [name, toInt(seq)])),
    identified,
    since: sawAll ? undefined : areDistinct ? oldest : state.last_ts,
  };
}
