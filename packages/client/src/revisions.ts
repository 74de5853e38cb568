import type { Client } from "openapi-fetch";
import type { paths } from "./generated.ts";

/** A document as plans call it, such as `settings` or `manifest/orders`, with its tenant if it has one. */
export interface DocumentRef {
  document: string;
  slug?: string;
}

const PATHS = {
  settings: "/settings/revisions",
  blueprint: "/blueprints/{name}/revisions",
  policy: "/policies/{name}/revisions",
  tenant: "/tenants/{slug}/revisions",
  manifest: "/tenants/{slug}/manifests/{name}/revisions",
  connection: "/tenants/{slug}/connections/{name}/revisions",
} as const;

/** One page of any document's history. */
export function revisionsOf(
  client: Client<paths>,
  { document, slug = "" }: DocumentRef,
  query: { cursor?: string; limit?: number },
) {
  const [kind, name = ""] = document.split("/");
  return client.GET(PATHS[kind as "manifest"], { params: { path: { slug, name }, query } });
}
