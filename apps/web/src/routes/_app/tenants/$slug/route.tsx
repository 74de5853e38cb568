import { createFileRoute } from "@tanstack/react-router";
import { TenantLayout } from "../../../../app/tenant-layout.tsx";

export const Route = createFileRoute("/_app/tenants/$slug")({
  component: () => <TenantLayout slug={Route.useParams().slug} />,
});
