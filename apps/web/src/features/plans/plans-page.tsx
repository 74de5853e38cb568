import type { PlanHead } from "@headgate/shared/contract";
import { Stack } from "@mantine/core";
import { Link, useParams } from "@tanstack/react-router";
import { FileDiff } from "lucide-react";
import { PlanStatusCell } from "../../components/approval.tsx";
import { SummaryTags } from "../../components/plan-verdict.tsx";
import { type Column, RowTable, rowLink, ShowOlder } from "../../components/row-table.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";

import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { usePaged } from "../../lib/use-paged.ts";

const COLUMNS: Column<PlanHead>[] = [
  {
    header: "Plan",
    width: "2fr",
    cell: ({ id, ref, mode }) => (
      <>
        <Link to="/plans/$id" params={{ id: String(id) }} className={rowLink}>
          {mode === "apply" ? "Plan" : "Offboarding"} <code>{shortId(String(id))}</code>
        </Link>
        {ref && <span className="muted truncate">{ref}</span>}
      </>
    ),
  },
  {
    header: "Status",
    width: "150px",
    cell: (plan) => <PlanStatusCell plan={plan} />,
  },
  { header: "Changes", width: "3fr", cell: ({ summary }) => <SummaryTags summary={summary} /> },
  {
    header: "Made",
    width: "220px",
    cell: ({ createdAt, author }) => (
      <span className="muted">
        <Time at={createdAt} /> by {author}
      </span>
    ),
  },
];

export function PlansPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const plans = usePaged(["tenants", slug, "plans"], (cursor) =>
    unwrap(api.GET("/tenants/{slug}/plans", { params: { path: { slug }, query: { cursor } } })),
  );
  return (
    <Loaded query={plans}>
      {(items) =>
        items.length === 0 ? (
          <EmptyState icon={FileDiff} title="No plans yet">
            A plan compares the definitions with the server and lists what would change. Making one changes nothing.
          </EmptyState>
        ) : (
          <Stack gap="sm">
            <RowTable label="Plans" columns={COLUMNS} items={items} keyOf={({ id }) => String(id)} />
            <ShowOlder query={plans} />
          </Stack>
        )
      }
    </Loaded>
  );
}
