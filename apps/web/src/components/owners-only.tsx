import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "../lib/session.ts";
import { EmptyState } from "./states.tsx";

/** Says why a page is closed, without asking the API, which would audit the refusal. */
export function OwnersOnly({ children }: { children: ReactNode }) {
  if (useCan("admin")) return children;
  return (
    <EmptyState icon={Lock} title="This page is for admins">
      It takes the admin role for all tenants.
    </EmptyState>
  );
}
