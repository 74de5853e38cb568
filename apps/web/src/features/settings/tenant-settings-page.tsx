import { type JsonObject, mergePatchBetween, parseTenant, type Tenant } from "@headgate/shared";
import { MultiSelect } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { Section } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { AsideHint, AsideTitle, IssueList, issuesOf, LivePlan, usePlanPreview } from "../../editing/draft/previews.tsx";
import { AS_YAML, type Store, storeQuery, type Version, versionOf } from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { bind, type MapProps } from "../../editing/form/bind.ts";
import { FormGroup } from "../../editing/form/form-group.tsx";
import { Fields, useTarget } from "../../editing/form/form-state.tsx";
import { TagsInput } from "../../editing/form/maps.tsx";
import { Row } from "../../editing/form/row.tsx";
import { FlagValue, NameValue, TextValue, textOf } from "../../editing/form/scalars.tsx";
import { useKnown } from "../../editing/use-known.ts";
import { api } from "../../lib/api.ts";
import { useOpenPlan } from "../../lib/open-plan.ts";
import { blueprintsQuery, invalidateTenant, namesOf } from "../../lib/queries.ts";
import { useCan } from "../../lib/session.ts";
import { unsavedIn } from "../../lib/unsaved.ts";
import { DefaultGroups, SafetyRows } from "./defaults.tsx";
import { Overrides } from "./overrides.tsx";

const route = getRouteApi("/_app/tenants/$slug/settings");

function tenantStore(slug: string): Store<JsonObject> {
  const params = { path: { slug } };
  return {
    ...AS_YAML,
    key: ["tenants", slug, "document"],
    history: { document: "tenant", slug },
    unsaved: () => unsavedIn("tenant", slug),
    load: () =>
      versionOf(
        api.GET("/tenants/{slug}", { params }),
        ({ slug, createdAt, updatedAt, ...tenant }) => tenant as JsonObject,
      ),
    // A PUT keeps the tags that it leaves out, also when the last one has been removed here.
    save: (tenant, headers) =>
      api.PUT("/tenants/{slug}", { params, body: { tags: {}, ...(tenant as Tenant) }, headers }),
  };
}

export function TenantSettingsPage() {
  const { slug } = route.useParams();
  return (
    <Section title="Settings" description="What holds for all of this tenant's resources.">
      <Loaded query={useQuery(storeQuery(tenantStore(slug)))}>
        {(stored) => <Editor slug={slug} stored={stored} />}
      </Loaded>
    </Section>
  );
}

function Editor({ slug, stored }: { slug: string; stored: Version<JsonObject> }) {
  const client = useQueryClient();
  const draft = useDraft(tenantStore(slug), stored, () => void invalidateTenant(client, slug));
  const [target, show] = useTarget(route.useSearch());
  const [canSave, isAdmin] = [useCan("operator", slug), useCan("admin", slug)];
  const isOwner = useCan("admin");
  const profiles = useKnown(slug).connections;
  const issues = issuesOf(parseTenant(draft.value));
  const request = { draft: { tenant: mergePatchBetween(draft.base.value, draft.value) as JsonObject } };
  const previewed = draft.dirty && issues.length === 0;
  const preview = usePlanPreview(slug, previewed ? request : undefined);
  const plan = useOpenPlan(slug);
  const tenant = { pointer: "", value: draft.value, onChange: draft.change };
  const repair = { ...bind(tenant, "autoRepair"), label: "Repair drift" };
  return (
    <Workbench
      draft={draft}
      issues={issues}
      onShow={show}
      needs={canSave ? undefined : "an operator"}
      onReview={
        canSave
          ? () => plan.mutateAsync(draft.dirty ? { ...request, base: { tenant: draft.base.etag } } : {})
          : undefined
      }
      aside={
        <>
          <AsideTitle title="Preview" note="the next plan, with these settings" busy={preview.waiting} />
          <IssueList issues={issues} onShow={show} />
          {previewed && <LivePlan preview={preview} />}
          {!draft.dirty && <AsideHint>Change a setting, and the resources that it reaches are listed here.</AsideHint>}
        </>
      }
    >
      <Fields issues={issues} target={target} readOnly={!canSave}>
        <FormGroup title="General" readOnly={!isAdmin}>
          <GeneralRows {...tenant} profiles={profiles} />
        </FormGroup>
        <FormGroup
          title="Tags"
          help="Policies read them as tenant.tags.NAME. Only an admin for all tenants changes them."
          pointer="/tags"
          readOnly={!isOwner}
        >
          <TagsInput {...bind(tenant, "tags")} />
        </FormGroup>
        <DefaultGroups
          {...tenant}
          labelsHelp="On every resource of this tenant, over the labels of the settings and of its documents."
          variablesHelp="Read in expressions as vars.NAME. They overrule all other variables of the same name."
        />
        <FormGroup title="Safety" readOnly={!isAdmin}>
          <SafetyRows {...tenant} inherits />
          <Row prose {...repair} help="Put drifted fields back when the scheduled check finds them.">
            <FlagValue {...repair} />
          </Row>
        </FormGroup>
        <FormGroup
          title="Overrides"
          help="Exceptions for single resources, whichever document defines them."
          readOnly={!isAdmin}
        >
          <Overrides {...bind(tenant, "overrides")} slug={slug} profiles={profiles} onShow={show} />
        </FormGroup>
      </Fields>
    </Workbench>
  );
}

function GeneralRows({ profiles, ...tenant }: MapProps & { profiles: readonly string[] }) {
  const name = { ...bind(tenant, "name"), label: "Name" };
  const connection = { ...bind(tenant, "defaultConnection"), label: "Default connection" };
  const blueprints = { ...bind(tenant, "blueprints"), label: "Blueprints" };
  return (
    <>
      <Row prose {...name} help="For people. The slug in its address stays.">
        <TextValue {...name} classNames={{}} />
      </Row>
      <Row prose {...connection} help="The profile for resources that name none.">
        <NameValue {...connection} data={profiles} filter={({ options }) => options} placeholder="default" />
      </Row>
      <Row prose {...blueprints} help="Shared documents whose resources this tenant has too.">
        <MultiSelect
          searchable
          aria-label={blueprints.label}
          placeholder="Choose blueprints"
          nothingFoundMessage="No such blueprint"
          data={namesOf(useQuery(blueprintsQuery).data)}
          value={Array.isArray(blueprints.value) ? blueprints.value.map(textOf) : []}
          onChange={blueprints.onChange}
        />
      </Row>
    </>
  );
}
