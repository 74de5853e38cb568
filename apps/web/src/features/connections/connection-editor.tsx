import type { JsonObject, SecretName } from "@headgate/shared";
import { Button } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Section } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { ConnectionForm } from "../../editing/connection/connection-form.tsx";
import { connectionStore } from "../../editing/connection/profile.ts";
import { TestOutcome } from "../../editing/connection/test-outcome.tsx";
import { useProfileForm } from "../../editing/connection/use-profile-form.ts";
import { AsideHint, AsideTitle } from "../../editing/draft/previews.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { Fields } from "../../editing/form/form-state.tsx";
import { invalidateTenant } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

interface EditorProps {
  slug: string;
  name: string;
  secrets: readonly SecretName[];
}

export function ConnectionEditor(props: EditorProps) {
  const stored = useQuery(storeQuery(connectionStore(props.slug, props.name)));
  return (
    <Section title={props.name} badges={<Tag>{stored.data?.etag === null ? "New connection" : "Connection"}</Tag>}>
      <Loaded query={stored}>{(version) => <Editor {...props} stored={version} />}</Loaded>
    </Section>
  );
}

function Editor({ slug, name, secrets, stored }: EditorProps & { stored: Version<JsonObject> }) {
  const client = useQueryClient();
  const navigate = useNavigate();
  const { operator } = stored.value;
  const canEdit = useCan("admin", operator ? undefined : slug);
  const draft = useDraft(connectionStore(slug, name), stored, async () => {
    await invalidateTenant(client, slug);
    await navigate({ to: "/tenants/$slug/connections", params: { slug }, ignoreBlocker: true });
  });
  const form = useProfileForm(slug, name, draft.value, draft.save.error);
  return (
    <Workbench
      draft={draft}
      issues={form.issues}
      onShow={form.show}
      needs={canEdit ? undefined : operator ? "an admin for all tenants" : "an admin"}
      actions={
        canEdit && (
          <Button variant="default" loading={form.testing} onClick={form.test}>
            Test connection
          </Button>
        )
      }
      aside={
        canEdit && (
          <>
            <AsideTitle title="Test" note="before you save" />
            <TestOutcome form={form} />
            {!form.result && !form.error && (
              <AsideHint>
                Test the connection to see the server's version and the account's limits, or why it fails.
              </AsideHint>
            )}
          </>
        )
      }
    >
      <Fields issues={form.marked} target={form.target} readOnly={!canEdit}>
        <ConnectionForm value={draft.value} onChange={draft.change} stored={secrets} />
      </Fields>
    </Workbench>
  );
}
