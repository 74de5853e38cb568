import { createFileRoute } from "@tanstack/react-router";
import { SettingsPage } from "../../features/settings/settings-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/settings")({
  validateSearch: textParams("pointer"),
  component: SettingsPage,
});
