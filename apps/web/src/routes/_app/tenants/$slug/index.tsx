import { createFileRoute } from "@tanstack/react-router";
import { ResourcesPage } from "../../../../features/resources/resources-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/")({
  validateSearch: textParams("q", "state", "kind"),
  component: ResourcesPage,
});
