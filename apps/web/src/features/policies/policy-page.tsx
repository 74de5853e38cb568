import { parsePolicy } from "@headgate/shared";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { getRouteApi } from "@tanstack/react-router";
import { lazy, Suspense, useMemo } from "react";
import { Page, PageHeader } from "../../components/page.tsx";
import { Hint, Loaded, Loading } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { AsideHint, IssueList, issuesOf } from "../../editing/draft/previews.tsx";
import {
  AS_TEXT,
  READ_YAML,
  type Store,
  storeQuery,
  type Version,
  versionOf,
  WRITE_YAML,
} from "../../editing/draft/store.ts";
import { useDraft } from "../../editing/draft/use-draft.ts";
import { Workbench } from "../../editing/draft/workbench.tsx";
import { useTarget } from "../../editing/form/form-state.tsx";
import { api } from "../../lib/api.ts";
import { useCan, useSession } from "../../lib/session.ts";
import { unsavedIn } from "../../lib/unsaved.ts";
import { Caught } from "./caught.tsx";
import { policiesQuery } from "./queries.ts";

const YamlEditor = lazy(() => import("../../editing/yaml/yaml-editor.tsx"));
const route = getRouteApi("/_app/policies/$name");

const STARTER = `rules:
  - name: replicated
    where: resource.kind == "stream" && tenant.tags.env == "prod"
    require: resource.config.num_replicas >= 3
    message: Production streams need three replicas.
    # enforce: warn
    # except: ["acme:stream/SCRATCH*"]
`;

function policyStore(name: string): Store<string> {
  const [url, params] = ["/policies/{name}", { path: { name } }] as const;
  return {
    ...AS_TEXT,
    key: ["policies", name, "text"],
    history: { document: `policy/${name}` },
    unsaved: () => unsavedIn(`policy/${name}`),
    load: () => versionOf(api.GET(url, { params, ...READ_YAML }), String, STARTER),
    save: (body, headers) => api.PUT(url, { params, body: body as never, headers: { ...headers, ...WRITE_YAML } }),
  };
}

export function PolicyPage() {
  const { name } = route.useParams();
  const stored = useQuery(storeQuery(policyStore(name)));
  return (
    <Page>
      <PageHeader
        title={name}
        crumbs={[{ label: "Policies", to: "/policies" }]}
        badges={stored.data?.etag === null && <Tag>New policy</Tag>}
      />
      <Loaded query={stored}>{(version) => <Editor key={name} name={name} stored={version} />}</Loaded>
    </Page>
  );
}

function Editor({ name, stored }: { name: string; stored: Version<string> }) {
  const client = useQueryClient();
  const onSaved = () => void client.invalidateQueries({ queryKey: policiesQuery.queryKey, exact: true });
  const draft = useDraft(policyStore(name), stored, onSaved);
  const [target, show] = useTarget({});
  const canSave = useCan("admin");
  // A planner for only some tenants may try a rule too, on those.
  const canTry = (useSession()?.role ?? "viewer") !== "viewer";
  const issues = useMemo(() => issuesOf(parsePolicy(draft.value)), [draft.value]);
  return (
    <Workbench
      draft={draft}
      issues={issues}
      onShow={show}
      needs={canSave ? undefined : "an admin for all tenants"}
      aside={
        <>
          {canTry ? (
            <Caught name={name} text={issues.length === 0 ? draft.value : undefined} />
          ) : (
            <AsideHint>Trying a policy takes a planner. Compliance lists what the saved ones catch.</AsideHint>
          )}
          <IssueList issues={issues} onShow={show} />
        </>
      }
    >
      <Suspense fallback={<Loading />}>
        <YamlEditor
          label="YAML text"
          value={draft.value}
          onChange={draft.change}
          issues={issues}
          target={target}
          readOnly={!canTry}
        />
      </Suspense>
      <Hint>
        <code>where</code> and <code>require</code> are CEL. They read <code>resource</code> (address, kind, name,
        labels, protected, config) and <code>tenant</code> (slug, name, tags, blueprints). Sizes are in bytes and
        durations in nanoseconds. No limit is -1, or 0 for a duration.
      </Hint>
    </Workbench>
  );
}
