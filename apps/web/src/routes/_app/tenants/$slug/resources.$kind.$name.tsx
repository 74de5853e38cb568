import { createFileRoute } from "@tanstack/react-router";
import { ResourcePage } from "../../../../features/resources/resource-page.tsx";
import { textParams } from "../../../../lib/search.ts";

export const Route = createFileRoute("/_app/tenants/$slug/resources/$kind/$name")({
  validateSearch: textParams("view", "plan", "q", "show", "do", "seq", "time", "subject", "order"),
  component: ResourcePage,
});
