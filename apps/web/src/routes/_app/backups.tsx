import { createFileRoute } from "@tanstack/react-router";
import { BackupsPage } from "../../features/snapshots/backups-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/backups")({
  validateSearch: textParams("q", "show"),
  component: BackupsPage,
});
