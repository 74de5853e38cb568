/** Weakest first: each may do all that those before it may. */
export const ROLES = ["viewer", "planner", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** What an action needs. `owner` is an admin for all tenants and all manifests. */
export type Level = Role | "owner";

export interface Grant {
  role: Role;
  /** null for all. */
  tenants: readonly string[] | null;
  /** Set for a token that is limited to some manifests. */
  manifests?: readonly string[] | null;
}

export function reaches({ role, tenants, manifests }: Grant, level: Level): boolean {
  if (level === "owner") return role === "admin" && tenants === null && !manifests;
  return ROLES.indexOf(role) >= ROLES.indexOf(level);
}

/** The keys of a tenant that an operator may change; the rest need an admin. */
export const OPERATOR_TENANT_KEYS: readonly string[] = ["variables", "defaultLabels"];

export const MIN_PASSWORD_LENGTH = 12;
