import { createFileRoute } from "@tanstack/react-router";
import { CompliancePage } from "../../features/policies/compliance-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/compliance")({
  validateSearch: textParams("q", "show"),
  component: CompliancePage,
});
