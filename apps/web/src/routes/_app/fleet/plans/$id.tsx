import { createFileRoute } from "@tanstack/react-router";
import { FleetPlanPage } from "../../../../features/fleet/fleet-plan-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/fleet/plans/$id")({
  validateSearch: textParams("q", "show"),
  component: FleetPlanPage,
});
