import { type StreamState, troubleWithOrigin } from "../../kinds/planning.ts";
import { type Facts, pathOf, type WatchedStream } from "../facts.ts";
import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

export function* copyStalled({ facts }: Look): Iterable<Trouble> {
  yield* mirrorsAhead(facts);
  for (const on of facts.streams) {
    const { mirror, sources } = on.info;
    const stalled = (mirror ? [mirror] : (sources ?? [])).filter(
      (origin) => troubleWithOrigin(origin) && !origin.name.startsWith("_headgate"),
    );
    const [first] = stalled.sort((a, b) => Number(!a.error) - Number(!b.error) || a.name.localeCompare(b.name));
    if (!first) continue;
    const through = first.external?.api ? ` through ${first.external.api}` : "";
    const others = stalled.length > 1 ? ` ${stalled.length - 1} more of its sources have stalled.` : "";
    yield {
      on,
      code: "copy-stalled",
      severity: "critical",
      detail: `Its ${mirror ? "mirror" : "source"} of ${first.name}${through} is not copying: ${troubleWithOrigin(first)}.${others}`,
      remedy: "definition",
      // A new copy, or one on a server that has just started, takes a while to reach its origin.
      afterMs: first.error ? A_MOMENT_MS : 2 * A_MOMENT_MS,
    };
  }
}

/**
 * Once its origin has been restored or made again, a mirror waits for a sequence that is far off, and reports no error.
 * A busy origin that was merely listed first is behind in time as well.
 */
function* mirrorsAhead({ streams }: Facts): Iterable<Trouble> {
  const stateOf = ({ info }: WatchedStream) => info.state as StreamState;
  let byPath: Map<string, WatchedStream> | undefined;
  for (const on of streams) {
    const { mirror } = on.info;
    if (!mirror || mirror.external?.api || troubleWithOrigin(mirror)) continue;
    byPath ??= new Map(streams.map((stream) => [stream.path, stream]));
    const origin = byPath.get(pathOf(on.place, mirror.name));
    if (!origin) continue;
    const [own, its] = [stateOf(on), stateOf(origin)];
    if (own.last_seq <= its.last_seq || !(Date.parse(its.last_ts) > Date.parse(own.last_ts))) continue;
    const detail = `It is at the sequence ${own.last_seq}, ahead of ${mirror.name} at ${its.last_seq}, and leaves out the new messages up to there. Delete it, and make it again.`;
    yield { on, code: "copy-stalled", severity: "critical", detail, remedy: "definition", afterMs: A_MOMENT_MS };
  }
}
