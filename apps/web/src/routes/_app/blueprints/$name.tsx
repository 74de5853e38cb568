import { createFileRoute } from "@tanstack/react-router";
import { BlueprintPage } from "../../../features/manifests/blueprint-page.tsx";
import { textParams } from "../../../lib/search.ts";

export const Route = createFileRoute("/_app/blueprints/$name")({
  validateSearch: textParams("line", "pointer", "tenant"),
  component: BlueprintPage,
});
