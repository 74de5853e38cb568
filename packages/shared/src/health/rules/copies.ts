import { troubleWithOrigin } from "../../kinds/planning.ts";
import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

export function* copyStalled({ facts }: Look): Iterable<Trouble> {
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
