import { NativeSelect } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { nameOf } from "../../components/address.tsx";
import { LifetimeSelect } from "../../components/expiry.tsx";
import { REQUIRED } from "../../components/form.tsx";
import { DialogInput, FormDialog } from "../../components/form-dialog.tsx";
import { ShownOnce } from "../../components/shown-once.tsx";
import { Callout, Loaded } from "../../components/states.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { outagesIn, resourcesQuery } from "../../lib/queries.ts";

interface IssueDialogProps {
  slug: string;
  onIssued(): unknown;
  onClose(): void;
}

export function IssueDialog({ slug, onIssued, onClose }: IssueDialogProps) {
  const resources = useQuery({ ...resourcesQuery(slug), staleTime: 0 });
  const users = resources.data?.items.flatMap(({ kind, live, address }) =>
    kind === "user" && live ? nameOf(address) : [],
  );
  const [chosen, choose] = useInputState("");
  const [name, setName] = useInputState("");
  const [lifetime, setLifetime] = useInputState("");
  const user = chosen || (users?.[0] ?? "");
  const issue = useMutation({
    mutationFn() {
      const body = { user, name: name.trim() || undefined, expiresIn: lifetime || undefined };
      return unwrap(api.POST("/tenants/{slug}/credentials", { params: { path: { slug } }, body }));
    },
    onSuccess: () => void onIssued(),
    // The answer holds a seed.
    gcTime: 0,
  });
  if (issue.data) {
    const { name, creds = "" } = issue.data;
    return (
      <ShownOnce
        title={`Credential ${name}`}
        label="Credentials"
        secret={creds}
        file={`${slug}-${name}.creds`}
        onClose={onClose}
      >
        Give this file to the application. Headgate keeps no copy.
      </ShownOnce>
    );
  }
  return (
    <FormDialog title="Issue a credential" submit="Issue" mutation={issue} fields={["name"]} onClose={onClose}>
      <NativeSelect
        {...REQUIRED}
        label="User"
        description="It has this user's permissions, also when they change."
        data={users ?? [{ value: "", label: "Loading…" }]}
        value={user}
        onChange={choose}
      />
      {!resources.isPending && !user && (
        <Loaded query={resources}>
          {(data) => (
            <Callout>{outagesIn(data)[0]?.detail ?? "Define a resource of the kind user, and apply it first."}</Callout>
          )}
        </Loaded>
      )}
      <DialogInput
        member="name"
        required={false}
        label="Name"
        description="What it is for, such as billing."
        placeholder={user}
        value={name}
        onChange={setName}
      />
      <LifetimeSelect value={lifetime} onChange={setLifetime} />
    </FormDialog>
  );
}
