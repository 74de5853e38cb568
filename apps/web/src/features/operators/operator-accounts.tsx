import { type OperatorAccount, whereAmong } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Checkbox } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { CircleDot, Download, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Choices, FilterBar, type Filters, NoMatch, SearchBox, useFiltered } from "../../components/filters.tsx";
import { TextLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, RowTable } from "../../components/row-table.tsx";
import { Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { BRIEFLY, useOpenStored } from "../../lib/open-plan.ts";
import { operatorAccountsQuery } from "./accounts-query.ts";

const isAdoptable = ({ slug, pending }: OperatorAccount) => slug !== null || pending;

const FILTERS: Filters<OperatorAccount> = {
  adoptable: { label: "To adopt", test: isAdoptable },
  managed: { label: "Managed", test: ({ tenant, pending }) => tenant && !pending },
};

export function OperatorAccounts({ name }: { name: string }) {
  return (
    <Section
      title="Accounts"
      description="Adopting makes a tenant of each, and a plan to review. No client is disconnected, and no claim is lost."
    >
      <Loaded query={useQuery(operatorAccountsQuery(name))}>
        {(accounts) => <AccountList name={name} accounts={accounts} />}
      </Loaded>
    </Section>
  );
}

function useAdoption(name: string) {
  const client = useQueryClient();
  return useOpenStored(async (accounts: string[]) => {
    const { items } = await unwrap(
      api.POST("/operators/{name}/adopt", { params: { path: { name } }, body: { accounts } }),
    );
    for (const key of ["operators", "fleet"]) void client.invalidateQueries({ queryKey: [key], refetchType: "none" });
    const where = whereAmong(items.flatMap(({ tenant }) => tenant ?? []));
    return unwrap(api.POST("/fleet/plans", { params: BRIEFLY, body: { where, ref: `adopt accounts of ${name}` } }));
  });
}

function AccountList({ name, accounts }: { name: string; accounts: OperatorAccount[] }) {
  const { shown, choices } = useFiltered(accounts, ({ name, key, tenant }) => [name, key, tenant ?? ""], FILTERS);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const adopt = useAdoption(name);
  const chosen = accounts.filter((account) => isAdoptable(account) && ticked.has(account.key));
  // Another installation's account is taken only by its own tick.
  const offered = shown.filter((account) => isAdoptable(account) && !account.managedElsewhere);
  const allTicked = offered.every(({ key }) => ticked.has(key));

  function tick(some: OperatorAccount[], on: boolean) {
    const next = new Set(ticked);
    for (const { key } of some) next[on ? "add" : "delete"](key);
    setTicked(next);
  }
  const columns: Column<OperatorAccount>[] = [
    {
      header: "Account",
      width: "2fr",
      cell: (account) => (
        <Checkbox
          label={account.name || "(no name)"}
          styles={{ label: { color: "inherit", overflowWrap: "anywhere" } }}
          disabled={!isAdoptable(account)}
          checked={isAdoptable(account) && ticked.has(account.key)}
          onChange={({ currentTarget }) => tick([account], currentTarget.checked)}
        />
      ),
    },
    {
      header: "Public key",
      width: "2fr",
      cell: ({ key }) => (
        <code className="muted truncate" title={key}>
          {key}
        </code>
      ),
    },
    { header: "Tenant", width: "2fr", cell: (account) => <Standing account={account} /> },
  ];
  return (
    <>
      <FilterBar>
        <SearchBox label="Search by name or key" />
        <Choices choices={choices} />
        {offered.length > 1 && (
          <Button variant="subtle" onClick={() => tick(offered, !allTicked)}>
            {allTicked ? "Select none" : `Select all ${formatCount(offered.length)}`}
          </Button>
        )}
        {accounts.some(isAdoptable) && (
          <Button
            ml="auto"
            leftSection={<Download size={15} />}
            disabled={chosen.length === 0}
            loading={adopt.isPending}
            onClick={() => adopt.mutate(chosen.map(({ key }) => key))}
          >
            Adopt {chosen.length > 0 && formatCount(chosen.length, "account")}
          </Button>
        )}
      </FilterBar>
      <ProblemAlert error={adopt.error} />
      {shown.length > 0 ? (
        <RowTable label="Accounts" columns={columns} items={shown} keyOf={({ key }) => key} />
      ) : (
        <NoMatch noun="account" />
      )}
    </>
  );
}

function Standing({ account: { system, tenant, pending, managedElsewhere, slug } }: { account: OperatorAccount }) {
  if (system) return <span className="muted">The system account</span>;
  return (
    <>
      {tenant ? (
        <TextLink inherit to="/tenants/$slug" params={{ slug: tenant }}>
          {tenant}
        </TextLink>
      ) : (
        <span className="muted truncate">Would become {slug}</span>
      )}
      {pending && <Tag tone="info" icon={CircleDot} label="Not applied yet" />}
      {managedElsewhere && <Tag tone="warning" icon={TriangleAlert} label="Another Headgate's" />}
    </>
  );
}
