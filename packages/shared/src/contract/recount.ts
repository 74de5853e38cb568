import { append, formatCount } from "../values/index.ts";
import type { Change, Hazard, Plan, Recount } from "./plan.ts";

export const hasLoss = ({ hazards }: Pick<Change, "hazards">) => hazards.some(({ code }) => code === "data-loss");

/** A stored plan as it reads now: each loss has today's count, and says so where that differs. */
export function withRecount(plan: Plan, { items, staleReason }: Recount): Plan {
  const counts = new Map<string, Recount["items"]>();
  for (const item of items) append(counts, item.address, item);
  const changes = plan.changes.map((change) => {
    const fresh = counts.get(change.address) ?? [];
    const today = (hazard: Hazard): Hazard => {
      const at = hazard.code === "data-loss" ? fresh.findIndex(({ stream }) => stream === hazard.stream) : -1;
      const [now] = at < 0 ? [] : fresh.splice(at, 1);
      if (!now || now.messages === hazard.messages) return hazard;
      const count = `${now.accuracy === "at-most" ? "up to " : ""}${formatCount(now.messages ?? 0, "message")}`;
      return {
        ...hazard,
        messages: now.messages,
        accuracy: now.accuracy,
        detail: `Now ${count}. When it was planned: ${hazard.detail}`,
      };
    };
    return { ...change, hazards: change.hazards.map(today) };
  });
  const warning = staleReason ? [{ code: "outdated", detail: `A run would stop if it began now. ${staleReason}` }] : [];
  return { ...plan, changes, warnings: [...warning, ...plan.warnings] };
}
