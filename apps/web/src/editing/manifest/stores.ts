import { api, unwrap } from "../../lib/api.ts";
import { unsavedIn } from "../../lib/unsaved.ts";
import { AS_TEXT, READ_YAML, type Store, versionOf, WRITE_YAML } from "../draft/store.ts";
import { BLANK_MANIFEST } from "./templates.ts";

export function manifestStore(slug: string, name: string): Store<string> {
  const [url, params] = ["/tenants/{slug}/manifests/{name}", { path: { slug, name } }] as const;
  return {
    ...AS_TEXT,
    key: ["tenants", slug, "manifests", name, "text"],
    history: { document: `manifest/${name}`, slug },
    unsaved: () => unsavedIn(`manifest/${name}`, slug),
    load: () => versionOf(api.GET(url, { params, ...READ_YAML }), String, BLANK_MANIFEST),
    save: (body, headers) => api.PUT(url, { params, body, headers: { ...headers, ...WRITE_YAML } }),
  };
}

export function blueprintStore(name: string): Store<string> {
  const [url, params] = ["/blueprints/{name}", { path: { name } }] as const;
  return {
    ...AS_TEXT,
    key: ["blueprints", name, "text"],
    history: { document: `blueprint/${name}` },
    unsaved: () => unsavedIn(`blueprint/${name}`),
    load: () => versionOf(api.GET(url, { params, ...READ_YAML }), String, BLANK_MANIFEST),
    save: (body, headers, moveBack) =>
      api.PUT(url, {
        params: { ...params, query: { moveBack: `${moveBack}` } },
        body,
        headers: { ...headers, ...WRITE_YAML },
      }),
  };
}

/** A blueprint's text in the version that a tenant follows. */
export async function followedText(name: string, tenant: string): Promise<string> {
  return String(
    await unwrap(api.GET("/blueprints/{name}", { params: { path: { name }, query: { tenant } }, ...READ_YAML })),
  );
}
