import { createFileRoute } from "@tanstack/react-router";
import { ImportPage } from "../../../../features/import/import-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/import")({
  validateSearch: textParams("format"),
  component: ImportPage,
});
