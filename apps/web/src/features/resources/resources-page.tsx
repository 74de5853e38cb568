import type { Resource } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, NativeSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "@tanstack/react-router";
import { CircleDot, Download, Layers } from "lucide-react";
import { useState } from "react";
import { Address, KIND_LOOKS } from "../../components/address.tsx";
import { Choices, FilterBar, type Filters, NoMatch, SearchBox, useFiltered } from "../../components/filters.tsx";
import { LabelChips } from "../../components/labels.tsx";
import { ButtonLink, resourceRoute } from "../../components/links.tsx";
import { BlockerList, WarningList } from "../../components/notices.tsx";
import { PlanButton } from "../../components/plan-button.tsx";
import { ProtectionLock } from "../../components/protection-lock.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { Callout, EmptyState, Loaded } from "../../components/states.tsx";
import { outagesIn, resourcesQuery, type TenantResources } from "../../lib/queries.ts";
import { useSearchParam } from "../../lib/search.ts";
import { useCan } from "../../lib/session.ts";
import { AdoptDialog } from "./adopt-dialog.tsx";
import { behind, messagesOf, StateBadge, sizeOf } from "./figures.tsx";
import styles from "./resources.module.css";

const FILTERS: Filters<Resource> = {
  pending: { label: "Changes waiting", test: ({ action }) => action !== null },
  drifted: { label: "Drifted", test: ({ state }) => state === "drifted" },
  unmanaged: { label: "Unmanaged", test: ({ state }) => state === "unmanaged" },
  unknown: { label: "Unknown", test: ({ state }) => state === "unknown" },
  protected: { label: "Protected", test: (resource) => resource.protected },
};

const KIND_OPTIONS = [
  { value: "", label: "Every kind" },
  ...Object.entries(KIND_LOOKS).map(([value, { label }]) => ({ value, label })),
];

export function ResourcesPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const resources = useQuery({ ...resourcesQuery(slug), refetchInterval: 15_000 });
  return (
    <Loaded query={resources}>
      {(data) => (
        <Stack gap="sm">
          <Attention slug={slug} {...data} />
          {data.items.length > 0 ? (
            <ResourceList slug={slug} items={data.items} />
          ) : (
            data.blockers.length + data.unread.length === 0 && <NoResources slug={slug} />
          )}
          <WarningList warnings={data.warnings} />
        </Stack>
      )}
    </Loaded>
  );
}

function Attention({ slug, ...resources }: TenantResources & { slug: string }) {
  const { items, blockers } = resources;
  const waiting = items.filter(({ action }) => action !== null).length;
  // These make the list below incomplete. The other blockers are about changes, and are read in the plan.
  const faults = [...outagesIn(resources), ...blockers.filter(({ code }) => code === "invalid")];
  const blocked = blockers.length > 0;
  return (
    <>
      <BlockerList blockers={faults} slug={slug} />
      {(waiting > 0 || blockers.some((blocker) => !faults.includes(blocker))) && (
        <Callout
          tone={blocked ? "warning" : "info"}
          icon={CircleDot}
          actions={
            <PlanButton slug={slug} size="xs" variant="default">
              Review the plan
            </PlanButton>
          }
          title={waiting > 0 ? `${formatCount(waiting, "change")} waiting` : "A plan would be blocked"}
        >
          {blocked
            ? `${formatCount(blockers.length, "blocker")} must be lifted first. The plan says how.`
            : "Nothing changes on the server until a plan is applied."}
        </Callout>
      )}
    </>
  );
}

function NoResources({ slug }: { slug: string }) {
  const actions = useCan("operator", slug) && (
    <>
      <ButtonLink to="/tenants/$slug/manifests" params={{ slug }}>
        Write a manifest
      </ButtonLink>
      <ButtonLink to="/tenants/$slug/import" params={{ slug }} variant="default">
        Import from another tool
      </ButtonLink>
    </>
  );
  return (
    <EmptyState icon={Layers} title="No resources yet" actions={actions}>
      Declare streams, consumers and buckets in a manifest. What is on the server already shows here too, ready to
      adopt.
    </EmptyState>
  );
}

/** Consumers, sources and backing streams follow what they belong to. */
function asTree(items: readonly Resource[]): { ordered: Resource[]; nested: Set<Resource> } {
  const children = new Map(items.map(({ address }): [string, Resource[]] => [address, []]));
  const nested = new Set(items.filter((item) => children.get(item.parent ?? "")?.push(item)));
  const family = (item: Resource): Resource[] => [item, ...(children.get(item.address) ?? []).flatMap(family)];
  return { ordered: items.filter((item) => !nested.has(item)).flatMap(family), nested };
}

function ResourceList({ slug, items }: { slug: string; items: Resource[] }) {
  const [kind, setKind] = useSearchParam("kind");
  const planner = useCan("planner", slug);
  const [adopting, setAdopting] = useState<Resource[]>();

  const labelTexts = ({ effectiveLabels }: Resource) =>
    Object.entries(effectiveLabels).map(([key, { value }]) => `${key}=${value}`);
  const ofKind = items.filter((item) => !kind || item.kind === kind);
  const { shown, choices } = useFiltered(ofKind, (item) => [item.address, ...labelTexts(item)], FILTERS, "state");
  const { ordered, nested } = asTree(shown);
  const unmanaged = shown.filter((item) => item.state === "unmanaged");

  const columns: Column<Resource>[] = [
    {
      header: "Resource",
      width: "3fr",
      cell(item) {
        const Icon = KIND_LOOKS[item.kind].icon;
        return (
          <span className={styles.name} data-nested={nested.has(item) || undefined}>
            <Icon size={15} className="muted" />
            <Link {...resourceRoute(slug, item.address)} className={rowLink}>
              <Address address={item.address} />
            </Link>
            {item.protected && <ProtectionLock by={item.protectedBy} rule={item.protectRule} />}
          </span>
        );
      },
    },
    { header: "State", width: "140px", cell: (item) => <StateBadge resource={item} /> },
    { header: "Messages", width: "140px", cell: (item) => messagesOf(item, "messages") || behind(item.live?.backlog) },
    { header: "Size", width: "140px", cell: sizeOf },
    {
      header: "Labels",
      width: "2.4fr",
      cell: (item) =>
        planner && item.state === "unmanaged" ? (
          <Button
            size="compact-xs"
            h={26}
            px={10}
            variant="default"
            aria-label={`Adopt ${item.address}`}
            onClick={() => setAdopting([item])}
          >
            Adopt
          </Button>
        ) : (
          labelTexts(item).length > 0 && <LabelChips labels={item.effectiveLabels} most={2} />
        ),
    },
  ];

  return (
    <>
      <FilterBar>
        <SearchBox label="Search by name or label" />
        <NativeSelect
          aria-label="Kind"
          data={KIND_OPTIONS}
          value={kind ?? ""}
          onChange={({ currentTarget }) => setKind(currentTarget.value || undefined)}
        />
        <Choices label="State" param="state" choices={choices} />
        {planner && unmanaged.length > 1 && (
          <Button
            variant="default"
            ml="auto"
            leftSection={<Download size={15} />}
            onClick={() => setAdopting(unmanaged)}
          >
            Adopt all {formatCount(unmanaged.length)}
          </Button>
        )}
      </FilterBar>
      {shown.length > 0 ? (
        <RowTable
          label="Resources"
          columns={columns}
          items={ordered}
          keyOf={({ address, connection }) => `${address} ${connection.profile} ${connection.servers}`}
        />
      ) : (
        <NoMatch noun="resource" params={["q", "state", "kind"]} />
      )}
      {adopting && <AdoptDialog slug={slug} resources={adopting} onClose={() => setAdopting(undefined)} />}
    </>
  );
}
