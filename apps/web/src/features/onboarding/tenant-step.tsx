import { slugSchema } from "@headgate/shared";
import { Button, Group, MultiSelect, Stack, TextInput } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Form } from "../../components/form.tsx";
import { TextLink } from "../../components/links.tsx";
import { Panel, Section } from "../../components/page.tsx";
import { Hint, ProblemAlert } from "../../components/states.tsx";
import { OperatorChoice, useOperatorNames } from "../../editing/connection/operator-choice.tsx";
import { VERBATIM } from "../../editing/form/scalars.tsx";
import { api, problemOf, unwrap } from "../../lib/api.ts";
import { blueprintsQuery, invalidateTenant, namesOf } from "../../lib/queries.ts";

function slugOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return (words ?? []).join("-").slice(0, 63);
}

function connect(slug: string, operator: string) {
  const params = { path: { slug, name: "default" } };
  return unwrap(api.PUT("/tenants/{slug}/connections/{name}", { params, body: { operator } }));
}

export function TenantStep({ onDone }: { onDone(slug: string, connected: boolean): unknown }) {
  const client = useQueryClient();
  const [name, setName] = useState("");
  const [typed, setTyped] = useState<string>();
  const [tried, setTried] = useState(false);
  const slug = typed ?? slugOf(name);
  const hasOperators = useOperatorNames().length > 0;
  const [operator, setOperator] = useState("");
  const [blueprints, setBlueprints] = useState<string[]>([]);
  const known = namesOf(useQuery({ ...blueprintsQuery, enabled: operator !== "" }).data);
  const create = useMutation({
    async mutationFn() {
      await unwrap(api.POST("/tenants", { body: { slug, name, blueprints: operator ? blueprints : [] } }));
      // If this fails, the next step asks for the connection.
      const connected =
        operator !== "" &&
        (await connect(slug, operator).then(
          () => true,
          () => false,
        ));
      await invalidateTenant(client, slug);
      await onDone(slug, connected);
    },
  });
  const exists = problemOf(create.error).code === "exists";
  const fault = slugSchema.safeParse(slug).error?.issues[0]?.message;

  function submit() {
    setTried(true);
    if (!fault) create.mutate();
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
            {hasOperators ? (
              <OperatorChoice
                label="Operator"
                description="Under an operator, the first plan makes the tenant's account too."
                value={operator}
                onChange={setOperator}
              />
            ) : (
              <Hint>
                Are your servers in operator mode?{" "}
                <TextLink inherit to="/operators" underline="always">
                  Add the operator
                </TextLink>{" "}
                first, and Headgate makes each tenant's account and credentials too.
              </Hint>
            )}
            {operator && known.length > 0 && (
              <MultiSelect
                label="Blueprints"
                description="One of them may define its account and its users."
                placeholder="Choose blueprints"
                data={known}
                value={blueprints}
                onChange={setBlueprints}
              />
            )}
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
