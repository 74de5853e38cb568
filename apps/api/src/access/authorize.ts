import {
  equal,
  type Level,
  listSome,
  matchesGlob,
  OPERATOR_TENANT_KEYS,
  quote,
  reaches,
  type Tenant,
} from "@headgate/shared";
import { Problem } from "../http/index.ts";
import type { Actor } from "./actor.ts";

/** A problem that the audit log records. */
export class Refusal extends Problem {
  /** What the log says of it. */
  audited = this.message;

  constructor(
    status: number,
    code: string,
    detail: string,
    readonly tenant?: string,
    members?: Problem["members"],
  ) {
    super(status, code, detail, members);
  }
}

export function canSee(actor: Actor, slug: string): boolean {
  return actor.tenants === null || actor.tenants.includes(slug);
}

/** A Prisma filter on a slug. */
export function visibleSlugs(actor: Actor): { in: string[] } | undefined {
  return actor.tenants ? { in: actor.tenants } : undefined;
}

export function noSuchTenant(slug: string): string {
  return `There is no tenant ${quote(slug)}.`;
}

interface Wording {
  /** What is being done, as the subject of "… needs the admin role". */
  action?: string;
  /** The detail of the 404 for something that does not exist, so that a hidden one reads the same. */
  absent?: string;
}

/** Throws 404 if the tenant is hidden from the actor, and 403 if the actor's role is too weak. */
export function authorize(actor: Actor, level: Level, slug?: string, { action = "This", absent }: Wording = {}): void {
  if (slug !== undefined && !canSee(actor, slug))
    throw new Refusal(404, "not-found", absent ?? noSuchTenant(slug), slug);
  if (reaches(actor, level)) return;
  const needed = level === "owner" ? "admin role for all tenants" : `${level} role`;
  const held = `${actor.role}${level === "owner" && actor.tenants ? " for some tenants" : ""}`;
  throw new Refusal(403, "forbidden", `${action} needs the ${needed}, and ${quote(actor.name)} is ${held}.`, slug);
}

/** For saving or deleting a manifest. */
export function authorizeManifest(actor: Actor, slug: string, name: string): void {
  authorize(actor, "operator", slug, { action: "Changing a manifest" });
  authorizeDocument(actor, slug, `manifest/${name}`);
}

/** Keeps a token to its `manifests`. `document` is `manifest/NAME` or `blueprint/NAME`. */
export function authorizeDocument({ name, manifests }: Actor, slug: string, document: string): void {
  if (manifests === null || manifests.some((glob) => matchesGlob(`manifest/${glob}`, document))) return;
  const detail = `${quote(name)} may change only the manifests ${listSome(manifests)}, not ${document}.`;
  throw new Refusal(403, "forbidden", detail, slug);
}

/** For saving a tenant. Only the keys that differ count, so an operator may send the whole document back. */
export function authorizeTenantChange(actor: Actor, slug: string, before: Tenant | undefined, after: Tenant): void {
  authorize(actor, before ? "operator" : "owner", slug, { action: `${before ? "Changing" : "Creating"} a tenant` });
  const [was, is] = [before, after].map((tenant) => ({ ...tenant, name: tenant?.name ?? slug }));
  const keys = Object.keys({ ...was, ...is }) as (keyof Tenant)[];
  const guarded = keys.filter((key) => !OPERATOR_TENANT_KEYS.includes(key) && !equal(was?.[key], is?.[key]));
  if (guarded.length > 0) authorize(actor, "admin", slug, { action: `Changing the tenant's ${listSome(guarded)}` });
}

/** For making tokens and users, which would otherwise be a way around a token's `manifests`. */
export function authorizeGranting(actor: Actor): void {
  if (actor.manifests)
    throw new Refusal(403, "forbidden", "A token that is limited to some manifests cannot grant access.");
}
