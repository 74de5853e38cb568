import {
  type Documents,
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
import type { Tx } from "../platform/index.ts";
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

interface AuthorizeOptions {
  /** What is being done, as the subject of "… needs the admin role". */
  action?: string;
  /** The detail of the 404 for something that does not exist, so that a hidden one reads the same. */
  absent?: string;
  /** The caller keeps a token to its `manifests`. Without this, such a token may only read and plan. */
  ownManifests?: true;
}

/** Throws 404 if the tenant is hidden from the actor, and 403 if the actor's role is too weak or its manifests too few. */
export function authorize(actor: Actor, level: Level, slug?: string, asking: AuthorizeOptions = {}): void {
  const { action = "This", absent, ownManifests } = asking;
  if (slug !== undefined && !canSee(actor, slug))
    throw new Refusal(404, "not-found", absent ?? noSuchTenant(slug), slug);
  if (reaches({ ...actor, manifests: null }, level)) {
    if (!actor.manifests || level === "viewer" || level === "planner" || (ownManifests && level !== "owner")) return;
    throw beyondManifests(actor, slug, `${action} needs a login that is not.`);
  }
  const needed = level === "owner" ? "admin role for all tenants" : `${level} role`;
  const held = `${actor.role}${level === "owner" && actor.tenants ? " for some tenants" : ""}`;
  throw new Refusal(403, "forbidden", `${action} needs the ${needed}, and ${quote(actor.name)} is ${held}.`, slug);
}

/** For what covers the whole installation, whatever role it takes. */
export function authorizeAllTenants(actor: Actor, action: string): void {
  if (actor.manifests) throw beyondManifests(actor, undefined, `${action} needs a login that is not.`);
  if (actor.tenants)
    throw new Refusal(
      403,
      "forbidden",
      `${action} needs a login for all tenants, and ${quote(actor.name)} has only some.`,
    );
}

/** For saving or deleting a manifest. */
export function authorizeManifest(actor: Actor, slug: string, name: string): void {
  authorize(actor, "operator", slug, { action: "Changing a manifest", ownManifests: true });
  authorizeDocument(actor, slug, `manifest/${name}`);
}

/** `document` is `manifest/NAME` or `blueprint/NAME`. */
export function ownsDocument({ manifests }: Actor, document: string | undefined): boolean {
  return manifests === null || manifests.some((glob) => matchesGlob(`manifest/${glob}`, document ?? ""));
}

export function beyondManifests({ name, manifests }: Actor, slug: string | undefined, why: string): Refusal {
  const detail = `${quote(name)} is limited to the manifests ${listSome(manifests ?? [])}. ${why}`;
  return new Refusal(403, "forbidden", detail, slug);
}

/** Keeps a token to its `manifests`. `what` belongs to `document`, or to none. */
export function authorizeDocument(actor: Actor, slug: string, document: string | undefined, what?: string): void {
  if (ownsDocument(actor, document)) return;
  const why = what ? `${what} belongs to ${document ?? "none of them"}.` : `It cannot change ${document}.`;
  throw beyondManifests(actor, slug, why);
}

/** For saving a tenant. Only the keys that differ count, so an operator may send the whole document back. */
export function authorizeTenantChange(actor: Actor, slug: string, before: Tenant | undefined, after: Tenant): void {
  const action = `${before ? "Changing" : "Creating"} a tenant`;
  authorize(actor, before ? "operator" : "owner", slug, { action, ownManifests: true });
  const [was, is] = [before, after].map((tenant) => ({ ...tenant, name: tenant?.name ?? slug }));
  const keys = Object.keys({ ...was, ...is }) as (keyof Tenant)[];
  const guarded = keys.filter((key) => !OPERATOR_TENANT_KEYS.includes(key) && !equal(was?.[key], is?.[key]));
  if (guarded.length === 0) return;
  // Policies go by tags, so whoever could change their own would choose their own rules.
  if (guarded.includes("tags")) authorize(actor, "owner", slug, { action: "Changing the tenant's tags" });
  // Overrides have addresses, and so owners. The other keys are the whole tenant's.
  const ownManifests = guarded.every((key) => key === "overrides") || undefined;
  authorize(actor, "admin", slug, { action: `Changing the tenant's ${listSome(guarded)}`, ownManifests });
}

/**
 * Saves one of a tenant's documents, if what `change` makes of them stays within the actor's `manifests`.
 * `save` calls `lock` first in its transaction.
 */
export type SaveGuard = <T>(
  actor: Actor,
  slug: string,
  change: (documents: Documents) => Promise<Documents>,
  save: (lock: (tx: Tx) => Promise<void>) => Promise<T>,
) => Promise<T>;
