import type { Breach } from "@headgate/shared/contract";
import { Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { RotateCw, Scale } from "lucide-react";
import { useMemo } from "react";
import { Address } from "../../components/address.tsx";
import { type Filters, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { ButtonLink, documentRoute, resourceRoute } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, RowTable } from "../../components/row-table.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { ComplianceBanner, EnforceTag, UnknownTenants } from "./findings.tsx";
import { PoliciesLayout } from "./policies-layout.tsx";
import { complianceQuery, type WholeCompliance } from "./queries.ts";

/** Two unmanaged streams may have one address, so no part of a breach is a key. */
type Row = Breach & { key: string };

const COLUMNS: Column<Row>[] = [
  {
    header: "Resource",
    width: "3fr",
    cell: ({ tenant, address }) => (
      <Link {...resourceRoute(tenant, address)} className="quiet">
        <Address address={address} />
      </Link>
    ),
  },
  {
    header: "Tenant",
    width: "2fr",
    cell: ({ tenant }) => (
      <Link to="/tenants/$slug" params={{ slug: tenant }} className="quiet">
        {tenant}
      </Link>
    ),
  },
  {
    header: "Defined in",
    width: "3fr",
    cell: (breach) =>
      breach.managed && breach.document ? (
        <Link {...documentRoute(breach.tenant, breach.document, breach)} className="quiet">
          {breach.document}
          {breach.line && `, line ${breach.line}`}
        </Link>
      ) : (
        <span className="muted">Unmanaged</span>
      ),
  },
  {
    header: "Rule",
    width: "6fr",
    cell: ({ policy, rule, enforce, detail }) => (
      <>
        <Link to="/policies/$name" params={{ name: policy }} className="quiet">
          {policy}: <b>{rule}</b>
        </Link>
        <EnforceTag enforce={enforce} />
        <span className="muted" style={{ flexBasis: "100%" }}>
          {detail}
        </span>
      </>
    ),
  },
];

const FILTERS: Filters<Row> = {
  block: { label: "Rules that block", test: ({ enforce }) => enforce === "block" },
  warn: { label: "Rules that warn", test: ({ enforce }) => enforce === "warn" },
  unmanaged: { label: "Unmanaged", test: ({ managed }) => !managed },
};

export function CompliancePage() {
  const compliance = useQuery(complianceQuery);
  const again = compliance.data?.rules ? (
    <Button
      variant="default"
      leftSection={<RotateCw size={14} />}
      loading={compliance.isFetching}
      onClick={() => compliance.refetch()}
    >
      Check again
    </Button>
  ) : undefined;
  return (
    <PoliciesLayout title="Compliance">
      <Section title="Compliance" description="What breaks a rule on the servers now, managed or not." actions={again}>
        <Loaded query={compliance}>
          {(found) =>
            found.rules > 0 ? (
              <Breaches compliance={found} />
            ) : (
              <EmptyState
                icon={Scale}
                title="No rules yet"
                actions={<ButtonLink to="/policies">Open the policies</ButtonLink>}
              >
                Once a policy is saved, this page lists every resource that breaks it.
              </EmptyState>
            )
          }
        </Loaded>
      </Section>
    </PoliciesLayout>
  );
}

function Breaches({ compliance }: { compliance: WholeCompliance }) {
  const rows = useMemo(() => compliance.items.map((each, index) => ({ ...each, key: String(index) })), [compliance]);
  const { shown, choices } = useFiltered(rows, (row) => [row.tenant, row.address, row.policy, row.rule], FILTERS);
  return (
    <Stack gap="sm">
      <ComplianceBanner compliance={compliance} />
      {rows.length > 0 && (
        <>
          <SearchAndChoices label="Search the breaches" choices={choices} />
          {shown.length > 0 ? (
            <RowTable label="Breaches" columns={COLUMNS} items={shown} keyOf={({ key }) => key} />
          ) : (
            <NoMatch noun="breach" />
          )}
        </>
      )}
      <UnknownTenants tenants={compliance.tenants} />
    </Stack>
  );
}
