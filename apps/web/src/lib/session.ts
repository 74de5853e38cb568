import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { api, problemOf, unwrap } from "./api.ts";

const ROLES = ["viewer", "planner", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface Session {
  name: string;
  role: Role;
  /** null for all of them. */
  tenants: string[] | null;
}

/** Who is signed in, or null. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  staleTime: 60_000,
  queryFn: (): Promise<Session | null> =>
    unwrap(api.GET("/session")).catch((error) => {
      if (problemOf(error).status === 401) return null;
      throw error;
    }),
});

export function useSession(): Session | null {
  return useQuery(sessionQuery).data ?? null;
}

/** Whether the session has `role` or more for that tenant or, without a slug, for all tenants. */
export function allows(session: Session | null, role: Role, slug?: string): boolean {
  if (!session || ROLES.indexOf(session.role) < ROLES.indexOf(role)) return false;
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
