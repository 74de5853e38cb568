import type { Forecast, Point } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { DAY_MS } from "./readings.ts";

const FURTHEST_MS = 365 * DAY_MS;
/** A shorter trend says nothing. */
const SHORTEST_MS = 5000;
const MEASURES = { max_bytes: "bytes", max_msgs: "messages" } as const;

/** The limit that a stream reaches first if it goes on growing as in `points`, which end with the present. */
export function forecastOf(points: readonly Point[], config: Config): Forecast | null {
  const forecasts = (Object.keys(MEASURES) as Forecast["limit"][]).flatMap((limit) => {
    const series = points.map((point) => ({ at: Date.parse(point.at), value: point[MEASURES[limit]] ?? 0 }));
    // What came before a purge is another story.
    const trend = series.slice(
      Math.max(0, ...series.map(({ value }, index) => (value < (series[index - 1]?.value ?? 0) / 2 ? index : 0))),
    );
    const [first, now, most] = [trend[0], trend.at(-1), Number(config[limit])];
    if (!first || !now || !(most > now.value) || now.at - first.at < SHORTEST_MS) return [];
    const leftMs = ((most - now.value) * (now.at - first.at)) / (now.value - first.value);
    // By then all that it holds today has aged out, and it has stopped growing.
    const ageMs = Number(config.max_age) / 1e6;
    return leftMs > 0 && leftMs <= FURTHEST_MS && !(ageMs > 0 && leftMs > ageMs) ? { limit, at: now.at + leftMs } : [];
  });
  const [soonest] = forecasts.sort((a, b) => a.at - b.at);
  if (!soonest) return null;
  return { limit: soonest.limit, at: new Date(soonest.at).toISOString(), refuses: config.discard === "new" };
}
