import type { TenantStatus } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Anchor, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, Navigate } from "@tanstack/react-router";
import { Building2, CircleDashed, CircleDot, GitCompareArrows, LoaderCircle, Plus } from "lucide-react";
import { StatusBadge } from "../../components/badges.tsx";
import { type Filters, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { toneOf } from "../../components/findings.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { OwnBackupTrouble } from "../../components/own-backup-trouble.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState, Loaded, Loading } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { fleetStatusQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { Attention } from "./attention.tsx";

const FILTERS: Filters<TenantStatus> = {
  trouble: { label: "In trouble", test: ({ findings }) => findings > 0 },
  waiting: { label: "Changes waiting", test: ({ pending }) => pending > 0 },
  blocked: { label: "Blocked", test: ({ blockers }) => blockers > 0 },
  drifted: { label: "Drifted", test: ({ drifted }) => drifted > 0 },
  unreachable: { label: "Unreachable", test: ({ reachability }) => reachability === "unreachable" },
  failed: { label: "Last run failed", test: ({ lastRun }) => lastRun?.status === "failed" },
};

const COLUMNS: Column<TenantStatus>[] = [
  {
    header: "Tenant",
    width: "2fr",
    cell: ({ tenant, name }) => (
      <>
        <Link to="/tenants/$slug" params={{ slug: tenant }} className={`${rowLink} truncate`}>
          {name || tenant}
        </Link>
        {name && name !== tenant && <code className="muted">{tenant}</code>}
      </>
    ),
  },
  { header: "Server", width: "1fr", cell: (status) => <Reachability {...status} /> },
  { header: "Health", width: "1fr", cell: healthCell },
  {
    header: "Resources",
    width: "110px",
    cell: ({ resources }) => resources > 0 && <span className="muted">{formatCount(resources, "resource")}</span>,
  },
  { header: "Changes", width: "2fr", cell: changesCell },
  {
    header: "Last run",
    width: "210px",
    cell: ({ lastRun }) =>
      lastRun && (
        <>
          <StatusBadge status={lastRun.status} plain />
          <Time at={lastRun.createdAt} className="muted" />
        </>
      ),
  },
];

function Reachability({ reachability, detail, outdated }: TenantStatus) {
  if (reachability === "unknown" && outdated) return <Tag plain spin icon={LoaderCircle} label="Checking" />;
  return (
    <span title={detail ?? undefined}>
      {reachability === "pending" ? (
        <Tag plain icon={CircleDashed} label="Not there yet" />
      ) : (
        <StatusBadge status={reachability} plain />
      )}
    </span>
  );
}

function healthCell({ findings, worstFinding, reachability }: TenantStatus) {
  if (!worstFinding) return reachability === "reachable" && <span className="muted">Healthy</span>;
  return <Tag tone={toneOf(worstFinding)} title={worstFinding.detail} label={formatCount(findings, "finding")} />;
}

function changesCell({ pending, blockers, drifted, reachability, resources }: TenantStatus) {
  if (pending + blockers + drifted === 0) {
    return reachability === "reachable" && resources > 0 && <span className="muted">In sync</span>;
  }
  return (
    <>
      {pending > 0 && (
        <Tag tone="info" icon={CircleDot}>
          {formatCount(pending)} waiting
        </Tag>
      )}
      {blockers > 0 && <StatusBadge status="blocked" />}
      {drifted > 0 && (
        <Tag tone="warning" icon={GitCompareArrows}>
          {formatCount(drifted)} drifted
        </Tag>
      )}
    </>
  );
}

export function TenantsPage() {
  const admin = useCan("admin");
  const fleet = useQuery({
    ...fleetStatusQuery,
    refetchInterval: ({ state }) => (state.data?.some(({ outdated }) => outdated) ? 1500 : 15_000),
  });
  const add = admin && (
    <ButtonLink to="/welcome" leftSection={<Plus size={15} />}>
      Add tenant
    </ButtonLink>
  );
  return (
    <Page>
      <PageHeader title="Tenants" actions={add} />
      <Loaded query={fleet}>
        {(tenants) => {
          if (tenants.length > 0) return <TenantList tenants={tenants} />;
          if (fleet.isFetching) return <Loading />;
          if (admin && !fleet.error) return <Navigate to="/welcome" replace />;
          return (
            <EmptyState icon={Building2} title="No tenants to show">
              An admin can add one, or give you access to one.
            </EmptyState>
          );
        }}
      </Loaded>
      {admin && <LeftBehindLink />}
    </Page>
  );
}

function LeftBehindLink() {
  const { data } = useQuery({
    queryKey: ["deleted-tenants", "any"],
    staleTime: 0,
    queryFn: () => unwrap(api.GET("/deleted-tenants/snapshots", { params: { query: { limit: 1 } } })),
  });
  return (
    data?.items[0] && (
      <p className="muted">
        Deleted tenants have left{" "}
        <Anchor component={Link} to="/deleted-tenants" underline="always" inherit>
          snapshots that have yet to expire
        </Anchor>
        .
      </p>
    )
  );
}

function TenantList({ tenants }: { tenants: TenantStatus[] }) {
  const { shown, choices } = useFiltered(tenants, ({ tenant, name }) => [tenant, name], FILTERS);
  return (
    <Stack gap="sm">
      <OwnBackupTrouble />
      <Attention tenants={tenants} />
      <SearchAndChoices label="Search tenants" choices={choices} />
      {shown.length > 0 ? (
        <RowTable label="Tenants" columns={COLUMNS} items={shown} keyOf={({ tenant }) => tenant} />
      ) : (
        <NoMatch noun="tenant" />
      )}
    </Stack>
  );
}
