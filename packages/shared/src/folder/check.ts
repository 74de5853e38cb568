import { type Issue, type Settings, settingsSchema, type Tenant } from "../contract/index.ts";
import { type Checked, type ManifestSource, parseManifest } from "../documents/index.ts";
import { parsePolicy } from "../policies/index.ts";
import { resolve, TooLarge } from "../resolve/index.ts";
import { listSome, quote } from "../values/index.ts";
import { readConnectionFile, readSettingsFile, readTenantFile } from "./files.ts";
import { type DocumentName, documentAt, pathOf, pathOfDocument } from "./paths.ts";

interface Own {
  tenant?: Tenant;
  manifests: Map<string, ManifestSource>;
  connections: Set<string>;
  isWhole: boolean;
}

/**
 * Every fault that shows without a server: in each file, and in what each tenant's documents come to. An issue's
 * `document` is its file's path. A file that could not be read is null.
 */
export function checkFolder(files: Record<string, string | null>): Issue[] {
  const issues: Issue[] = [];
  const tenants = new Map<string, Own>();
  const blueprints = new Map<string, ManifestSource | undefined>();
  let settings: Settings | undefined = settingsSchema.parse({});

  for (const [path, text] of Object.entries(files)) {
    const { kind, slug = "", name = "" } = documentAt(path) as DocumentName;
    const own: Own = tenants.get(slug) ?? { manifests: new Map(), connections: new Set(), isWhole: true };
    if (slug) tenants.set(slug, own);
    const read = <T>(reader: (text: string) => Checked<T>): T | undefined => {
      const result = text === null ? undefined : reader(text);
      if (result?.ok) return result.value;
      issues.push(...(result?.issues ?? []).map((issue) => ({ ...issue, document: path })));
      if (kind !== "connection") own.isWhole = false;
      return undefined;
    };
    if (kind === "settings") settings = read(readSettingsFile);
    else if (kind === "blueprint") blueprints.set(name, read(parseManifest));
    else if (kind === "policy") read(parsePolicy);
    else if (kind === "tenant") own.tenant = read(readTenantFile);
    else if (kind === "manifest") own.manifests.set(name, read(parseManifest) as ManifestSource);
    else if (kind === "connection") {
      own.connections.add(name);
      read(readConnectionFile);
    }
  }

  const found = new Map<string, { issue: Issue; slugs: string[] }>();
  for (const [slug, own] of tenants) {
    const path = pathOf({ kind: "tenant", slug });
    if (!(path in files)) issues.push({ document: path, pointer: "", line: 1, detail: MISSING_TENANT });
    const { tenant } = own;
    if (
      !tenant ||
      !own.isWhole ||
      !settings ||
      tenant.blueprints.some((name) => blueprints.has(name) && !blueprints.get(name))
    )
      continue;
    for (const issue of faultsOf(slug, { ...own, tenant }, settings, blueprints as Map<string, ManifestSource>)) {
      const key = `${issue.document} ${issue.pointer} ${issue.detail}`;
      found.set(key, found.get(key) ?? { issue, slugs: [] });
      found.get(key)?.slugs.push(slug);
    }
  }
  const located = [...found.values()].map(({ issue, slugs }) =>
    issue.document?.startsWith("tenants/") ? issue : { ...issue, detail: `For ${listSome(slugs)}: ${issue.detail}` },
  );
  return [...issues, ...located];
}

export const MISSING_TENANT = "This file is missing. For a tenant with nothing to say, write {} in it.";

function faultsOf(
  slug: string,
  own: Own & { tenant: Tenant },
  settings: Settings,
  blueprints: Map<string, ManifestSource>,
): Issue[] {
  const at = (document = "tenant", pointer = "") => ({ document: pathOfDocument(document, slug), pointer });
  try {
    const { errors, desired } = resolve({ slug, tenant: own.tenant, settings, manifests: own.manifests, blueprints });
    const homeless = new Map([...desired.values()].map((each) => [each.definition.place.profile, each]));
    return [
      ...errors.map(({ document, pointer, detail }) => ({ ...at(document, pointer), detail })),
      ...[...homeless].flatMap(([profile, { site }]) => {
        const detail = `It needs the connection ${quote(profile)}. Add connections/${profile}.yaml to the tenant's folder.`;
        return own.connections.has(profile) ? [] : { ...at(site?.document, site?.pointer), detail };
      }),
    ];
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return [{ ...at(error.site.document, error.site.pointer), detail: error.message }];
  }
}
