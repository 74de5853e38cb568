import type { Change, FleetGroup, FleetPlan } from "@headgate/shared/contract";
import { formatCount, listSome, own } from "@headgate/shared/values";
import { Button } from "@mantine/core";
import { Link, useSearch } from "@tanstack/react-router";
import { Ban, ChevronRight, Equal, Hourglass, ShieldCheck, TriangleAlert } from "lucide-react";
import { memo, useMemo, useState } from "react";
import type { Look } from "../../components/badges.tsx";
import { ChangeList } from "../../components/change-list.tsx";
import { filtersBy, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { LongList } from "../../components/long-list.tsx";
import { BlockerList } from "../../components/notices.tsx";
import { Panel, Section } from "../../components/page.tsx";
import { Hint } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { matcher } from "../../lib/search.ts";
import { lostMessages } from "../../lib/verdict.ts";
import styles from "./groups.module.css";
import { type Fate, fateOf, obstacleOf, usualOf } from "./verdict.ts";

const OPEN_AT_FIRST = 4;
const FIRST_TENANTS = 12;
const MORE_TENANTS = 500;
const MOST_CHANGES = 20;

const LOOKS: Record<Fate, Look> = {
  blocked: { label: "Blocked", tone: "danger", icon: Ban },
  lossy: { label: "Loses messages", tone: "danger", icon: TriangleAlert },
  hazardous: { label: "Needs care", tone: "warning", icon: TriangleAlert },
  pending: { label: "Not there yet", tone: "info", icon: Hourglass },
  safe: { label: "Safe", tone: "success", icon: ShieldCheck },
  empty: { label: "No changes", tone: "neutral", icon: Equal },
};

const FILTERS = filtersBy(LOOKS, fateOf);

/** No tenant is in two groups. */
const keyOf = ({ tenants }: FleetGroup) => tenants[0] ?? "";
const textsOf = ({ tenants, changes }: FleetGroup) => [...tenants, ...changes.map(({ address }) => address)];

/** Memoised, so that typing an acknowledgement does not filter a thousand tenants again. */
export const GroupsSection = memo(({ plan }: { plan: FleetPlan }) => {
  const { groups, plans } = plan;
  const { q, show } = useSearch({ from: "/_app/fleet/plans/$id" });
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const usual = useMemo(() => usualOf(groups), [groups]);
  const matches = matcher(q);
  const { shown, choices } = useFiltered(groups, textsOf, FILTERS);
  const opensAtFirst = (group: FleetGroup, index: number) =>
    group === usual || (index < OPEN_AT_FIRST && (group.status !== "empty" || q !== undefined));
  return (
    <Section
      title="Groups"
      badges={<span className="muted">Tenants with identical changes, the unusual ones first</span>}
    >
      {(Object.keys(plans).length > 1 || q || show) && (
        <SearchAndChoices label="Find a tenant or resource" choices={choices} />
      )}
      {shown.length === 0 && <NoMatch noun="group" />}
      <LongList items={shown} keyOf={keyOf} estimate={56}>
        {(group, index) => {
          const open = toggled.get(keyOf(group)) ?? opensAtFirst(group, index);
          const found = group.tenants.filter((slug) => matches(slug));
          return (
            <div className={styles.slot}>
              <Panel>
                <GroupHead
                  group={group}
                  open={open}
                  onToggle={() => setToggled(new Map(toggled).set(keyOf(group), !open))}
                />
                {open && <GroupBody group={group} slugs={found.length > 0 ? found : group.tenants} plan={plan} />}
              </Panel>
            </div>
          );
        }}
      </LongList>
    </Section>
  );
});

function GroupHead({ group, open, onToggle }: { group: FleetGroup; open: boolean; onToggle(): void }) {
  const { tenants, changes } = group;
  const fate = fateOf(group);
  const { label, tone, icon } = LOOKS[fate];
  const lost = fate === "lossy" && lostMessages(changes.flatMap(({ hazards }) => hazards));
  return (
    <h3 className={styles.head}>
      <button type="button" aria-expanded={open} onClick={onToggle}>
        <ChevronRight size={15} />
        <strong>{formatCount(tenants.length, "tenant")}</strong>{" "}
        <Tag tone={tone} icon={icon}>
          {fate === "blocked"
            ? obstacleOf(group).replace(/^./, (first) => first.toUpperCase())
            : lost
              ? `Discards ${lost}`
              : label}
        </Tag>{" "}
        <span className="muted">
          {fate === "blocked" || fate === "pending"
            ? "Skipped by the rollout"
            : changes.length > 0 && `${formatCount(changes.length, "change")}${tenants.length > 1 ? " each" : ""}`}
        </span>{" "}
        {!open && <span className={`muted truncate ${styles.names}`}>{listSome(tenants, 3)}</span>}
      </button>
    </h3>
  );
}

function GroupBody({ group, slugs, plan }: { group: FleetGroup; slugs: string[]; plan: FleetPlan }) {
  // A new tenant's own plan is stored once the rollout has made the tenant.
  const unmade = new Set(plan.rolloutId && group.status !== "blocked" ? [] : plan.newTenants);
  const [listed, setListed] = useState(FIRST_TENANTS);
  const more = Math.min(slugs.length - listed, MORE_TENANTS);
  const { changes, blockers, tenants } = group;
  // Protection and labels differ by tenant, so only a tenant's own plan has them.
  const shown = changes
    .slice(0, MOST_CHANGES)
    .map((change): Change => ({ ...change, protected: false, protectedBy: null, effectiveLabels: {} }));
  return (
    <div className={styles.body}>
      <div className={styles.tenants}>
        <span className="muted">{slugs.every((slug) => unmade.has(slug)) ? "For" : "Open the plan of"}</span>
        {slugs.slice(0, listed).map((slug) =>
          unmade.has(slug) ? (
            <span key={slug}>{slug} (new)</span>
          ) : (
            <Link key={slug} to="/plans/$id" params={{ id: own(plan.plans, slug) ?? "" }} preload={false}>
              {slug}
            </Link>
          ),
        )}
        {slugs.length > FIRST_TENANTS && (
          <Button
            variant="subtle"
            size="compact-xs"
            onClick={() => setListed(more > 0 ? listed + more : FIRST_TENANTS)}
          >
            {more > 0 ? `Show ${formatCount(more)} more` : "Show fewer"}
          </Button>
        )}
      </div>
      {blockers.length > 0 && tenants.length > 1 && (
        <Hint>These are the blockers of {tenants[0]}. The others have the same kinds.</Hint>
      )}
      {group.abridged && <Hint>The fields differ by tenant, and only each one's own plan shows them.</Hint>}
      <BlockerList blockers={blockers} slug={tenants[0]} />
      {shown.length > 0 && (
        <ChangeList
          changes={shown}
          summed={tenants.length > 1}
          blocked={new Set(blockers.map(({ address }) => address))}
        />
      )}
      {changes.length > MOST_CHANGES && (
        <Hint>A tenant's own plan shows the other {formatCount(changes.length - MOST_CHANGES, "change")}.</Hint>
      )}
    </div>
  );
}
