import { createFileRoute } from "@tanstack/react-router";
import { PlansPage } from "../../../../features/plans/plans-page.tsx";

export const Route = createFileRoute("/_app/tenants/$slug/plans")({
  component: PlansPage,
});
