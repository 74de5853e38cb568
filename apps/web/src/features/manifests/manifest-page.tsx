import type { Issue, Warning } from "@headgate/shared";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { useMemo } from "react";
import { Section } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { AsideHint, AsideTitle, IssueList, LivePlan, usePlanPreview } from "../../editing/draft/previews.tsx";
import { storeQuery, type Version } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { useTarget } from "../../editing/form/form-state.tsx";
import { ManifestEditor, useManifestIssues } from "../../editing/manifest/manifest-editor.tsx";
import { planOf } from "../../editing/manifest/proposal.tsx";
import { manifestStore } from "../../editing/manifest/stores.ts";
import { useKnown } from "../../editing/use-known.ts";
import { useOpenPlan } from "../../lib/open-plan.ts";
import { invalidateTenant } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";

const route = getRouteApi("/_app/tenants/$slug/manifests/$name");

export function ManifestPage() {
  const { slug, name } = route.useParams();
  const stored = useQuery(storeQuery(manifestStore(slug, name)));
  return (
    <Section title={name} badges={<Tag>{stored.data?.etag === null ? "New manifest" : "Manifest"}</Tag>}>
      <Loaded query={stored}>{(version) => <Editor key={name} slug={slug} name={name} stored={version} />}</Loaded>
    </Section>
  );
}

function issuesIn(edited: string, notices: readonly Warning[] = []): Issue[] {
  return notices.flatMap(({ document, pointer, line, detail }) =>
    document === edited && pointer ? [{ pointer, line, detail }] : [],
  );
}

function Editor({ slug, name, stored }: { slug: string; name: string; stored: Version<string> }) {
  const client = useQueryClient();
  const draft = useDraft(manifestStore(slug, name), stored, () => void invalidateTenant(client, slug));
  const [target, show] = useTarget(route.useSearch());
  const [canPlan, canSave] = [useCan("planner", slug), useCan("operator", slug)];
  const issues = useManifestIssues(draft.value);
  const request = planOf(name, draft.value);
  const preview = usePlanPreview(slug, canPlan && issues.length === 0 ? request : undefined);
  const plan = useOpenPlan(slug);

  // What only a tenant's variables or its server can tell is marked in place too, but does not stop a save.
  const answer = preview.current ? preview.answer : undefined;
  const document = `manifest/${name}`;
  const marked = useMemo(() => [...issues, ...issuesIn(document, answer?.blockers)], [issues, answer, document]);
  const warnings = useMemo(() => issuesIn(document, answer?.warnings), [answer, document]);
  return (
    <Workbench
      draft={draft}
      issues={issues}
      onShow={show}
      needs={canSave ? undefined : "an operator"}
      onReview={canPlan ? () => plan.mutateAsync({ ...request, base: { [document]: draft.base.etag } }) : undefined}
      aside={
        <>
          <AsideTitle title="Preview" note="what applying this manifest would do" busy={preview.waiting} />
          <IssueList issues={issues} onShow={show} />
          {issues.length === 0 &&
            (canPlan ? (
              <LivePlan preview={preview} editing={{ document, show }} />
            ) : (
              <AsideHint>A preview takes a planner.</AsideHint>
            ))}
        </>
      }
    >
      <ManifestEditor
        text={draft.value}
        onChange={draft.change}
        issues={marked}
        warnings={warnings}
        known={useKnown(slug)}
        target={target}
        onShow={show}
        readOnly={!canPlan}
      />
    </Workbench>
  );
}
