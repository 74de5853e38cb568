import { formatCount } from "@headgate/shared";
import { Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { Page, PageHeader } from "../../components/page.tsx";
import { Loaded, Loading } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { TenantLinks } from "../../components/tenant-links.tsx";
import { AsideHint, AsideTitle, IssueList } from "../../editing/draft/previews.tsx";
import { Reach } from "../../editing/draft/reach.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { DraftVersions, useDraftVersions } from "../../editing/draft/versions.tsx";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { useTarget } from "../../editing/form/form-state.tsx";
import { ManifestEditor, useManifestIssues } from "../../editing/manifest/manifest-editor.tsx";
import { blueprintStore } from "../../editing/manifest/stores.ts";
import { useKnown } from "../../editing/use-known.ts";
import { useOpenFleetPlan } from "../../lib/open-plan.ts";
import { blueprintsQuery } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { FollowedDraft } from "./followed-draft.tsx";

const route = getRouteApi("/_app/blueprints/$name");

export function BlueprintPage() {
  const { name } = route.useParams();
  const stored = useQuery(storeQuery(blueprintStore(name)));
  const { tenant } = route.useSearch();
  const versions = useDraftVersions(`blueprint/${name}`);
  const followed = versions.data?.find(({ tenants }) => tenant && tenants.includes(tenant));
  return (
    <Page>
      <PageHeader
        title={name}
        crumbs={[{ label: "Blueprints", to: "/blueprints" }]}
        badges={stored.data?.etag === null && <Tag>New blueprint</Tag>}
      />
      {!followed && <DraftVersions document={`blueprint/${name}`} />}
      <Loaded query={stored}>
        {(version) =>
          tenant && followed ? (
            <FollowedDraft name={name} tenant={tenant} revision={followed.revision} saved={version} />
          ) : tenant && versions.isPending ? (
            <Loading />
          ) : (
            <Editor key={name} name={name} stored={version} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Editor({ name, stored }: { name: string; stored: Version<string> }) {
  const client = useQueryClient();
  const draft = useDraft(blueprintStore(name), stored, () => void client.invalidateQueries());
  const [target, show] = useTarget(route.useSearch());
  const canEdit = useCan("admin");
  const issues = useManifestIssues(draft.value);
  const shared = { blueprints: { [name]: draft.value } };
  const plan = useOpenFleetPlan();
  return (
    <Workbench
      draft={draft}
      issues={issues}
      onShow={show}
      needs={canEdit ? undefined : "an admin for all tenants"}
      reviewLabel="Review for the fleet"
      onReview={
        canEdit && !draft.isNew
          ? () =>
              plan.mutateAsync(draft.dirty ? { draft: shared, base: { [`blueprint/${name}`]: draft.base.etag } } : {})
          : undefined
      }
      aside={
        <>
          <UsedBy name={name} />
          {!draft.dirty && canEdit && (
            <AsideHint>Change it, and the resources that it reaches are listed here.</AsideHint>
          )}
          <IssueList issues={issues} onShow={show} />
          {draft.dirty && issues.length === 0 && <Reach draft={shared} />}
        </>
      }
    >
      <ManifestEditor
        text={draft.value}
        onChange={draft.change}
        issues={issues}
        known={useKnown()}
        target={target}
        onShow={show}
        readOnly={!canEdit}
      />
    </Workbench>
  );
}

function UsedBy({ name }: { name: string }) {
  const ahead = new Set(useDraftVersions(`blueprint/${name}`).data?.flatMap(({ tenants }) => tenants));
  return (
    <Loaded query={useQuery(blueprintsQuery)}>
      {(blueprints) => {
        const slugs = blueprints.find((blueprint) => blueprint.name === name)?.usedBy ?? [];
        const onSaved = slugs.filter((slug) => !ahead.has(slug));
        const note = formatCount(onSaved.length, "tenant");
        return (
          <div>
            <AsideTitle title={ahead.size > 0 ? "On the saved version" : "Used by"} note={note} />
            <TenantLinks slugs={onSaved} />
            {slugs.length === 0 && <Text c="dimmed">A tenant takes it up under Blueprints, in its settings.</Text>}
          </div>
        );
      }}
    </Loaded>
  );
}
