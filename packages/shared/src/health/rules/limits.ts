import { type Remedy, THRESHOLDS } from "../../contract/index.ts";
import { replicasOf, type TierLimits } from "../../kinds/planning.ts";
import type { StreamInfo } from "../../plan/index.ts";
import { approximateSize, formatCount } from "../../values/index.ts";
import type { Watched } from "../facts.ts";
import type { Look, Trouble } from "./rule.ts";

/** A finding stays until the use has fallen to this share of its threshold. */
const CLEARS_AT = 0.9;
const CRITICAL = 0.95;

interface Gauge {
  name: string;
  used: number;
  limit: number;
  format(amount: number): string;
  /** What it refuses at the limit. Only messages make it critical. */
  refuses: "messages" | "streams" | "consumers" | "connections";
  /** How much the next one takes. */
  step: number;
}

export function* streamNearLimit({ facts }: Look): Iterable<Trouble> {
  for (const stream of facts.streams) {
    const { config, state } = stream.info;
    if (config.discard !== "new" || config.sealed) continue;
    const gauges: Gauge[] = [
      counted("max_msgs", state.messages, config.max_msgs, "messages"),
      sized("max_bytes", state.bytes, config.max_bytes, state.bytes / (state.messages || 1)),
    ];
    // Purging a bucket would take its keys.
    const remedy = stream.address.startsWith("stream/") && !config.deny_purge ? "purge" : "definition";
    yield* fullest(stream, "It", gauges, remedy);
  }
}

export function* accountNearLimit({ facts }: Look): Iterable<Trouble> {
  for (const account of facts.accounts) {
    const { info, streams, connections } = account;
    const tiers = Object.entries(info.tiers ?? {});
    const gauges =
      tiers.length > 0
        ? tiers.flatMap(([tier, { limits }]) => gaugesOf(limits, streams, tier))
        : gaugesOf(info.limits, streams);
    if (connections) gauges.push(counted("conn", connections.open, connections.most, "connections"));
    yield* fullest(account, "The account", gauges, account.address.startsWith("account/") ? "account" : "connection");
  }
}

/** A tier's limits count each message once, and the others count every replica. `max_consumers` is for each stream. */
function gaugesOf(limits: TierLimits, streams: StreamInfo[], tier?: string): Gauge[] {
  const use = { file: 0, memory: 0, streams: 0, consumers: 0 };
  for (const { config, state } of streams) {
    if (tier && tier !== `R${replicasOf(config)}`) continue;
    use.streams++;
    use.consumers = Math.max(use.consumers, state.consumer_count);
    use[config.storage === "memory" ? "memory" : "file"] += state.bytes * (tier ? 1 : replicasOf(config));
  }
  const of = tier ? ` in ${tier}` : "";
  return [
    sized(`storage${of}`, use.file, limits.max_storage),
    sized(`memory${of}`, use.memory, limits.max_memory),
    counted(`max_streams${of}`, use.streams, limits.max_streams, "streams"),
    counted(`max_consumers${of}`, use.consumers, limits.max_consumers, "consumers"),
  ];
}

function sized(name: string, used: number, limit: unknown, step = 1): Gauge {
  return { name, used, limit: Number(limit), format: approximateSize, refuses: "messages", step };
}

function counted(name: string, used: number, limit: unknown, refuses: Gauge["refuses"]): Gauge {
  return { name, used, limit: Number(limit), format: formatCount, refuses, step: 1 };
}

function* fullest(on: Watched, who: string, gauges: Gauge[], remedy: Remedy): Iterable<Trouble> {
  const fill = on.alerts.fill ?? THRESHOLDS.fill.default;
  const limited = gauges.filter(({ limit }) => limit > 0);
  const near = limited.flatMap((gauge) => {
    const isFull = gauge.used > 0 && gauge.used + gauge.step > gauge.limit;
    const share = gauge.used / gauge.limit;
    const lingering = share < fill && !isFull;
    const isCritical = !lingering && gauge.refuses === "messages" && (isFull || share >= CRITICAL);
    return lingering && share < fill * CLEARS_AT ? [] : { ...gauge, isFull, share, lingering, isCritical };
  });
  const [worst] = near.sort((a, b) => Number(b.isCritical) - Number(a.isCritical) || b.share - a.share);
  if (!worst) return;
  const { name, used, limit, format, refuses, isFull, share, lingering, isCritical } = worst;
  const figures = `${format(used)} of ${format(limit)}`;
  yield {
    on,
    code: "near-limit",
    severity: isCritical ? "critical" : "warning",
    detail: isFull
      ? `${who} has reached its ${name} (${figures}), and refuses new ${refuses}.`
      : `${who} has used ${Math.floor(share * 100)}% of its ${name} (${figures}), and refuses new ${refuses} at the limit.`,
    remedy,
    basis: [fill, ...limited.map((gauge) => gauge.limit)].join(" "),
    lingering,
  };
}
