import { daysOfMonth, type UsageDay } from "@headgate/shared/contract";
import { append, approximateSize, compareText, formatCount } from "@headgate/shared/values";
import { Button, NativeSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { Download, ReceiptText } from "lucide-react";
import { FilterBar, NoMatch, SearchBox } from "../../components/filters.tsx";
import { type Column, RowTable } from "../../components/row-table.tsx";
import { EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { API_ROOT, allPages, api } from "../../lib/api.ts";
import { matcher, useSetSearch } from "../../lib/search.ts";
import { HealthLayout } from "./health-layout.tsx";

type Total = Omit<UsageDay, "day"> & { days: number };

const figure = (header: string, textOf: (total: Total) => string, unit: string): Column<Total> => ({
  header,
  width: "1fr",
  cell: (total) => (
    <span>
      {textOf(total)} <span className="muted">{unit}</span>
    </span>
  ),
});

const COLUMNS: Column<Total>[] = [
  {
    header: "Tenant",
    width: "2fr",
    cell: ({ tenant, deleted }) => (
      <>
        <b>{tenant}</b>
        {deleted && <Tag label="Deleted" />}
      </>
    ),
  },
  figure("Stored", ({ meanBytes }) => approximateSize(Math.round(meanBytes)), "mean"),
  figure("Most stored", ({ peakBytes }) => approximateSize(peakBytes), "peak"),
  figure("Taken in", ({ messages }) => formatCount(messages), "messages"),
  { header: "Streams", width: "1fr", cell: ({ streams }) => formatCount(streams, "stream") },
  { header: "Consumers", width: "1fr", cell: ({ consumers }) => formatCount(consumers, "consumer") },
  {
    header: "Measured on",
    width: "1fr",
    cell: ({ days }) => <span className="muted">{formatCount(days, "day")}</span>,
  },
];

const keyOf = ({ tenant, deleted }: Pick<UsageDay, "tenant" | "deleted">) => `${tenant} ${deleted}`;

function totalsOf(days: UsageDay[]): Total[] {
  const byTenant = new Map<string, UsageDay[]>();
  for (const day of days) append(byTenant, keyOf(day), day);
  const totals = [...byTenant.values()].map((own) => {
    const sum = (key: "meanBytes" | "messages") => own.reduce((total, day) => total + day[key], 0);
    const most = (key: "peakBytes" | "streams" | "consumers") => Math.max(...own.map((day) => day[key]));
    return {
      ...(own[0] as UsageDay),
      days: own.length,
      meanBytes: sum("meanBytes") / own.length,
      peakBytes: most("peakBytes"),
      messages: sum("messages"),
      streams: most("streams"),
      consumers: most("consumers"),
    };
  });
  return totals.sort((a, b) => compareText(a.tenant, b.tenant));
}

const monthName = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** This one, and the thirteen before that are still kept in part. */
function recentMonths() {
  const now = new Date();
  return Array.from({ length: 14 }, (_, back) => {
    const start = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    return { value: start.toISOString().slice(0, 7), label: monthName.format(start) };
  });
}

export function UsagePage() {
  const search = useSearch({ from: "/_app/usage" });
  const setSearch = useSetSearch();
  const months = recentMonths();
  const month = (months.find(({ value }) => value === search.month) ?? months[0])?.value ?? "";
  const period = daysOfMonth(month);
  const usage = useQuery({
    queryKey: ["fleet", "usage", month],
    staleTime: 0,
    queryFn: () =>
      allPages<UsageDay>(
        (cursor) => api.GET("/fleet/usage", { params: { query: { ...period, limit: 10_000, cursor } } }) as never,
      ),
    select: totalsOf,
  });
  const matches = matcher(search.q);
  return (
    <HealthLayout title="Usage">
      <Stack gap="sm">
        <FilterBar>
          <SearchBox label="Search tenants" />
          <NativeSelect
            aria-label="Month"
            data={months}
            value={month}
            onChange={(event) => setSearch({ month: event.currentTarget.value })}
          />
          <Button
            component="a"
            download
            href={`${API_ROOT}/fleet/usage?${new URLSearchParams({ ...period, format: "csv" })}`}
            variant="default"
            ml="auto"
            leftSection={<Download size={15} />}
          >
            Export CSV
          </Button>
        </FilterBar>
        <Loaded query={usage}>
          {(totals) => {
            const shown = totals.filter(({ tenant }) => matches(tenant));
            if (shown.length > 0) return <RowTable label="Usage" columns={COLUMNS} items={shown} keyOf={keyOf} />;
            if (totals.length > 0) return <NoMatch noun="tenant" params={["q"]} />;
            return <EmptyState icon={ReceiptText} title="Nothing was measured in this month" />;
          }}
        </Loaded>
        <Hint>The export has a row for every tenant and day, in UTC. A replicated message counts once.</Hint>
      </Stack>
    </HealthLayout>
  );
}
