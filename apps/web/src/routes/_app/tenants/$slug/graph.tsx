import { createFileRoute } from "@tanstack/react-router";
import { GraphPage } from "../../../../features/graph/graph-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/graph")({
  validateSearch: textParams("q", "plan"),
  component: GraphPage,
});
