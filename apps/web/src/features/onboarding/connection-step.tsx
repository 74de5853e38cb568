import type { JsonObject } from "@headgate/shared";
import { Button, Group } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Form } from "../../components/form.tsx";
import { Section } from "../../components/page.tsx";
import { Loaded, ProblemAlert } from "../../components/states.tsx";
import { ConnectionForm } from "../../editing/connection/connection-form.tsx";
import { connectionStore } from "../../editing/connection/profile.ts";
import { TestOutcome } from "../../editing/connection/test-outcome.tsx";
import { useProfileForm } from "../../editing/connection/use-profile-form.ts";
import { Conflict } from "../../editing/draft/conflict.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Fields } from "../../editing/form/form-state.tsx";
import { connectionsQuery, invalidateTenant } from "../../lib/queries.ts";

interface StepProps {
  slug: string;
  name: string;
  onDone(): unknown;
}

export function ConnectionStep(props: StepProps) {
  const stored = useQuery(storeQuery(connectionStore(props.slug, props.name)));
  return (
    <Section
      title="Where is its NATS?"
      description="An account with JetStream. If its server does not exist yet, go on without an address."
    >
      <Loaded query={stored}>{(version) => <Editor {...props} stored={version} />}</Loaded>
    </Section>
  );
}

function Editor({ slug, name, onDone, stored }: StepProps & { stored: Version<JsonObject> }) {
  const client = useQueryClient();
  const draft = useDraft(connectionStore(slug, name), stored, () => invalidateTenant(client, slug).then(onDone));
  const form = useProfileForm(slug, name, draft.value, draft.save.error);
  const secrets = useQuery(connectionsQuery(slug)).data?.find((profile) => profile.name === name)?.secrets ?? [];
  const addressed = draft.value.servers !== undefined;
  const underOperator = draft.value.operator !== undefined;
  const save = () => (form.issues[0] ? form.show(form.issues[0]) : draft.save.mutate());
  return (
    <Form gap="sm" noValidate onSubmit={save}>
      <Fields issues={form.marked} target={form.target}>
        <ConnectionForm value={draft.value} onChange={draft.change} stored={secrets} />
      </Fields>
      <TestOutcome form={form} />
      <ProblemAlert error={draft.save.error} />
      <Group gap={8} justify="flex-end">
        {!underOperator && (
          <Button
            variant={form.result?.ok ? "default" : "filled"}
            loading={form.testing}
            disabled={!addressed}
            onClick={form.test}
          >
            Test connection
          </Button>
        )}
        <Button
          type="submit"
          variant={form.result?.ok || underOperator ? "filled" : "default"}
          loading={draft.save.isPending}
        >
          {addressed || underOperator ? "Save and continue" : "Continue without an address"}
        </Button>
      </Group>
      {draft.theirs && <Conflict draft={draft} theirs={draft.theirs} />}
    </Form>
  );
}
