import type { Change, Plan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { useSearch } from "@tanstack/react-router";
import { Workflow } from "lucide-react";
import { memo, useMemo } from "react";
import { ACTION_LOOKS, ACTION_ORDER } from "../../components/badges.tsx";
import { ChangeList } from "../../components/change-list.tsx";
import { applyFilter, Choices, FilterBar, type Filters, NoMatch, SearchBox } from "../../components/filters.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { matcher, useSetSearch } from "../../lib/search.ts";

const FILTERS: Filters<Change> = {
  ...Object.fromEntries(
    ACTION_ORDER.map((action) => [
      action,
      { label: ACTION_LOOKS[action].label, test: (change: Change) => change.action === action },
    ]),
  ),
  hazards: { label: "With hazards", test: ({ hazards }) => hazards.length > 0 },
  drift: { label: "Drift", test: ({ fields }) => fields.some(({ drift }) => drift) },
  deferred: { label: "Deferred", test: ({ deferred }) => deferred },
};

/** Memoised, so that typing an acknowledgement does not filter thousands of changes again. */
export const ChangesSection = memo(({ id, plan }: { id: string; plan: Plan }) => {
  const { q, show } = useSearch({ from: "/_app/plans/$id" });
  const setSearch = useSetSearch();
  const blocked = useMemo(() => new Set(plan.blockers.map(({ address }) => address)), [plan]);
  const matches = matcher(q);
  const found = plan.changes.filter(({ address, document = "", fields }) =>
    matches(address, document, ...fields.map(({ path }) => path)),
  );
  const { shown, choices } = applyFilter(found, FILTERS, show);
  const { unchanged } = plan.summary;
  return (
    <Section
      title="Changes"
      badges={unchanged > 0 && <span className="muted">{formatCount(unchanged, "other resource")} unchanged</span>}
      actions={
        <ButtonLink
          to="/tenants/$slug/graph"
          params={{ slug: plan.tenant }}
          search={{ plan: id }}
          variant="subtle"
          size="xs"
          leftSection={<Workflow size={14} />}
        >
          View as graph
        </ButtonLink>
      }
    >
      {plan.changes.length > 1 && (
        <FilterBar>
          <SearchBox label="Filter by name or field" value={q} onChange={(q) => setSearch({ q })} />
          <Choices label="Show" value={show} choices={choices} onChange={(show) => setSearch({ show })} />
        </FilterBar>
      )}
      {shown.length > 0 ? (
        <ChangeList
          changes={shown}
          slug={plan.tenant}
          open={plan.status === "ready" || plan.status === "blocked"}
          blocked={blocked}
        />
      ) : (
        <NoMatch noun="change" onClear={() => setSearch({ q: undefined, show: undefined })} />
      )}
    </Section>
  );
});
