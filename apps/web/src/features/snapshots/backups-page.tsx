import type { OwnBackups, TenantBackups } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { DatabaseBackup } from "lucide-react";
import { filtersBy, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { Callout, EmptyState, Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Dated, Time } from "../../components/time.tsx";
import { allPages, api } from "../../lib/api.ts";
import { ownBackupsQuery } from "../../lib/health.ts";
import { BACKUP_LOOKS, BackupActions, refreshMs, useBackUpNow } from "./backup-parts.tsx";

const PROBLEMS_SHOWN = 3;
const WORST_FIRST = Object.keys(BACKUP_LOOKS);
const FILTERS = filtersBy(BACKUP_LOOKS, ({ status }: TenantBackups) => status);

const COLUMNS: Column<TenantBackups>[] = [
  {
    header: "Tenant",
    width: "2fr",
    cell: ({ tenant, name }) => (
      <Link to="/tenants/$slug/snapshots" params={{ slug: tenant }} className={rowLink}>
        {name || tenant}
      </Link>
    ),
  },
  { header: "Status", width: "160px", cell: ({ status }) => <Tag plain {...BACKUP_LOOKS[status]} /> },
  { header: "Data", width: "170px", cell: ({ asOf }) => asOf && <Dated verb="As of" at={asOf} /> },
  {
    header: "Streams",
    width: "5fr",
    cell: ({ streams, backedUp, problems }) => (
      <Stack gap={2}>
        <span>
          {formatCount(backedUp)} of {formatCount(streams)} backed up
        </span>
        {problems.slice(0, PROBLEMS_SHOWN).map(({ address, detail }) => (
          <span key={address} className="muted">
            <code>{address}</code> {detail}
          </span>
        ))}
        {problems.length > PROBLEMS_SHOWN && <span className="muted">The tenant's page has more.</span>}
      </Stack>
    ),
  },
];

export function BackupsPage() {
  const client = useQueryClient();
  const tenants = useQuery({
    queryKey: ["fleet", "backups", "tenants"],
    queryFn: () => allPages((cursor) => api.GET("/fleet/backups", { params: { query: { limit: 1000, cursor } } })),
    staleTime: 0,
    refetchInterval: ({ state }) => refreshMs(state.data),
  });
  const own = useQuery({
    ...ownBackupsQuery,
    refetchInterval: ({ state }) => refreshMs(state.data && [state.data]),
  });
  const backUp = useBackUpNow(undefined, () => client.invalidateQueries({ queryKey: ["fleet", "backups"] }));
  const isOn = tenants.data?.some(({ scheduled }) => scheduled > 0);
  return (
    <Page>
      <PageHeader
        crumbs={[{ label: "Fleet", to: "/fleet" }]}
        title="Backups"
        description="How old each tenant's data would be after a recovery."
        actions={<BackupActions backUp={isOn ? backUp : undefined} />}
      />
      <Stack gap="sm">
        <ProblemAlert error={backUp.error ?? own.error} />
        {own.data && own.data.status !== "off" && <OwnDatabase own={own.data} />}
        <Loaded query={tenants}>
          {(items) =>
            isOn ? (
              <Tenants items={items} />
            ) : (
              <EmptyState
                icon={DatabaseBackup}
                title="No stream has backups"
                actions={<ButtonLink to="/settings">Open the settings</ButtonLink>}
              >
                Set “Default backups” once, and every managed stream and bucket is backed up on that schedule.
              </EmptyState>
            )
          }
        </Loaded>
      </Stack>
    </Page>
  );
}

function OwnDatabase({ own: { status, asOf, detail } }: { own: OwnBackups }) {
  const { tone, label } = BACKUP_LOOKS[status];
  const standing = status === "impossible" ? "not backed up" : label.toLowerCase();
  return (
    <Callout tone={tone} title={`Headgate's own database: ${standing}`}>
      {detail}{" "}
      {asOf && (
        <>
          Its newest backup was taken <Time at={asOf} />.
        </>
      )}
    </Callout>
  );
}

function Tenants({ items }: { items: TenantBackups[] }) {
  const sorted = items.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  const { shown, choices } = useFiltered(sorted, ({ tenant, name }) => [tenant, name], FILTERS);
  return (
    <Stack gap="sm">
      <SearchAndChoices label="Search the tenants" choices={choices} />
      {shown.length > 0 ? (
        <RowTable label="Backups" columns={COLUMNS} items={shown} keyOf={({ tenant }) => tenant} />
      ) : (
        <NoMatch noun="tenant" />
      )}
    </Stack>
  );
}
