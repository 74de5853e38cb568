import { createFileRoute } from "@tanstack/react-router";
import { TenantHealthPage } from "../../../../features/health/health-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/health")({
  validateSearch: textParams("q", "show"),
  component: TenantHealthPage,
});
