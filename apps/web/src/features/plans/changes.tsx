import type { Change, Plan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Workflow } from "lucide-react";
import { memo, useMemo } from "react";
import { ACTION_LOOKS } from "../../components/badges.tsx";
import { ChangeList } from "../../components/change-list.tsx";
import { type Filters, filtersBy, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";

const FILTERS: Filters<Change> = {
  ...filtersBy(ACTION_LOOKS, ({ action }: Change) => action),
  hazards: { label: "With hazards", test: ({ hazards }) => hazards.length > 0 },
  drift: { label: "Drift", test: ({ fields }) => fields.some(({ drift }) => drift) },
  deferred: { label: "Deferred", test: ({ deferred }) => deferred },
};

const textsOf = ({ address, document = "", fields }: Change) => [address, document, ...fields.map(({ path }) => path)];

/** Memoised, so that typing an acknowledgement does not filter thousands of changes again. */
export const ChangesSection = memo(({ id, plan }: { id: string; plan: Plan }) => {
  const blocked = useMemo(() => new Set(plan.blockers.map(({ address }) => address)), [plan]);
  const { shown, choices } = useFiltered(plan.changes, textsOf, FILTERS);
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
      {plan.changes.length > 1 && <SearchAndChoices label="Filter by name or field" choices={choices} />}
      {shown.length > 0 ? (
        <ChangeList
          changes={shown}
          slug={plan.tenant}
          open={plan.status === "ready" || plan.status === "blocked"}
          blocked={blocked}
        />
      ) : (
        <NoMatch noun="change" />
      )}
    </Section>
  );
});
