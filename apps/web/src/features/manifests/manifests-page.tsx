import { Button } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate, useParams } from "@tanstack/react-router";
import { FileCode2, Import } from "lucide-react";
import { useState } from "react";
import { Confirm } from "../../components/confirm.tsx";
import { ButtonLink } from "../../components/links.tsx";
import { Section } from "../../components/page.tsx";
import { EmptyState, Loaded } from "../../components/states.tsx";
import { shelve } from "../../editing/draft/use-draft.ts";
import { planOf } from "../../editing/manifest/proposal.tsx";
import { manifestStore } from "../../editing/manifest/stores.ts";
import { api, unwrap } from "../../lib/api.ts";
import { useOpenPlan } from "../../lib/open-plan.ts";
import { blueprintsQuery, invalidateTenant, manifestsQuery, namesOf } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { DocumentTable } from "./document-table.tsx";
import { NewDocument } from "./new-document.tsx";

export function ManifestsPage() {
  const { slug } = useParams({ from: "/_app/tenants/$slug" });
  const manifests = useQuery(manifestsQuery(slug));
  const blueprints = useQuery(blueprintsQuery).data?.filter(({ usedBy }) => usedBy.includes(slug)) ?? [];
  const canEdit = useCan("operator", slug);
  const navigate = useNavigate();
  const [deleting, setDeleting] = useState<string>();

  function start(name: string, yaml: string) {
    shelve(manifestStore(slug, name), yaml);
    void navigate({ to: "/tenants/$slug/manifests/$name", params: { slug, name } });
  }
  const actions = canEdit && (
    <>
      <ButtonLink variant="default" leftSection={<Import size={15} />} to="/tenants/$slug/import" params={{ slug }}>
        Import
      </ButtonLink>
      <NewDocument noun="manifest" taken={namesOf(manifests.data)} onStart={start} />
    </>
  );
  return (
    <>
      <Section
        title="Manifests"
        description="What this tenant should have. Give each team its own, and none overwrites another's."
        actions={manifests.data?.length ? actions : undefined}
      >
        <Loaded query={manifests}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState icon={FileCode2} title="No manifests yet" actions={actions}>
                A manifest declares streams, consumers and buckets. Write one, or import what is already on the server.
              </EmptyState>
            ) : (
              <DocumentTable slug={slug} items={items} onDelete={canEdit && setDeleting} />
            )
          }
        </Loaded>
      </Section>
      {blueprints.length > 0 && (
        <Section title="Blueprints" description="Shared with other tenants, and chosen in this tenant's settings.">
          <DocumentTable items={blueprints} followedBy={slug} />
        </Section>
      )}
      {deleting && <DeleteManifest slug={slug} name={deleting} onClose={() => setDeleting(undefined)} />}
    </>
  );
}

function DeleteManifest({ slug, name, onClose }: { slug: string; name: string; onClose(): void }) {
  const client = useQueryClient();
  const plan = useOpenPlan(slug);
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE("/tenants/{slug}/manifests/{name}", { params: { path: { slug, name } } })),
    onSuccess: () => invalidateTenant(client, slug).then(onClose),
  });
  return (
    <Confirm
      title={`Delete the manifest ${name}?`}
      error={remove.error ?? plan.error}
      onClose={onClose}
      actions={
        <>
          <Button variant="outline" color="red" loading={remove.isPending} onClick={() => remove.mutate()}>
            Delete manifest only
          </Button>
          <Button loading={plan.isPending} onClick={() => plan.mutate(planOf(name, null))}>
            Review plan
          </Button>
        </>
      }
    >
      Review the plan to see what its resources would lose; the manifest goes when that plan is applied. If you delete
      only the manifest, its resources stay on the server, and the next plan proposes to remove them.
    </Confirm>
  );
}
