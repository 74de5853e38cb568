import { createFileRoute } from "@tanstack/react-router";
import { BlueprintsPage } from "../../../features/manifests/blueprints-page.tsx";

export const Route = createFileRoute("/_app/blueprints/")({
  component: BlueprintsPage,
});
