import { type JsonObject, mergePatchBetween, parseSettings, type Settings } from "@headgate/shared";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { Page, PageHeader } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { AsideHint, AsideTitle, IssueList, issuesOf } from "../../editing/draft/previews.tsx";
import { Reach } from "../../editing/draft/reach.tsx";
import { AS_YAML, type Store, storeQuery, type Version, versionOf } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { DraftVersions } from "../../editing/draft/versions.tsx";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { FormGroup } from "../../editing/form/form-group.tsx";
import { Fields, useTarget } from "../../editing/form/form-state.tsx";
import { api } from "../../lib/api.ts";
import { useOpenFleetPlan } from "../../lib/open-plan.ts";
import { useCan } from "../../lib/session.ts";
import { unsavedIn } from "../../lib/unsaved.ts";
import { DefaultGroups, SafetyRows } from "./defaults.tsx";

const store: Store<JsonObject> = {
  ...AS_YAML,
  key: ["settings", "document"],
  history: { document: "settings" },
  unsaved: () => unsavedIn("settings"),
  load: () => versionOf(api.GET("/settings"), (settings) => settings as JsonObject),
  save: (settings, headers, moveBack) =>
    api.PUT("/settings", { params: { query: { moveBack: `${moveBack}` } }, body: settings as Settings, headers }),
};

export function SettingsPage() {
  return (
    <Page>
      <PageHeader title="Settings" description="Defaults for every tenant." />
      <DraftVersions document="settings" />
      <Loaded query={useQuery(storeQuery(store))}>{(stored) => <Editor stored={stored} />}</Loaded>
    </Page>
  );
}

function Editor({ stored }: { stored: Version<JsonObject> }) {
  const client = useQueryClient();
  const draft = useDraft(store, stored, () => void client.invalidateQueries());
  const [target, show] = useTarget(useSearch({ from: "/_app/settings" }));
  const canEdit = useCan("admin");
  const issues = issuesOf(parseSettings(draft.value));
  const shared = { settings: mergePatchBetween(draft.base.value, draft.value) as JsonObject };
  const plan = useOpenFleetPlan();
  const document = { pointer: "", value: draft.value, onChange: draft.change };
  return (
    <Workbench
      draft={draft}
      issues={issues}
      onShow={show}
      needs={canEdit ? undefined : "an admin for all tenants"}
      reviewLabel="Review for the fleet"
      onReview={
        canEdit
          ? () => plan.mutateAsync(draft.dirty ? { draft: shared, base: { settings: draft.base.etag } } : {})
          : undefined
      }
      aside={
        draft.dirty && issues.length === 0 ? (
          <Reach draft={shared} />
        ) : (
          <>
            <AsideTitle title="Reach" note="before you save" />
            <IssueList issues={issues} onShow={show} />
            {!draft.dirty && (
              <AsideHint>Change a default, and the resources that it reaches are listed here.</AsideHint>
            )}
          </>
        )
      }
    >
      <Fields issues={issues} target={target} readOnly={!canEdit}>
        <DefaultGroups
          {...document}
          labelsHelp="On every resource of every tenant. A blueprint, manifest, tenant or resource can overrule them."
          variablesHelp="Read in expressions as vars.NAME. They overrule a blueprint's, and give way to a manifest's and a tenant's."
        />
        <FormGroup title="Safety">
          <SafetyRows {...document} />
        </FormGroup>
      </Fields>
    </Workbench>
  );
}
