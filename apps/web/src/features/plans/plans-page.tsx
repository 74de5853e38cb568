import type { PlanHead } from "@headgate/shared/contract";
import { useParams } from "@tanstack/react-router";
import { FileDiff } from "lucide-react";
import { PlanStatusCell } from "../../components/approval.tsx";
import { authorColumn, idColumn } from "../../components/columns.tsx";
import { SummaryTags } from "../../components/plan-verdict.tsx";
import { type Column, LoadedTable } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { api } from "../../lib/api.ts";
import { usePaged } from "../../lib/use-paged.ts";

const COLUMNS: Column<PlanHead>[] = [
  idColumn("Plan", "/plans/$id", ({ mode }) =>
    mode === "apply" ? "Plan" : mode === "recover" ? "Recovery" : "Offboarding",
  ),
  { header: "Status", width: "150px", cell: (plan) => <PlanStatusCell plan={plan} /> },
  { header: "Changes", width: "3fr", cell: ({ summary }) => <SummaryTags summary={summary} /> },
  authorColumn("Made"),
];

export function PlansPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const plans = usePaged(["tenants", slug, "plans"], (cursor) =>
    api.GET("/tenants/{slug}/plans", { params: { path: { slug }, query: { cursor } } }),
  );
  return (
    <LoadedTable query={plans} label="Plans" columns={COLUMNS} keyOf={({ id }) => String(id)}>
      <EmptyState icon={FileDiff} title="No plans yet">
        A plan compares the definitions with the server and lists what would change. Making one changes nothing.
      </EmptyState>
    </LoadedTable>
  );
}
