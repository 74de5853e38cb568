import { createFileRoute } from "@tanstack/react-router";
import { TenantSettingsPage } from "../../../../features/settings/tenant-settings-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/settings")({
  validateSearch: textParams("pointer"),
  component: TenantSettingsPage,
});
