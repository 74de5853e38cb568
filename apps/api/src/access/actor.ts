import type { Role } from "@headgate/shared";
import type { FastifyRequest } from "fastify";

/** Who is calling, and what they may do. Plain JSON, so that a plan or a run can store it. */
export interface Actor {
  /** For people to read: an email address, a token's name, or `admin`. */
  name: string;
  /**
   * The person behind it, for telling an approver from an author: `user:ID`, also for a token that they made, or
   * `admin` for the admin token. A token made with the admin token counts as a person of its own, `token:ID`.
   */
  person: string;
  role: Role;
  /** Slugs; null for all. */
  tenants: string[] | null;
  /** Globs of the manifests that it may change; null for all. */
  manifests: string[] | null;
  userId?: string;
  tokenId?: string;
  sessionId?: string;
  /** Of the request, for the audit log. */
  address?: string;
  requestId?: string;
  /** Of the plan whose documents they are saving. */
  ref?: string | null;
}

const ALL_RIGHTS = { role: "admin", tenants: null, manifests: null } as const;

export const ADMIN_ACTOR: Actor = { name: "admin", person: "admin", ...ALL_RIGHTS };

/** Headgate itself, as in a scheduled check. */
export const SYSTEM_ACTOR: Actor = { name: "headgate", person: "headgate", ...ALL_RIGHTS };

/** What a token is called wherever it acts. A name that could pass for a person's, also by look-alike letters, is marked. */
export function actingName(tokenName: string): string {
  return /@|[^ -~]|^(admin|headgate|anonymous)$/i.test(tokenName) ? `token:${tokenName}` : tokenName;
}

/** Whether `approver` is `author` again, perhaps through a token. */
export function samePerson(author: Pick<Actor, "person">, approver: Pick<Actor, "person">): boolean {
  // The admin token's holder could have made any token that no user stands behind.
  return author.person === approver.person || (author.person === "admin" && approver.person.startsWith("token:"));
}

/** Adds what the audit log keeps of a request. */
export function fromRequest<T extends { name: string }>(actor: T, request: FastifyRequest) {
  return { ...actor, address: request.ip, requestId: request.id };
}

declare module "fastify" {
  interface FastifyRequest {
    /** Not set on a public route. */
    actor: Actor;
  }
}
