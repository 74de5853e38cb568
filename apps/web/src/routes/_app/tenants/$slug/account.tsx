import { createFileRoute } from "@tanstack/react-router";
import { TenantAccountPage } from "../../../../features/accounts/tenant-account-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/account")({
  validateSearch: textParams("q", "show"),
  component: TenantAccountPage,
});
