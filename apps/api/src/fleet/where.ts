import {
  BadValue,
  compile,
  describe,
  evaluate,
  inParts,
  Meter,
  parseJson,
  scopeOf,
  slugsAmong,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { asSettings, SETTINGS } from "../documents/revisions/index.ts";
import { invalidAt } from "../http/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { visibleTenants } from "./tenants.ts";

const JUDGED_AT_ONCE = 500;
const NONE = new Map<string, never>();

type Judged = Pick<TenantState, "slug" | "documents">;

/** The ids of the tenants that `where` picks. Throws 422 if it cannot judge one, so that none is left out by accident. */
export async function tenantsWhere(services: Services, actor: Actor, where: string | undefined): Promise<string[]> {
  const matches = where?.trim() ? readWhere(where) : undefined;
  const listed = (matches && slugsAmong(where ?? "")) || [];
  if (listed.length > 0) return visibleTenants(services, actor, listed);
  const all = await visibleTenants(services, actor);
  if (!matches) return all;
  const picked: string[] = [];
  for (const ids of inParts(all, JUDGED_AT_ONCE)) {
    await services.platform.background.turn();
    for (const tenant of await scopesOf(services, ids)) if (matches(tenant)) picked.push(tenant.id);
  }
  return picked;
}

/** Only the documents that `where` can read. Loading whole tenants would take far longer. */
async function scopesOf({ platform: { db }, states: { shared } }: Services, ids: string[]) {
  const rows = await db.$queryRaw<{ id: string; slug: string; body: string; pin: string | null }[]>`
    SELECT id::text, slug, body, (SELECT revision_id FROM pins WHERE tenant_id = id AND document = ${SETTINGS}) AS pin
    FROM tenants WHERE id = ANY(${ids}::uuid[]) ORDER BY slug`;
  const saved = await shared.saved(SETTINGS);
  const scopes: (Judged & { id: string })[] = [];
  for (const { id, slug, body, pin } of rows) {
    const settings = asSettings(pin ? await shared.revision(pin) : saved);
    scopes.push({
      id,
      slug,
      documents: { slug, tenant: parseJson(body), settings, manifests: NONE, blueprints: NONE },
    });
  }
  return scopes;
}

export function readWhere(where: string): (tenant: Judged) => boolean {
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
