import pMap from "p-map";
import { type Actor, visibleSlugs } from "../access/index.ts";
import type { Engine, TenantState } from "../state/index.ts";

/** Tenants that are worked on at once. Most of them are waiting for a server. */
const CONCURRENCY = 64;
/** Tenants that are read from the database together. */
const PAGE = 128;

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
  async function* states() {
    for (let at = 0; at < tenants.length; at += PAGE) {
      for (const state of await Promise.all(tenants.slice(at, at + PAGE).map(({ id }) => engine.states.load(id)))) {
        await engine.platform.background.turn();
        if (state) yield state;
      }
    }
  }
  const results = await pMap(states(), work, { concurrency: CONCURRENCY });
  return results.filter((result) => result !== undefined);
}
