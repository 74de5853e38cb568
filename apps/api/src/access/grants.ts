import { type Role, reaches } from "@headgate/shared";
import type { rows, Tx } from "../platform/index.ts";

interface Grant {
  role: Role;
  tenants: string[] | null;
}

/** "All" has a column of its own, so that a list that becomes empty means none. */
export function tenantColumns(tenants: string[] | null | undefined) {
  return { allTenants: !tenants, tenants: [...new Set(tenants)] };
}

export function grantOf({ role, allTenants, tenants }: rows.User | rows.Token): Grant {
  return { role, tenants: allTenants ? null : tenants };
}

export function tokenGrant(token: rows.Token) {
  return { ...grantOf(token), manifests: token.allManifests ? null : token.manifests };
}

/** The single sign-on provider has not confirmed them lately, so they may have been removed there. */
export function isLapsed({ ssoUntil }: rows.User): boolean {
  return ssoUntil !== null && ssoUntil <= new Date();
}

/** The role and the tenants that both grants allow. */
export function narrowest(a: Grant, b: Grant): Grant {
  return {
    role: reaches(a, b.role) ? b.role : a.role,
    tenants: a.tenants?.filter((slug) => b.tenants?.includes(slug) ?? true) ?? b.tenants,
  };
}

/** For a deleted tenant, so that a later one with its slug starts with nobody. */
export async function withdrawGrants(tx: Tx, slug: string): Promise<void> {
  await tx.$executeRaw`UPDATE tokens SET tenants = array_remove(tenants, ${slug}) WHERE ${slug} = ANY(tenants)`;
  await tx.$executeRaw`UPDATE users SET tenants = array_remove(tenants, ${slug}) WHERE ${slug} = ANY(tenants)`;
}
