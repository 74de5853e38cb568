import { createFileRoute } from "@tanstack/react-router";
import { AuditPage } from "../../features/audit/audit-page.tsx";
import { textParams } from "../../lib/search.ts";

export const Route = createFileRoute("/_app/audit")({
  validateSearch: textParams("action", "target", "tenant", "actor", "from", "to", "entry"),
  component: AuditPage,
});
