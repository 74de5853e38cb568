import { createFileRoute } from "@tanstack/react-router";
import { SessionsPage } from "../../../features/team/sessions.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/team/sessions")({
  validateSearch: textParams("q"),
  component: SessionsPage,
});
