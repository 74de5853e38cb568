import { createFileRoute } from "@tanstack/react-router";
import { PlanPage } from "../../../features/plans/plan-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/plans/$id")({
  validateSearch: textParams("q", "show"),
  component: PlanPage,
});
