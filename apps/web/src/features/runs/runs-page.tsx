import type { RunHead } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { Link, useParams } from "@tanstack/react-router";
import { CirclePlay } from "lucide-react";
import { StatusBadge } from "../../components/badges.tsx";
import { type Column, RowTable, rowLink, ShowOlder } from "../../components/row-table.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { durationOf } from "./run.ts";

const COLUMNS: Column<RunHead>[] = [
  {
    header: "Run",
    width: "2fr",
    cell: ({ id, ref }) => (
      <>
        <Link to="/runs/$id" params={{ id }} className={rowLink}>
          Run <code>{shortId(id)}</code>
        </Link>
        {ref && <span className="muted truncate">{ref}</span>}
      </>
    ),
  },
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
  {
    header: "Started",
    width: "220px",
    cell: ({ createdAt, author }) => (
      <span className="muted">
        <Time at={createdAt} /> by {author}
      </span>
    ),
  },
];

export function RunsPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const runs = usePaged(
    ["tenants", slug, "runs"],
    (cursor) => unwrap(api.GET("/tenants/{slug}/runs", { params: { path: { slug }, query: { cursor } } })),
    5000,
  );
  return (
    <Loaded query={runs}>
      {(items) =>
        items.length === 0 ? (
          <EmptyState icon={CirclePlay} title="No runs yet">
            Applying a plan starts a run. Each one is kept here, step by step.
          </EmptyState>
        ) : (
          <Stack gap="sm">
            <RowTable label="Runs" columns={COLUMNS} items={items} keyOf={({ id }) => id} />
            <ShowOlder query={runs} />
          </Stack>
        )
      }
    </Loaded>
  );
}
