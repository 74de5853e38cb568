import { createFileRoute, redirect } from "@tanstack/react-router";
import { Shell } from "../app/shell.tsx";
import { sessionQuery, useSession } from "../lib/session.ts";
import { loginOf } from "../lib/unsaved.ts";

export const Route = createFileRoute("/_app")({
  async beforeLoad({ context, location }) {
    if (await context.queryClient.ensureQueryData(sessionQuery)) return;
    throw redirect({ to: "/sign-in", search: { next: location.pathname === "/" ? undefined : location.href } });
  },
  component: SignedIn,
});

/** Someone else may sign in from another tab. The pages then start afresh, without the edits that they held. */
function SignedIn() {
  const session = useSession();
  return session && <Shell key={loginOf(session)} />;
}
