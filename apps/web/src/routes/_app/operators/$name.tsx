import { createFileRoute } from "@tanstack/react-router";
import { OperatorPage } from "../../../features/operators/operator-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/operators/$name")({
  validateSearch: textParams("view", "q", "show"),
  component: OperatorPage,
});
