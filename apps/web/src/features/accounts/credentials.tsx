import type { Credential } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Button, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Ban, KeyRound, Plug, Plus } from "lucide-react";
import { useState } from "react";
import { Address } from "../../components/address.tsx";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { Expiry } from "../../components/expiry.tsx";
import { type Filters, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { Section } from "../../components/page.tsx";
import { type Column, ROW_BUTTON, RowTable } from "../../components/row-table.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Dated, Time } from "../../components/time.tsx";
import { allPages, api, unwrap } from "../../lib/api.ts";
import { useCan } from "../../lib/session.ts";
import { IssueDialog } from "./issue-dialog.tsx";

/** Often enough to watch an old credential's connections fall to zero. */
const REFRESH_MS = 3000;

const FILTERS: Filters<Credential> = {
  active: { label: "Active", test: ({ status }) => status === "active" },
  expired: { label: "Expired", test: ({ status }) => status === "expired" },
  revoked: { label: "Revoked", test: ({ status }) => status === "revoked" },
};

const COLUMNS: Column<Credential>[] = [
  {
    header: "Credential",
    width: "2fr",
    cell: ({ name, user, publicKey }) => (
      <>
        <Text span inherit fw={550} title={publicKey} className="truncate">
          {name}
        </Text>
        <Address address={`user/${user}`} />
      </>
    ),
  },
  {
    header: "Connections",
    width: "150px",
    cell: ({ connections }) =>
      connections ? (
        <Tag plain tone="success" icon={Plug} label={formatCount(connections, "connection")} />
      ) : (
        <span className="muted">{connections === null ? "Connections unknown" : "No connections"}</span>
      ),
  },
  {
    header: "Issued",
    width: "1.5fr",
    cell: ({ createdAt, issuedBy }) => (
      <span className="truncate muted">
        <Dated verb="Issued" at={createdAt} /> by {issuedBy}
      </span>
    ),
  },
  {
    header: "Expiry",
    width: "190px",
    cell: ({ expiresAt, revokedAt }) =>
      revokedAt ? (
        <Tag plain tone="danger" icon={Ban}>
          Revoked <Time at={revokedAt} />
        </Tag>
      ) : (
        <Expiry at={expiresAt} />
      ),
  },
];

export function Credentials({ slug }: { slug: string }) {
  const admin = useCan("admin", slug);
  const credentials = useQuery({
    queryKey: ["tenants", slug, "credentials"],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/tenants/{slug}/credentials", { params: { path: { slug }, query: { cursor, limit: 1000 } } }),
      ),
    staleTime: 0,
    refetchInterval: REFRESH_MS,
  });
  const all = credentials.data ?? [];
  const { shown, choices } = useFiltered(all, ({ name, user, publicKey }) => [name, user, publicKey], FILTERS);
  const [issuing, setIssuing] = useState(false);
  const [revokingId, setRevokingId] = useState<string>();
  // From the list, so that the count in the question keeps up.
  const revoking = all.find(({ id }) => id === revokingId);

  const revoke = (id: string) =>
    unwrap(api.DELETE("/tenants/{slug}/credentials/{id}", { params: { path: { slug, id } } })).finally(
      credentials.refetch,
    );
  const revokeColumn: Column<Credential> = {
    header: "Actions",
    width: "72px",
    actions: true,
    cell: ({ id, name, status }) =>
      status === "active" && (
        <Button {...ROW_BUTTON} aria-label={`Revoke ${name}`} onClick={() => setRevokingId(id)}>
          Revoke
        </Button>
      ),
  };
  const columns = admin ? [...COLUMNS, revokeColumn] : COLUMNS;
  const issue = admin && (
    <Button leftSection={<Plus size={15} />} onClick={() => setIssuing(true)}>
      Issue credential
    </Button>
  );
  return (
    <Section
      title="Credentials"
      description={
        admin
          ? "To rotate one, issue another, deploy it, wait until the old one has no connections, and revoke that."
          : "Issuing and revoking them takes an admin."
      }
      actions={issue}
    >
      {all.length > 0 && <SearchAndChoices label="Search by name or key" choices={choices} />}
      <Loaded query={credentials}>
        {() =>
          shown.length > 0 ? (
            <RowTable label="Credentials" columns={columns} items={shown} keyOf={({ id }) => id} />
          ) : all.length > 0 ? (
            <NoMatch noun="credential" />
          ) : (
            <EmptyState icon={KeyRound} title="No credentials yet">
              An application logs in with a .creds file, and has the permissions of its user.
            </EmptyState>
          )
        }
      </Loaded>
      {issuing && <IssueDialog slug={slug} onIssued={credentials.refetch} onClose={() => setIssuing(false)} />}
      {revoking && (
        <ConfirmAction
          title={`Revoke ${revoking.name}?`}
          confirm="Revoke credential"
          act={() => revoke(revoking.id)}
          onClose={() => setRevokingId(undefined)}
        >
          {closing(revoking.connections)} It can never log in again.
          {revoking.alsoCloses
            ? ` The servers also close ${formatCount(revoking.alsoCloses, "other connection")} whose subscriptions are at their limit.`
            : null}
        </ConfirmAction>
      )}
    </Section>
  );
}

function closing(connections: number | null): string {
  if (connections === null) return "The servers do not say how many connections this closes.";
  return connections === 0
    ? "Nobody is connected with it."
    : `This closes ${formatCount(connections, "connection")} at once.`;
}
