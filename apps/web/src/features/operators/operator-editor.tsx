import type { JsonObject } from "@headgate/shared";
import { Button } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Loaded } from "../../components/states.tsx";
import { FileRow } from "../../editing/connection/secret-rows.tsx";
import { TestOutcome } from "../../editing/connection/test-outcome.tsx";
import { TlsFold } from "../../editing/connection/tls-fold.tsx";
import { useTestedForm } from "../../editing/connection/use-profile-form.ts";
import { AsideHint, AsideTitle } from "../../editing/draft/previews.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { bind } from "../../editing/form/bind.ts";
import { FormGroup } from "../../editing/form/form-group.tsx";
import { Fields } from "../../editing/form/form-state.tsx";
import { Row } from "../../editing/form/row.tsx";
import { TextValue } from "../../editing/form/scalars.tsx";
import { operatorsQuery } from "../../lib/queries.ts";
import { operatorIssues, operatorStore, useOperatorCheck } from "./store.ts";

export function OperatorEditor({ name }: { name: string }) {
  const stored = useQuery(storeQuery(operatorStore(name)));
  return <Loaded query={stored}>{(version) => <Editor name={name} stored={version} />}</Loaded>;
}

function Editor({ name, stored }: { name: string; stored: Version<JsonObject> }) {
  const client = useQueryClient();
  const navigate = useNavigate();
  const draft = useDraft(operatorStore(name), stored, async () => {
    await client.invalidateQueries({ queryKey: ["operators"] });
    await navigate({ to: "/operators/$name", params: { name }, ignoreBlocker: true });
  });
  const form = useTestedForm(useOperatorCheck(name), operatorIssues(draft.value), draft.value, draft.save.error);
  const secrets = useQuery(operatorsQuery).data?.find((operator) => operator.name === name)?.secrets ?? [];
  const map = { pointer: "", value: draft.value, onChange: draft.change };
  const at = (key: string, label: string) => ({ ...bind(map, key), label });
  const [servers, domain] = [at("servers", "Servers"), at("domain", "JetStream domain")];
  return (
    <Workbench
      draft={draft}
      issues={draft.dirty ? form.issues : []}
      onShow={form.show}
      actions={
        <Button variant="default" loading={form.testing} onClick={form.test}>
          Check
        </Button>
      }
      aside={
        <>
          <AsideTitle title="Check" note="before you save" />
          <TestOutcome form={form} />
          {!form.result && !form.error && (
            <AsideHint>The check proves the login, the key and the resolver, and changes nothing.</AsideHint>
          )}
        </>
      }
    >
      <Fields issues={form.marked} target={form.target}>
        <FormGroup title="Servers and keys" help="Secrets are stored encrypted, and never shown again.">
          <Row prose {...servers} help="One, or several with commas. They need a resolver of the type full.">
            <TextValue {...servers} placeholder="nats://host:4222" />
          </Row>
          <FileRow
            {...at("systemCreds", "System user")}
            stored={!draft.isNew}
            what="a .creds file"
            help="The credentials of a user in the system account."
          />
          <FileRow
            {...at("signingKey", "Signing key")}
            stored={!draft.isNew}
            what="an .nk file"
            help="The seed of a signing key that the operator's JWT lists. It starts with SO."
          />
          <Row prose {...domain} help="Only if the servers have one.">
            <TextValue {...domain} />
          </Row>
        </FormGroup>
        <TlsFold {...bind(map, "tls")} keyStored={secrets.includes("tls.key")} />
      </Fields>
    </Workbench>
  );
}
