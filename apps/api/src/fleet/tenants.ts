import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { type Actor, visibleSlugs } from "../access/index.ts";
import type { Engine, TenantState } from "../state/index.ts";

/** Tenants that are worked on at once. Most of them are waiting for a server. */
const CONCURRENCY = 64;

/** Does `work` for each tenant that the actor may see, in the order of their slugs, and leaves out undefined. */
export async function forEachTenant<T>(
  engine: Engine,
  actor: Actor,
  work: (state: TenantState) => Promise<T | undefined>,
): Promise<T[]> {
  const tenants = await engine.platform.db.tenant.findMany({
    where: { slug: visibleSlugs(actor) },
    select: { id: true },
    orderBy: { slug: "asc" },
  });
  const limit = pLimit(CONCURRENCY);
  const results = await Promise.all(
    tenants.map(({ id }) =>
      limit(async () => {
        const state = await engine.states.load(id);
        // Other requests get their turn between tenants.
        await nextTurn();
        return state && work(state);
      }),
    ),
  );
  return results.filter((result) => result !== undefined);
}
