import { BadValue, compile, describe, evaluate, Meter, scopeOf, slugsAmong } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { invalidAt } from "../http/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { forEachTenant, visibleTenants } from "./tenants.ts";

/** The ids of the tenants that `where` picks. Throws 422 if it cannot judge one, so that none is left out by accident. */
export async function tenantsWhere(services: Services, actor: Actor, where: string | undefined): Promise<string[]> {
  const matches = where?.trim() ? readWhere(where) : undefined;
  const listed = (matches && slugsAmong(where ?? "")) || [];
  if (listed.length > 0) return visibleTenants(services, actor, listed);
  const all = await visibleTenants(services, actor);
  return matches ? forEachTenant(services, all, async (state) => (matches(state) ? state.id : undefined)) : all;
}

export function readWhere(where: string): (state: TenantState) => boolean {
  const listed = new Set(slugsAmong(where));
  if (listed.size > 0) return ({ slug }) => listed.has(slug);
  const source = /^\s*\$\{(.*)\}\s*$/s.exec(where)?.[1] ?? where;
  const orRefuse = <T>(work: () => T, context = ""): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof BadValue ? invalidAt("/where", context + error.message) : error;
    }
  };
  orRefuse(() => compile(source));
  return ({ documents, slug }) =>
    orRefuse(() => {
      const value = evaluate(source, scopeOf(documents, "tenant", new Meter()));
      if (typeof value !== "boolean") throw new BadValue(`where must give true or false, but gave ${describe(value)}.`);
      return value;
    }, `For the tenant ${slug} (has(vars.NAME) tests for a variable): `);
}
