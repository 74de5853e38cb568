import { createFileRoute } from "@tanstack/react-router";
import { ManifestPage } from "../../../../../features/manifests/manifest-page.tsx";
import { textParams } from "../../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/manifests/$name")({
  validateSearch: textParams("line", "pointer"),
  component: ManifestPage,
});
