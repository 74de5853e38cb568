import type { Operator } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Plus, ServerCog } from "lucide-react";
import { DialogButton } from "../../components/dialog.tsx";
import { OwnersOnly } from "../../components/owners-only.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { NameDialog } from "../../editing/name-dialog.tsx";
import { namesOf, operatorsQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const COLUMNS: Column<Operator>[] = [
  {
    header: "Operator",
    width: "2fr",
    cell: ({ name }) => (
      <Link to="/operators/$name" params={{ name }} className={rowLink}>
        {name}
      </Link>
    ),
  },
  { header: "Servers", width: "3fr", cell: ({ servers }) => <code className="truncate">{servers.join(", ")}</code> },
  { header: "Tenants", width: "140px", cell: ({ tenants }) => formatCount(tenants, "tenant") },
];

export function OperatorsPage() {
  const navigate = useNavigate();
  const operators = useQuery({ ...operatorsQuery, enabled: useCan("admin") });
  const naming = (close: () => void) => (
    <NameDialog
      title="Add an operator"
      help="What Headgate calls it, such as prod."
      taken={namesOf(operators.data)}
      onName={(name) => navigate({ to: "/operators/$name", params: { name }, search: { view: "edit" } })}
      onClose={close}
    />
  );
  const add = (
    <DialogButton leftSection={<Plus size={15} />} dialog={naming}>
      Add operator
    </DialogButton>
  );
  return (
    <Page>
      <PageHeader
        title="Operators"
        description="NATS servers in operator mode, on which Headgate makes accounts, users and credentials."
        actions={Boolean(operators.data?.length) && add}
      />
      <OwnersOnly>
        <LoadedTable query={operators} label="Operators" columns={COLUMNS} keyOf={({ name }) => name}>
          <EmptyState icon={ServerCog} title="No operators yet" actions={add}>
            Give Headgate a signing key and a user of the system account. One plan then makes a tenant's account, its
            users and its streams.
          </EmptyState>
        </LoadedTable>
      </OwnersOnly>
    </Page>
  );
}
