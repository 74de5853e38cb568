import pMap from "p-map";
import { type Actor, canSee } from "../access/index.ts";
import type { Services, TenantState } from "../state/index.ts";

/** Tenants that are worked on at once. Most of them are waiting for a server. */
const CONCURRENCY = 64;
/** Tenants that are read from the database together. */
const PAGE = 128;

/** The ids of the tenants that the actor may see, in the order of their slugs. */
export async function visibleTenants(services: Services, actor: Actor, among?: string[]): Promise<string[]> {
  const slugs = among?.filter((slug) => canSee(actor, slug)) ?? actor.tenants;
  // One value for many rows costs the driver far less.
  const [row] = await services.platform.db.$queryRaw<{ ids: string | null }[]>`
    SELECT string_agg(id::text, ' ' ORDER BY slug) AS ids FROM tenants
    WHERE ${slugs === null} OR slug = ANY(${slugs ?? []}::text[])`;
  return row?.ids?.split(" ") ?? [];
}

/** Does `work` for each of these tenants, given by id or loaded, that still exists, and leaves out undefined. */
export async function forEachTenant<T>(
  services: Services,
  tenants: (string | TenantState)[],
  work: (state: TenantState) => Promise<T | undefined>,
): Promise<T[]> {
  async function* states() {
    for (let at = 0; at < tenants.length; at += PAGE) {
      for (const state of await Promise.all(
        tenants.slice(at, at + PAGE).map((each) => (typeof each === "string" ? services.states.load(each) : each)),
      )) {
        await services.platform.background.turn();
        if (state) yield state;
      }
    }
  }
  const results = await pMap(states(), work, { concurrency: CONCURRENCY });
  return results.filter((result) => result !== undefined);
}
