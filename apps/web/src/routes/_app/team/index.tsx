import { createFileRoute } from "@tanstack/react-router";
import { UsersPage } from "../../../features/team/users-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/team/")({
  validateSearch: textParams("q", "show"),
  component: UsersPage,
});
