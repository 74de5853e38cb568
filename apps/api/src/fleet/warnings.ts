import { formatCount, listSome, slugsAmong, type Warning } from "@headgate/shared";
import type { FleetPlanBody } from "./plan.ts";

interface TenantWarnings {
  slug: string;
  blueprints: string[];
  warnings: Warning[];
}

const MOST_LISTED = 50;

/** The tenants' warnings, and those for a misspelt blueprint or slug, which would read as "no changes". */
export function fleetWarnings(planned: TenantWarnings[], { draft, where, documents }: FleetPlanBody): Warning[] {
  const listed = new Set(planned.flatMap(({ blueprints }) => blueprints));
  const unused = Object.keys(draft?.blueprints ?? {})
    .filter((name) => !listed.has(name))
    .map((name) => ({
      code: "blueprint-unused",
      document: `blueprint/${name}`,
      detail: `No tenant in this plan lists the blueprint ${name}, so nothing in it was compared. Check its name, or add it to a tenant's blueprints.`,
    }));
  // A folder's plan leaves out the tenants that it has nothing for.
  return [...unused, ...(where && !documents ? unmatched(where, planned) : []), ...ofTenants(planned)];
}

/** It names no slug, since the plan's readers may not be allowed to know of those. */
function unmatched(where: string, planned: TenantWarnings[]): Warning[] {
  const listed = new Set(slugsAmong(where)).size;
  if (listed <= planned.length) return [];
  const detail = `where lists ${formatCount(listed, "slug")}, and this plan has a tenant for ${planned.length > 0 ? `only ${formatCount(planned.length)}` : "none"}. Check their spelling.`;
  return [{ code: "where-unmatched", detail }];
}

/** Equal warnings are said once, with their tenants. */
function ofTenants(planned: TenantWarnings[]): Warning[] {
  const groups = new Map<string, { warning: Warning; slugs: Set<string> }>();
  for (const { slug, warnings } of planned) {
    for (const warning of warnings) {
      const key = `${warning.address} ${warning.detail}`;
      const group = groups.get(key) ?? { warning, slugs: new Set() };
      group.slugs.add(slug);
      groups.set(key, group);
    }
  }
  const shown = [...groups.values()]
    // The cut must not hide that someone's work is undone.
    .sort((a, b) => Number(b.warning.code === "draft-replaced") - Number(a.warning.code === "draft-replaced"))
    .slice(0, MOST_LISTED)
    .map(({ warning: { code, address, policy, rule, detail }, slugs }) => ({
      code,
      address,
      policy,
      rule,
      detail: `For ${listSome([...slugs])}: ${detail}`,
    }));
  if (groups.size <= MOST_LISTED) return shown;
  const detail = `The tenants' own plans have ${formatCount(groups.size - MOST_LISTED, "more warning")}.`;
  return [...shown, { code: "more-warnings", detail }];
}
