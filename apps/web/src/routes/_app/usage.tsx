import { createFileRoute } from "@tanstack/react-router";
import { UsagePage } from "../../features/health/usage-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/usage")({
  validateSearch: textParams("q", "month"),
  component: UsagePage,
});
