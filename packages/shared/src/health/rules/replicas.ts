import type { Severity } from "../../contract/index.ts";
import { replicasOf } from "../../kinds/planning.ts";
import type { Peer, Raft } from "../../plan/index.ts";
import { formatCount, listSome, SECOND } from "../../values/index.ts";
import type { Watched } from "../facts.ts";
import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

/** Under load a replica is often not current, but it is heard from, and not far behind. */
const LONGEST_SILENCE = 3 * SECOND;
const MOST_LAG = 10_000;

export function* replicaDown({ facts }: Look): Iterable<Trouble> {
  // The listing has waited for these, and asked twice.
  for (const on of facts.unread)
    if (on.why === "silent") yield troubleOn(on, "critical", `It exists but ${on.detail}. Bring its servers back.`, 0);
  for (const stream of facts.streams) {
    const own = judge(stream, stream.info.cluster, replicasOf(stream.info.config));
    yield* own;
    // Its consumers are on the same servers, and would only repeat it.
    if (own.every(({ lingering }) => lingering))
      for (const consumer of stream.consumers) yield* judge(consumer, consumer.info.cluster, 1);
  }
}

function judge(on: Watched, cluster: Raft | undefined, wanted: number): Trouble[] {
  if (!cluster) return [];
  const { leader, replicas = [] } = cluster;
  if (!leader && (wanted > 1 || replicas.length > 0))
    return [troubleOn(on, "critical", "It has no leader, and so serves nobody. Bring its servers back.")];
  const down = replicas.flatMap((peer) => stateOf(peer) ?? []);
  if (down.length > 0) return [troubleOn(on, "warning", `Its replica on ${listSome(down)}.`)];
  if (replicas.length + 1 < wanted)
    return [troubleOn(on, "warning", `It has ${replicas.length + 1} of its ${wanted} replicas. Add a server.`)];
  // For its first seconds, a new leader takes a dead replica for current.
  const doubted = replicas.find((peer) => !peer.current || isSilent(peer));
  return doubted
    ? [{ ...troubleOn(on, "warning", `Its replica on ${doubted.name} is not back yet.`), lingering: true }]
    : [];
}

const isSilent = ({ active = 0 }: Peer) => active <= 0 || active > LONGEST_SILENCE;

function stateOf(peer: Peer): string | undefined {
  const { name, current, offline, lag = 0 } = peer;
  if (offline) return `${name} is offline`;
  if (current) return undefined;
  if (isSilent(peer)) return `${name} does not answer`;
  return lag > MOST_LAG ? `${name} is ${formatCount(lag, "operation")} behind` : undefined;
}

function troubleOn(on: Watched, severity: Severity, detail: string, afterMs = A_MOMENT_MS): Trouble {
  return { on, code: "replica-down", severity, detail, remedy: "connection", afterMs };
}
