import type { Schemas } from "@headgate/client";
import { listSome } from "@headgate/shared/values";
import { Button, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { Expiry, LifetimeSelect } from "../../components/expiry.tsx";
import { UNCORRECTED } from "../../components/form.tsx";
import { DialogInput, FormDialog, fieldError } from "../../components/form-dialog.tsx";
import { Section } from "../../components/page.tsx";
import type { Column } from "../../components/row-table.tsx";
import { LoadedTable, ROW_BUTTON } from "../../components/row-table.tsx";
import { ShownOnce } from "../../components/shown-once.tsx";
import { EmptyState } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Dated } from "../../components/time.tsx";
import { allPages, api, unwrap } from "../../lib/api.ts";
import { type Grant, GrantFields, GrantSummary } from "./grant.tsx";
import { RevokeDialog } from "./revoke-dialog.tsx";

type Token = Schemas["Token"];
type NewToken = Token & { token: string };

const COLUMNS: Column<Token>[] = [
  {
    header: "Token",
    width: "2fr",
    cell: ({ name, createdBy }) => (
      <>
        <Text span inherit fw={550}>
          {name}
        </Text>
        <span className="muted">by {createdBy}</span>
      </>
    ),
  },
  {
    header: "Access",
    width: "2fr",
    cell: ({ role, tenants, manifests }) => (
      <>
        <GrantSummary role={role} tenants={tenants} />
        {manifests && <Tag title={manifests.join(", ")}>Manifests: {listSome(manifests, 2)}</Tag>}
      </>
    ),
  },
  {
    header: "Last use",
    width: "160px",
    cell: ({ lastUsedAt }) => <Dated verb="Used" at={lastUsedAt} never="Never used" />,
  },
  {
    header: "Expiry",
    width: "170px",
    cell: ({ expiresAt }) => <Expiry at={expiresAt} />,
  },
];

export function TokensPage() {
  const tokens = useQuery({
    queryKey: ["team", "tokens"],
    queryFn: () => allPages((cursor) => api.GET("/tokens", { params: { query: { cursor, limit: 1000 } } })),
  });
  const [making, setMaking] = useState(false);
  const [made, setMade] = useState<NewToken>();
  const [revoking, setRevoking] = useState<Token>();
  const revokeColumn: Column<Token> = {
    header: "Actions",
    width: "72px",
    actions: true,
    cell: (token) => (
      <Button {...ROW_BUTTON} aria-label={`Revoke ${token.name}`} onClick={() => setRevoking(token)}>
        Revoke
      </Button>
    ),
  };
  const add = (
    <Button leftSection={<Plus size={15} />} onClick={() => setMaking(true)}>
      New token
    </Button>
  );
  return (
    <Section
      title="API tokens"
      description="For pipelines, scripts and the headgate command."
      actions={tokens.data?.length !== 0 && add}
    >
      <LoadedTable query={tokens} label="API tokens" columns={[...COLUMNS, revokeColumn]} keyOf={({ id }) => id}>
        <EmptyState icon={KeyRound} title="No tokens yet" actions={add}>
          Give each pipeline its own, with only the role and the tenants that it needs.
        </EmptyState>
      </LoadedTable>
      {making && (
        <TokenDialog
          onClose={() => setMaking(false)}
          onMade={(token) => {
            setMaking(false);
            setMade(token);
            void tokens.refetch();
          }}
        />
      )}
      {made && (
        <ShownOnce title={`Token ${made.name}`} label="Token" secret={made.token} onClose={() => setMade(undefined)}>
          Set it as <code>HEADGATE_TOKEN</code>, or send it as <code>Authorization: Bearer</code>.
        </ShownOnce>
      )}
      {revoking && (
        <RevokeDialog
          token={revoking}
          all={tokens.data ?? []}
          onRevoked={tokens.refetch}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}

function TokenDialog({ onMade, onClose }: { onMade(token: NewToken): void; onClose(): void }) {
  const [name, setName] = useInputState("");
  const [grant, setGrant] = useState<Grant>({ role: "viewer", tenants: null });
  const [globs, setGlobs] = useInputState("");
  const [lifetime, setLifetime] = useInputState("90d");
  const edits = grant.role === "operator" || grant.role === "admin";
  const manifests = edits && globs.trim() ? globs.split(/[\s,]+/).filter(Boolean) : null;
  const make = useMutation({
    mutationFn: () => unwrap(api.POST("/tokens", { body: { name, ...grant, manifests, expiresIn: lifetime || null } })),
    onSuccess: onMade,
  });
  return (
    <FormDialog
      title="New API token"
      submit="Make the token"
      mutation={make}
      fields={["name", "tenants", "manifests"]}
      onClose={onClose}
    >
      <DialogInput
        member="name"
        label="Name"
        description="Plans, runs and the audit log show it."
        value={name}
        onChange={setName}
      />
      <GrantFields value={grant} onChange={setGrant} error={make.error} />
      {edits && (
        <TextInput
          label="Manifests that it may change"
          description="Names or globs, such as orders, billing-*. It then changes only what those own. Leave it empty for all."
          {...UNCORRECTED}
          value={globs}
          onChange={setGlobs}
          error={fieldError(make.error, "manifests")}
        />
      )}
      <LifetimeSelect value={lifetime} onChange={setLifetime} />
    </FormDialog>
  );
}
