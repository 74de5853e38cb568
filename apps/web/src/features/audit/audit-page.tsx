import type { AuditEntry } from "@headgate/shared/contract";
import { Button, Menu, Stack } from "@mantine/core";
import { Link, useSearch } from "@tanstack/react-router";
import { Ban, ChevronDown, Download, ScrollText } from "lucide-react";
import { timeColumn } from "../../components/columns.tsx";
import { NoMatch } from "../../components/filters.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import type { PageCall } from "../../lib/api.ts";
import { API_ROOT, api } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import { useSetSearch } from "../../lib/search.ts";
import { usePaged } from "../../lib/use-paged.ts";
import { EntryDialog } from "./entry-dialog.tsx";
import { AuditFilters, FILTER_KEYS, queryOf } from "./filters.tsx";

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: "Action",
    width: "2fr",
    cell: ({ id, action }) => (
      <>
        <Link from="/audit" search={(search) => ({ ...search, entry: id })} resetScroll={false} className={rowLink}>
          <code>{action}</code>
        </Link>
        {action.endsWith(".refuse") && <Tag tone="danger" icon={Ban} label="Refused" />}
      </>
    ),
  },
  {
    header: "Target",
    width: "3fr",
    cell: ({ target, detail }) =>
      (target || detail) && (
        <span className="truncate">
          <code>{target?.replace(/[\da-f-]{36}/, shortId)}</code> <span className="muted">{detail}</span>
        </span>
      ),
  },
  { header: "Tenant", width: "1fr", cell: ({ tenant }) => tenant && <span className="truncate">{tenant}</span> },
  {
    header: "Who",
    width: "1.5fr",
    cell: ({ actor, tokenId, user }) => (
      <span className="truncate">
        {tokenId && <span className="muted">token </span>}
        {tokenId ? actor.replace(/^token:/, "") : actor}
        {tokenId && user && <span className="muted"> of {user}</span>}
      </span>
    ),
  },
  timeColumn("When", "120px", ({ at }) => at),
];

export function AuditPage() {
  const { entry, ...filters } = useSearch({ from: "/_app/audit" });
  const setSearch = useSetSearch();
  const query = queryOf(filters);
  const entries = usePaged(
    ["audit", query],
    (cursor) => api.GET("/audit", { params: { query: { ...query, cursor, limit: 50 } } }) as PageCall<AuditEntry>,
  );
  return (
    <Page>
      <PageHeader
        title="Audit log"
        description="Every change, acknowledgement, sign-in and refusal. Nothing in it can be edited."
        actions={<Export query={query} />}
      />
      <Stack gap="sm">
        <AuditFilters filters={filters} seen={entries.data ?? []} />
        <LoadedTable query={entries} label="Audit log" columns={COLUMNS} keyOf={({ id }) => id}>
          {Object.keys(query).length > 0 ? (
            <NoMatch noun="entry" params={FILTER_KEYS} />
          ) : (
            <EmptyState icon={ScrollText} title="Nothing has happened yet">
              Changes to the tenants that you may see are listed here.
            </EmptyState>
          )}
        </LoadedTable>
      </Stack>
      {entry && <EntryDialog id={entry} onClose={() => setSearch({ entry: undefined })} />}
    </Page>
  );
}

function Export({ query }: { query: Record<string, string> }) {
  const href = (format: string) => `${API_ROOT}/audit/export?${new URLSearchParams({ ...query, format })}`;
  return (
    <Menu withinPortal={false}>
      <Menu.Target>
        <Button variant="default" leftSection={<Download size={15} />} rightSection={<ChevronDown size={14} />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Every entry that the filters match</Menu.Label>
        <Menu.Item component="a" download href={href("csv")}>
          CSV
        </Menu.Item>
        <Menu.Item component="a" download href={href("jsonl")}>
          JSON lines
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
