import type { Identity, Role } from "@headgate/shared/contract";
import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { api, problemOf, unwrap } from "./api.ts";
import { keepUnsavedFor } from "./unsaved.ts";

export type { Role };

// Not the contract's own list, whose module would bring zod into the first load.
const RANKS: Record<Role, number> = { viewer: 0, planner: 1, operator: 2, admin: 3 };

/** Who is signed in, or null. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  staleTime: 60_000,
  async queryFn(): Promise<Identity | null> {
    const identity = await unwrap(api.GET("/session")).catch((error) => {
      if (problemOf(error).status === 401) return null;
      throw error;
    });
    if (identity) keepUnsavedFor(identity);
    return identity;
  },
});

export const signInMethodsQuery = queryOptions({
  queryKey: ["sign-in-methods"],
  queryFn: () => unwrap(api.GET("/session/methods")),
});

export function useSession(): Identity | null {
  return useQuery(sessionQuery).data ?? null;
}

/** Whether the session has `role` or more for that tenant or, without a slug, for all tenants. */
export function allows(session: Identity | null, role: Role, slug?: string): boolean {
  if (!session || RANKS[session.role] < RANKS[role]) return false;
  // A token for some manifests is no admin of what the whole installation shares.
  if (session.manifests && role === "admin" && slug === undefined) return false;
  return session.tenants === null || (slug !== undefined && session.tenants.includes(slug));
}

/** Only for showing and hiding controls: the API decides. */
export function useCan(role: Role, slug?: string): boolean {
  return allows(useSession(), role, slug);
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => unwrap(api.DELETE("/session")),
    // A fresh page holds nothing of what this person could see.
    onSuccess: () => location.assign("/sign-in"),
  });
}
