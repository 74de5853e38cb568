import type { FleetPlanHead, Rollout } from "@headgate/shared/contract";
import { shortWhere } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { DatabaseBackup, FileDiff, Network } from "lucide-react";
import { PlanStatusCell } from "../../components/approval.tsx";
import { authorColumn, idColumn } from "../../components/columns.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Page, PageHeader, Section } from "../../components/page.tsx";
import { SummaryTags } from "../../components/plan-verdict.tsx";
import { type Column, LoadedTable } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { api } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { RolloutBadge } from "./looks.tsx";
import { PlanFleetButton } from "./plan-fleet.tsx";
import { isUnfinished } from "./planning.tsx";

const PAGE_SIZE = 10;

const PLAN_COLUMNS: Column<FleetPlanHead>[] = [
  idColumn("Plan", "/fleet/plans/$id", ({ mode }) => (mode ? "Recovery" : "Fleet plan")),
  { header: "Status", width: "140px", cell: (plan) => <PlanStatusCell plan={plan} /> },
  {
    header: "Tenants",
    width: "1.5fr",
    cell: ({ tenants: { total, blocked }, where }) => (
      <>
        <span>
          {formatCount(total, "tenant")}
          {blocked > 0 && `, ${formatCount(blocked)} blocked`}
        </span>
        {where && <code className="muted truncate">{shortWhere(where)}</code>}
      </>
    ),
  },
  {
    header: "Changes",
    width: "2fr",
    cell: ({ status, summary, progress }) =>
      isUnfinished(status) ? (
        <span className="muted">{formatCount(progress.done)} planned</span>
      ) : (
        <SummaryTags summary={summary} />
      ),
  },
  authorColumn("Made"),
];

const ROLLOUT_COLUMNS: Column<Pick<Rollout, "id" | "status" | "fleetPlanId" | "createdAt" | "author">>[] = [
  idColumn("Rollout", "/rollouts/$id"),
  { header: "Status", width: "140px", cell: ({ status }) => <RolloutBadge status={status} plain /> },
  {
    header: "Plan",
    width: "3.6fr",
    cell: ({ fleetPlanId }) => (
      <span className="muted">
        Fleet plan <code>{shortId(fleetPlanId)}</code>
      </span>
    ),
  },
  authorColumn("Started"),
];

export function FleetPage() {
  const plans = usePaged(
    ["fleet", "plans"],
    (cursor) => api.GET("/fleet/plans", { params: { query: { cursor, limit: PAGE_SIZE } } }),
    5000,
  );
  const rollouts = usePaged(
    ["fleet", "rollouts"],
    (cursor) => api.GET("/rollouts", { params: { query: { cursor, limit: PAGE_SIZE } } }),
    5000,
  );
  const start = <PlanFleetButton leftSection={<FileDiff size={15} />}>Plan the fleet</PlanFleetButton>;
  const none = plans.data?.length === 0 && !plans.hasNextPage;
  const actions = (
    <>
      <ButtonLink to="/backups" variant="default" leftSection={<DatabaseBackup size={15} />}>
        Backups
      </ButtonLink>
      {!none && start}
    </>
  );
  return (
    <Page>
      <PageHeader title="Fleet" description="One review for every tenant, applied in waves." actions={actions} />
      {none ? (
        <EmptyState icon={Network} title="No fleet plans yet" actions={start}>
          A fleet plan groups the tenants by what would change. Plan what is saved from here, or edit a blueprint or the
          settings and choose “Review for the fleet” there.
        </EmptyState>
      ) : (
        <div>
          {rollouts.data?.length !== 0 && (
            <Section title="Rollouts">
              <LoadedTable query={rollouts} label="Rollouts" columns={ROLLOUT_COLUMNS} keyOf={({ id }) => id} />
            </Section>
          )}
          <Section title="Fleet plans">
            <LoadedTable query={plans} label="Fleet plans" columns={PLAN_COLUMNS} keyOf={({ id }) => id} />
          </Section>
        </div>
      )}
    </Page>
  );
}
