import type { RunHead } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { useParams } from "@tanstack/react-router";
import { CirclePlay } from "lucide-react";
import { StatusBadge } from "../../components/badges.tsx";
import { authorColumn, idColumn } from "../../components/columns.tsx";
import { type Column, LoadedTable } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { api } from "../../lib/api.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { durationOf } from "./run.ts";

const COLUMNS: Column<RunHead>[] = [
  idColumn("Run", "/runs/$id"),
  { header: "Status", width: "150px", cell: ({ status }) => <StatusBadge status={status} plain /> },
  {
    header: "Outcome",
    width: "3fr",
    cell: (run) => (
      <span className="truncate">
        {run.error?.detail ?? `${formatCount(run.progress.done)} of ${formatCount(run.progress.total, "step")}`}
        {!run.error && durationOf(run) && <span className="muted"> in {durationOf(run)}</span>}
      </span>
    ),
  },
  authorColumn("Started"),
];

export function RunsPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const runs = usePaged(
    ["tenants", slug, "runs"],
    (cursor) => api.GET("/tenants/{slug}/runs", { params: { path: { slug }, query: { cursor } } }),
    5000,
  );
  return (
    <LoadedTable query={runs} label="Runs" columns={COLUMNS} keyOf={({ id }) => id}>
      <EmptyState icon={CirclePlay} title="No runs yet">
        Applying a plan starts a run. Each one is kept here, step by step.
      </EmptyState>
    </LoadedTable>
  );
}
