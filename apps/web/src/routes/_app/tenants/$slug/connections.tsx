import { createFileRoute } from "@tanstack/react-router";
import { ConnectionsPage } from "../../../../features/connections/connections-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/connections")({
  validateSearch: textParams("edit"),
  component: ConnectionsPage,
});
