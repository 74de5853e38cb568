import { formatCount } from "@headgate/shared";
import { Group, Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi, Link } from "@tanstack/react-router";
import { Page, PageHeader } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { AsideHint, AsideTitle, IssueList } from "../../editing/draft/previews.tsx";
import { Reach } from "../../editing/draft/reach.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { useTarget } from "../../editing/form/form-state.tsx";
import { ManifestEditor, useManifestIssues } from "../../editing/manifest/manifest-editor.tsx";
import { blueprintStore } from "../../editing/manifest/stores.ts";
import { blueprintsQuery, useKnown } from "../../editing/queries.ts";
import { useOpenFleetPlan } from "../../lib/open-plan.ts";
import { useCan } from "../../lib/session.ts";

const route = getRouteApi("/_app/blueprints/$name");
const MOST_TENANTS = 30;

export function BlueprintPage() {
  const { name } = route.useParams();
  const stored = useQuery(storeQuery(blueprintStore(name)));
  return (
    <Page>
      <PageHeader
        title={name}
        crumbs={[
          <Link key="up" to="/blueprints" activeOptions={{ exact: true }}>
            Blueprints
          </Link>,
        ]}
        badges={stored.data?.etag === null && <Tag>New blueprint</Tag>}
      />
      <Loaded query={stored}>{(version) => <Editor key={name} name={name} stored={version} />}</Loaded>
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
      onReview={canEdit && !draft.isNew ? () => plan.mutateAsync(draft.dirty ? { draft: shared } : {}) : undefined}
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
  return (
    <Loaded query={useQuery(blueprintsQuery)}>
      {(blueprints) => {
        const slugs = blueprints.find((blueprint) => blueprint.name === name)?.usedBy ?? [];
        return (
          <div>
            <AsideTitle title="Used by" note={formatCount(slugs.length, "tenant")} />
            <Group gap="4px 14px">
              {slugs.slice(0, MOST_TENANTS).map((slug) => (
                <Link key={slug} to="/tenants/$slug" params={{ slug }} className="quiet">
                  {slug}
                </Link>
              ))}
              {slugs.length > MOST_TENANTS && (
                <Text c="dimmed">and {formatCount(slugs.length - MOST_TENANTS)} more</Text>
              )}
              {slugs.length === 0 && <Text c="dimmed">A tenant takes it up under Blueprints, in its settings.</Text>}
            </Group>
          </div>
        );
      }}
    </Loaded>
  );
}
