import { createFileRoute } from "@tanstack/react-router";
import { TenantsPage } from "../../../features/tenants/tenants-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/")({
  validateSearch: textParams("q", "show"),
  component: TenantsPage,
});
