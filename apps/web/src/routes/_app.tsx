import { createFileRoute, redirect } from "@tanstack/react-router";
import { Shell } from "../app/shell.tsx";
import { sessionQuery } from "../lib/session.ts";

export const Route = createFileRoute("/_app")({
  async beforeLoad({ context, location }) {
    if (await context.queryClient.ensureQueryData(sessionQuery)) return;
    throw redirect({ to: "/sign-in", search: { next: location.pathname === "/" ? undefined : location.href } });
  },
  component: Shell,
});
