import type { Connection } from "@headgate/shared";
import { Button } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi, Link } from "@tanstack/react-router";
import { Plug, Plus } from "lucide-react";
import { useState } from "react";
import { StatusBadge } from "../../components/badges.tsx";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { Dialog, DialogButton } from "../../components/dialog.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, LoadedTable, rowLink } from "../../components/row-table.tsx";
import { EmptyState, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { CheckResult } from "../../editing/connection/check-result.tsx";
import { LOGIN_NAMES } from "../../editing/connection/connection-form.tsx";
import { useCheck } from "../../editing/connection/profile.ts";
import { DeleteButton } from "../../editing/delete-button.tsx";
import { NameDialog } from "../../editing/name-dialog.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { connectionsQuery, invalidateTenant, namesOf, tenantQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { ConnectionEditor } from "./connection-editor.tsx";

const route = getRouteApi("/_app/tenants/$slug/connections");

export function ConnectionsPage() {
  const { slug } = route.useParams();
  const { edit } = route.useSearch();
  const navigate = route.useNavigate();
  const connections = useQuery(connectionsQuery(slug));
  const usual = useQuery(tenantQuery(slug)).data?.defaultConnection ?? "default";
  const canEdit = useCan("admin", slug);

  const names = namesOf(connections.data);

  if (edit) {
    const secrets = connections.data?.find(({ name }) => name === edit)?.secrets ?? [];
    return <ConnectionEditor key={edit} slug={slug} name={edit} secrets={secrets} />;
  }
  const naming = (close: () => void) => (
    <NameDialog
      title="Add a connection"
      help={`Resources that name no connection use the one called ${usual}.`}
      initial={names.includes(usual) ? "" : usual}
      taken={names}
      onName={(name) => navigate({ search: { edit: name } })}
      onClose={close}
    />
  );
  const actions = canEdit && (
    <DialogButton leftSection={<Plus size={15} />} dialog={naming}>
      Add connection
    </DialogButton>
  );
  return (
    <Section
      title="Connections"
      description="How Headgate reaches this tenant's NATS accounts."
      actions={names.length > 0 && actions}
    >
      <LoadedTable query={connections} label="Connections" columns={columnsOf(slug, usual)} keyOf={({ name }) => name}>
        <EmptyState icon={Plug} title="No connections yet" actions={actions}>
          A connection is a server's address and a login. Plans need one to see what is there.
        </EmptyState>
      </LoadedTable>
    </Section>
  );
}

function columnsOf(slug: string, usual: string): Column<Connection>[] {
  return [
    {
      header: "Connection",
      width: "2fr",
      cell: ({ name }) => (
        <>
          <Link to="/tenants/$slug/connections" params={{ slug }} search={{ edit: name }} className={rowLink}>
            {name}
          </Link>
          {name === usual && <Tag>Default</Tag>}
        </>
      ),
    },
    {
      header: "Servers",
      width: "3fr",
      cell: ({ servers, operator }) =>
        operator ? (
          `Those of the operator ${operator}`
        ) : servers ? (
          <code>{servers.join(", ")}</code>
        ) : (
          <StatusBadge status="pending" plain />
        ),
    },
    {
      header: "Login",
      width: "2fr",
      cell: ({ auth, tls, domain, operator }) =>
        [operator ? "Headgate's own" : LOGIN_NAMES[auth.type], tls && "TLS", domain && `domain ${domain}`]
          .filter(Boolean)
          .join(" · "),
    },
    { header: "Actions", width: "96px", cell: (connection) => <Actions slug={slug} connection={connection} /> },
  ];
}

function Actions({ slug, connection: { name, operator } }: { slug: string; connection: Connection }) {
  const client = useQueryClient();
  const canEdit = useCan("admin", operator ? undefined : slug);
  const check = useCheck(slug, name);
  const [deleting, setDeleting] = useState(false);
  async function remove() {
    await unwrap(api.DELETE("/tenants/{slug}/connections/{name}", { params: { path: { slug, name } } }));
    await invalidateTenant(client, slug);
  }
  return (
    <>
      <Button
        size="xs"
        variant="default"
        aria-label={`Test ${name}`}
        loading={check.isPending}
        onClick={() => check.mutate(undefined)}
      >
        Test
      </Button>
      {canEdit && <DeleteButton name={name} onClick={() => setDeleting(true)} />}
      {(check.isSuccess || check.isError) && (
        <Dialog title={`Test of ${name}`} onClose={check.reset}>
          <ProblemAlert error={check.error} />
          {check.data && <CheckResult check={check.data} />}
        </Dialog>
      )}
      {deleting && (
        <ConfirmAction
          title={`Delete the connection ${name}?`}
          confirm="Delete connection"
          act={remove}
          onClose={() => setDeleting(false)}
        >
          Its stored secrets go with it. A connection that resources still use is not deleted.
        </ConfirmAction>
      )}
    </>
  );
}
