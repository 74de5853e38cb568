import { createFileRoute } from "@tanstack/react-router";
import { RunPage } from "../../../features/runs/run-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/runs/$id")({
  validateSearch: textParams("show"),
  component: RunPage,
});
