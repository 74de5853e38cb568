import { createFileRoute } from "@tanstack/react-router";
import { ManifestsPage } from "../../../../../features/manifests/manifests-page.tsx";

export const Route = createFileRoute("/_app/tenants/$slug/manifests/")({
  component: ManifestsPage,
});
