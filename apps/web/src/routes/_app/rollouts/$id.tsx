import { createFileRoute } from "@tanstack/react-router";
import { RolloutPage } from "../../../features/fleet/rollout-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/rollouts/$id")({
  validateSearch: textParams("q", "show"),
  component: RolloutPage,
});
