import { slugSchema, type Tenant } from "@headgate/shared";
import { Button, Group, Stack, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Form } from "../../components/form.tsx";
import { Panel, Section } from "../../components/page.tsx";
import { ProblemAlert } from "../../components/states.tsx";
import { VERBATIM } from "../../editing/form/scalars.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { invalidateTenant } from "../../lib/queries.ts";

function slugOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return (words ?? []).join("-").slice(0, 63);
}

export function TenantStep({ onDone }: { onDone(slug: string): unknown }) {
  const client = useQueryClient();
  const [name, setName] = useState("");
  const [typed, setTyped] = useState<string>();
  const [tried, setTried] = useState(false);
  const slug = typed ?? slugOf(name);
  const create = useMutation({
    mutationFn: (body: Pick<Tenant, "name"> & { slug: string }) => unwrap(api.POST("/tenants", { body })),
    onSuccess: (tenant) => invalidateTenant(client, tenant.slug).then(() => onDone(tenant.slug)),
  });
  const exists = problemOf(create.error).code === "exists";
  const fault = slugSchema.safeParse(slug).error?.issues[0]?.message;

  function submit() {
    setTried(true);
    if (!fault) create.mutate({ slug, name });
  }
  return (
    <Section
      title="Who is it for?"
      description="A tenant is a customer, a team or an environment. It has its own connections and resources, and never touches another's."
    >
      <Form gap="sm" onSubmit={submit} onChange={create.reset}>
        <Panel padded>
          <Stack>
            <TextInput
              autoFocus
              label="Name"
              placeholder="Acme production"
              maxLength={200}
              value={name}
              onChange={(event) => setName(event.currentTarget.value)}
            />
            <TextInput
              {...VERBATIM}
              label="Slug"
              description="Its name in addresses, scripts and expressions. It cannot be changed."
              placeholder="acme-production"
              error={exists ? "A tenant has this slug already. Choose another." : tried && fault}
              value={slug}
              onChange={(event) => setTyped(event.currentTarget.value)}
            />
          </Stack>
        </Panel>
        {!exists && <ProblemAlert error={create.error} />}
        <Group justify="flex-end">
          <Button type="submit" loading={create.isPending}>
            Add tenant
          </Button>
        </Group>
      </Form>
    </Section>
  );
}
