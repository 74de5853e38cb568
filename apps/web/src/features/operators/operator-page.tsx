import type { Operator } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { KeyRound, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { Facts } from "../../components/facts.tsx";
import { OwnersOnly } from "../../components/owners-only.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { Loaded, ProblemAlert } from "../../components/states.tsx";
import { CheckResult } from "../../editing/connection/check-result.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { operatorsQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { OperatorAccounts } from "./operator-accounts.tsx";
import { OperatorEditor } from "./operator-editor.tsx";
import { ReplaceKeyDialog } from "./replace-key-dialog.tsx";
import { useOperatorCheck } from "./store.ts";

const route = getRouteApi("/_app/operators/$name");
const CRUMBS = [{ label: "Operators", to: "/operators" }] as const;

export function OperatorPage() {
  const { name } = route.useParams();
  const editing = route.useSearch().view === "edit";
  const operator = useQuery({
    queryKey: ["operators", name],
    enabled: useCan("admin") && !editing,
    queryFn: () => unwrap(api.GET("/operators/{name}", { params: { path: { name } } })),
  });
  return (
    <Page key={name}>
      {(editing || !operator.data) && <PageHeader title={name} crumbs={CRUMBS} />}
      <OwnersOnly>
        {editing ? (
          <OperatorEditor name={name} />
        ) : (
          <Loaded query={operator}>{(operator) => <OperatorView operator={operator} />}</Loaded>
        )}
      </OwnersOnly>
    </Page>
  );
}

function OperatorView({ operator }: { operator: Operator }) {
  const { name, servers, tls, domain, tenants, signingPublicKey } = operator;
  const client = useQueryClient();
  const navigate = route.useNavigate();
  const check = useOperatorCheck(name);
  const [dialog, setDialog] = useState<"key" | "delete">();
  const close = () => setDialog(undefined);
  async function remove() {
    await unwrap(api.DELETE("/operators/{name}", { params: { path: { name } } }));
    await navigate({ to: "/operators" });
    client.removeQueries({ queryKey: ["operators", name] });
    await client.invalidateQueries(operatorsQuery);
  }
  const actions = (
    <>
      <Button variant="default" loading={check.isPending} onClick={() => check.mutate(undefined)}>
        Check
      </Button>
      <RowMenu
        large
        name={name}
        actions={[
          { label: "Edit", icon: Pencil, run: () => navigate({ search: { view: "edit" } }) },
          { label: "Replace the signing key…", icon: KeyRound, run: () => setDialog("key") },
          { label: "Delete…", icon: Trash2, danger: true, run: () => setDialog("delete") },
        ]}
      />
    </>
  );
  return (
    <>
      <PageHeader title={name} crumbs={CRUMBS} actions={actions} />
      <Stack gap="sm">
        <ProblemAlert error={check.error} />
        {check.data && <CheckResult check={check.data} />}
        <Facts
          facts={{
            Servers: <code>{servers.join(", ")}</code>,
            TLS: tls && "Required",
            Domain: domain,
            "Signing key": <code>{signingPublicKey}</code>,
            Tenants: formatCount(tenants),
          }}
        />
      </Stack>
      <OperatorAccounts name={name} />
      {dialog === "key" && <ReplaceKeyDialog operator={operator} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmAction title={`Delete the operator ${name}?`} confirm="Delete operator" act={remove} onClose={close}>
          Its stored keys go with it, and nothing changes on its servers. One that a tenant's connection names is not
          deleted.
        </ConfirmAction>
      )}
    </>
  );
}
