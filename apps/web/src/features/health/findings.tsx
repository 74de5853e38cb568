import { HEALTH_CODES, HEALTH_TITLES, type HealthFinding } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { ActionIcon, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { BellOff, CircleCheck, LoaderCircle } from "lucide-react";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { type Filters, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { FindingTag, findingRoute, RemedyLink } from "../../components/findings.tsx";
import { type Column, RowTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { type Health, healthQuery } from "../../lib/health.ts";
import { allows, useSession } from "../../lib/session.ts";
import styles from "./health.module.css";
import { SilenceDialog } from "./silences.tsx";

const FILTERS: Filters<HealthFinding> = {
  critical: { label: "Critical", test: ({ severity, silencedUntil }) => severity === "critical" && !silencedUntil },
  ...Object.fromEntries(
    HEALTH_CODES.map((each) => [
      each,
      { label: HEALTH_TITLES[each], test: ({ code }: HealthFinding) => code === each },
    ]),
  ),
  silenced: { label: "Silenced", test: ({ silencedUntil }) => silencedUntil },
};

/** Of one tenant, or of all. */
export function Findings({ slug }: { slug?: string }) {
  return <Loaded query={useQuery(healthQuery(slug))}>{(health) => <FindingList {...health} slug={slug} />}</Loaded>;
}

function FindingList({ items, unchecked, slug }: Health & { slug?: string }) {
  const session = useSession();
  const [silencing, setSilencing] = useState<HealthFinding>();
  const worstFirst = [...items.filter((each) => !each.silencedUntil), ...items.filter((each) => each.silencedUntil)];
  const { shown, choices } = useFiltered(
    worstFirst,
    ({ tenant, address, detail }) => [tenant, address, detail],
    FILTERS,
  );
  const checking = slug ? "Its servers are still being asked." : `Still checking ${formatCount(unchecked, "tenant")}.`;
  if (items.length === 0) {
    return unchecked > 0 ? (
      <EmptyState icon={LoaderCircle} title="No findings so far">
        {checking}
      </EmptyState>
    ) : (
      <EmptyState icon={CircleCheck} title="No findings">
        Nothing is near a limit, behind, stuck or down.
      </EmptyState>
    );
  }

  const columns: Column<HealthFinding>[] = [
    {
      header: "Resource",
      width: "3fr",
      cell: (finding) => (
        <Link {...findingRoute(finding)} className={`${rowLink} ${styles.subject}`}>
          {!slug && <span>{finding.tenant}</span>} <Address address={finding.address} />
        </Link>
      ),
    },
    { header: "Finding", width: "170px", cell: (finding) => <FindingTag finding={finding} /> },
    { header: "What is wrong", width: "5fr", cell: ({ detail }) => detail },
    {
      header: "Since",
      width: "110px",
      cell: ({ since, silencedUntil }) => (
        <span className="muted">
          <Time at={since} />
          {silencedUntil && ", silenced"}
        </span>
      ),
    },
    {
      header: "Actions",
      width: "190px",
      actions: true,
      cell: (finding) => (
        <>
          <RemedyLink finding={finding} />
          {allows(session, "operator", finding.tenant) && (
            <ActionIcon
              variant="subtle"
              title="Silence"
              aria-label={`Silence ${finding.code} for ${finding.address}`}
              onClick={() => setSilencing(finding)}
            >
              <BellOff size={15} />
            </ActionIcon>
          )}
        </>
      ),
    },
  ];
  return (
    <Stack gap="sm">
      <SearchAndChoices label="Search findings" choices={choices} />
      {unchecked > 0 && <Hint>{checking} There may be more.</Hint>}
      {shown.length > 0 ? (
        <RowTable label="Findings" columns={columns} items={shown} keyOf={keyOf} />
      ) : (
        <NoMatch noun="finding" />
      )}
      {silencing && <SilenceDialog finding={silencing} onClose={() => setSilencing(undefined)} />}
    </Stack>
  );
}

const keyOf = ({ tenant, address, code }: HealthFinding) => `${tenant} ${address} ${code}`;
