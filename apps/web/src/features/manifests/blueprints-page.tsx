import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Layers } from "lucide-react";
import { useState } from "react";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { Page, PageHeader } from "../../components/page.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { shelve } from "../../editing/draft/use-draft.ts";
import { blueprintStore } from "../../editing/manifest/stores.ts";
import { api, unwrap } from "../../lib/api.ts";
import { blueprintsQuery, namesOf } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { DocumentTable } from "./document-table.tsx";
import { NewDocument } from "./new-document.tsx";

export function BlueprintsPage() {
  const blueprints = useQuery(blueprintsQuery);
  const canEdit = useCan("admin");
  const navigate = useNavigate();
  const [deleting, setDeleting] = useState<string>();
  function start(name: string, yaml: string) {
    shelve(blueprintStore(name), yaml);
    void navigate({ to: "/blueprints/$name", params: { name } });
  }
  const remove = (name: string) => unwrap(api.DELETE("/blueprints/{name}", { params: { path: { name } } }));
  const actions = canEdit && <NewDocument noun="blueprint" taken={namesOf(blueprints.data)} onStart={start} />;
  return (
    <Page>
      <PageHeader
        title="Blueprints"
        description="Resources that many tenants have, written once."
        actions={blueprints.data?.length ? actions : undefined}
      />
      <Loaded query={blueprints}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={Layers} title="No blueprints yet" actions={actions}>
              A blueprint is a manifest that tenants share. Each tenant that lists it fills it in with its own
              variables.
            </EmptyState>
          ) : (
            <DocumentTable items={items} onDelete={canEdit && setDeleting} />
          )
        }
      </Loaded>
      {deleting && (
        <ConfirmAction
          title={`Delete the blueprint ${deleting}?`}
          confirm="Delete blueprint"
          act={() => remove(deleting).then(() => blueprints.refetch())}
          onClose={() => setDeleting(undefined)}
        >
          This cannot be undone. A blueprint that a tenant still lists is not deleted.
        </ConfirmAction>
      )}
    </Page>
  );
}
