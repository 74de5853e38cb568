/** Weakest first: each may do all that those before it may. */
export const ROLES = ["viewer", "planner", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** What an action needs. `owner` is an admin for all tenants. */
export type Level = Role | "owner";

export interface Grant {
  role: Role;
  /** null for all. */
  tenants: readonly string[] | null;
}

export function reaches({ role, tenants }: Grant, level: Level): boolean {
  return level === "owner" ? role === "admin" && tenants === null : ROLES.indexOf(role) >= ROLES.indexOf(level);
}

/** The keys of a tenant that an operator may change; the rest need an admin. */
export const OPERATOR_TENANT_KEYS: readonly string[] = ["variables", "defaultLabels"];

export const MIN_PASSWORD_LENGTH = 12;
