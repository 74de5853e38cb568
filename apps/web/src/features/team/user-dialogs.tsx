import type { Schemas } from "@headgate/client";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { DialogInput, FormDialog } from "../../components/form-dialog.tsx";
import { Callout } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { sessionQuery, useSession } from "../../lib/session.ts";
import { type Grant, GrantFields } from "./grant.tsx";

export interface Invited {
  email: string;
  invitation: { url: string; expiresAt: string };
}

export function InviteDialog({ onInvited, onClose }: { onInvited(user: Invited): void; onClose(): void }) {
  const client = useQueryClient();
  const [email, setEmail] = useInputState("");
  const [grant, setGrant] = useState<Grant>({ role: "viewer", tenants: null });
  const invite = useMutation({
    async mutationFn() {
      onInvited(await unwrap(api.POST("/users", { body: { email, ...grant } })));
      await client.invalidateQueries({ queryKey: ["team"] });
      onClose();
    },
  });
  return (
    <FormDialog
      title="Invite a user"
      submit="Make the link"
      mutation={invite}
      fields={["email", "tenants"]}
      onClose={onClose}
    >
      <DialogInput
        member="email"
        label="Email"
        inputMode="email"
        autoCapitalize="off"
        value={email}
        onChange={setEmail}
      />
      <GrantFields value={grant} onChange={setGrant} error={invite.error} />
    </FormDialog>
  );
}

export function UserDialog({ user, onClose }: { user: Schemas["User"]; onClose(): void }) {
  const client = useQueryClient();
  const [name, setName] = useInputState(user.name);
  const [grant, setGrant] = useState<Grant>({ role: user.role, tenants: user.tenants });
  const stepsDown = useSession()?.userId === user.id && (grant.role !== "admin" || grant.tenants !== null);
  const save = useMutation({
    async mutationFn() {
      await unwrap(api.PATCH("/users/{id}", { params: { path: { id: user.id } }, body: { name, ...grant } }));
      await client.invalidateQueries(sessionQuery);
      if (!stepsDown) await client.invalidateQueries({ queryKey: ["team"] });
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Edit ${user.email}`}
      submit="Save"
      mutation={save}
      fields={["name", "tenants"]}
      onClose={onClose}
    >
      <DialogInput member="name" label="Name" value={name} onChange={setName} />
      <GrantFields value={grant} onChange={setGrant} error={save.error} />
      {stepsDown && (
        <Callout tone="warning" title="This is your own account">
          You will lose this page, and only another admin can give it back.
        </Callout>
      )}
    </FormDialog>
  );
}
