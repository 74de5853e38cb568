import type { Tenant } from "../contract/index.ts";
import type { JsonObject } from "../values/index.ts";

/** What expressions and rules read as `tenant`. */
export function tenantScopeOf(slug: string, { name = slug, tags = {}, blueprints }: Tenant): JsonObject {
  return { slug, name, tags, blueprints };
}
