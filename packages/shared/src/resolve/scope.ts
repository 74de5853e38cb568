import type { ManifestSource, RenderingScope } from "../documents/index.ts";
import { type Meter, renderTemplate, tenantScopeOf } from "../expressions/index.ts";
import type { JsonObject } from "../values/index.ts";
import type { Documents } from "./desired.ts";

export function layerOf(document: string): "manifest" | "blueprint" {
  return document.startsWith("blueprint/") ? "blueprint" : "manifest";
}

/** The manifest or blueprint called `document`, if the tenant has it. */
export function sourceOf(documents: Documents, document: string): ManifestSource | undefined {
  const [kind, name = ""] = document.split("/");
  if (kind === "manifest") return documents.manifests.get(name);
  return kind === "blueprint" && documents.tenant.blueprints.includes(name)
    ? documents.blueprints.get(name)
    : undefined;
}

/** What expressions in `document` see. `kept` are variables that count only where nothing else supplies them. */
export function scopeOf(documents: Documents, document: string, meter: Meter, kept?: JsonObject): RenderingScope {
  const { slug, tenant, settings } = documents;
  const own = sourceOf(documents, document)?.body.variables;
  const middle =
    layerOf(document) === "blueprint" ? { ...own, ...settings.variables } : { ...settings.variables, ...own };
  return {
    vars: { ...kept, ...middle, ...tenant.variables },
    tenant: tenantScopeOf(slug, tenant),
    meter,
    render: renderTemplate,
  };
}
