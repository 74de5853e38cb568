import type { Schemas } from "@headgate/client";
import { listSome } from "@headgate/shared/values";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Plus, Scale } from "lucide-react";
import { useState } from "react";
import { timeColumn } from "../../components/columns.tsx";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { DialogButton } from "../../components/dialog.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState } from "../../components/states.tsx";
import { DeleteButton } from "../../editing/delete-button.tsx";
import { NameDialog } from "../../editing/name-dialog.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { namesOf } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { PoliciesLayout } from "./policies-layout.tsx";
import { policiesQuery } from "./queries.ts";

const COLUMNS: Column<Schemas["PolicySummary"]>[] = [
  {
    header: "Policy",
    width: "1fr",
    cell: ({ name, description }) => (
      <>
        <Link to="/policies/$name" params={{ name }} className={rowLink}>
          {name}
        </Link>
        <span className="muted truncate">{description}</span>
      </>
    ),
  },
  { header: "Rules", width: "1fr", cell: ({ rules }) => listSome(rules) },
  timeColumn("Saved", "130px", ({ updatedAt }) => updatedAt),
];

export function PoliciesPage() {
  const policies = useQuery(policiesQuery);
  const canEdit = useCan("admin");
  const [deleting, setDeleting] = useState<string>();
  const remove = (name: string) => unwrap(api.DELETE("/policies/{name}", { params: { path: { name } } }));
  const actions = canEdit && <NewPolicy taken={namesOf(policies.data)} />;
  const deletion: (typeof COLUMNS)[number] = {
    header: "Delete",
    width: "40px",
    actions: true,
    cell: ({ name }) => <DeleteButton name={name} onClick={() => setDeleting(name)} />,
  };
  return (
    <PoliciesLayout title="Policies">
      <Section
        title="Rules"
        description="A change that newly breaks a rule is blocked. A breach that was there already only warns."
        actions={policies.data?.length ? actions : undefined}
      >
        <LoadedTable
          label="Policies"
          query={policies}
          columns={canEdit ? [...COLUMNS, deletion] : COLUMNS}
          keyOf={({ name }) => name}
        >
          <EmptyState icon={Scale} title="No policies yet" actions={actions}>
            A policy holds rules for every tenant, such as three replicas in production. You see whom it would catch
            before you save it.
          </EmptyState>
        </LoadedTable>
      </Section>
      {deleting && (
        <ConfirmAction
          title={`Delete the policy ${deleting}?`}
          confirm="Delete policy"
          act={() => remove(deleting).then(() => policies.refetch())}
          onClose={() => setDeleting(undefined)}
        >
          Its rules stop holding at once, for every tenant. The audit log keeps its text.
        </ConfirmAction>
      )}
    </PoliciesLayout>
  );
}

function NewPolicy({ taken }: { taken: readonly string[] }) {
  const navigate = useNavigate();
  const dialog = (close: () => void) => (
    <NameDialog
      title="New policy"
      help="After what it is for, such as production."
      taken={taken}
      onName={(name) => void navigate({ to: "/policies/$name", params: { name } })}
      onClose={close}
    />
  );
  return (
    <DialogButton leftSection={<Plus size={15} />} dialog={dialog}>
      New policy
    </DialogButton>
  );
}
