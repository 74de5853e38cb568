import { createFileRoute } from "@tanstack/react-router";
import { HealthPage } from "../../features/health/health-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/health")({
  validateSearch: textParams("q", "show"),
  component: HealthPage,
});
