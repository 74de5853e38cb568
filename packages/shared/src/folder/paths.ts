import { DOCUMENT_NAME, type Orphan, slugSchema } from "../contract/index.ts";
import { quote } from "../values/index.ts";

export type DocumentKind = "settings" | "blueprint" | "policy" | "tenant" | "connection" | "manifest";

/** Which document a file is. */
export interface DocumentName {
  kind: DocumentKind;
  slug?: string;
  name?: string;
}

const LAYOUT: Record<DocumentKind, string> = {
  settings: "settings.yaml",
  blueprint: "blueprints/NAME.yaml",
  policy: "policies/NAME.yaml",
  tenant: "tenants/SLUG/tenant.yaml",
  connection: "tenants/SLUG/connections/NAME.yaml",
  manifest: "tenants/SLUG/manifests/NAME.yaml",
};

const PATTERNS = Object.entries(LAYOUT).map(([kind, path]) => {
  const source = path.replace(".", "\\.").replace("SLUG", "(?<slug>[^/]+)").replace("NAME", "(?<name>[^/]+)");
  return [kind as DocumentKind, new RegExp(`^${source}$`)] as const;
});

export const pathOf = ({ kind, slug = "", name = "" }: DocumentName) =>
  LAYOUT[kind].replace(/SLUG|NAME/g, (part) => (part === "SLUG" ? slug : name));

/** The document that a path stands for, or why it stands for none. */
export function documentAt(path: string): DocumentName | string {
  for (const [kind, pattern] of PATTERNS) {
    const found = pattern.exec(path);
    if (!found) continue;
    const { slug, name } = found.groups ?? {};
    if (slug !== undefined && !slugSchema.safeParse(slug).success)
      return `The folder ${quote(slug)} is no tenant's slug, which has up to 63 lower-case letters, digits, "-" or "_". Rename it.`;
    if (name !== undefined && !DOCUMENT_NAME.test(name))
      return `${quote(name)} cannot be a document's name, which has up to 100 letters, digits, ".", "-" or "_". Rename the file.`;
    return { kind, slug, name };
  }
  return `This file has no place in the folder, whose files are ${Object.values(LAYOUT).join(", ")}. Move, rename or delete it.`;
}

/** As plans and errors call it. */
export const locatedAt = (named: DocumentName): Orphan => ({
  path: pathOf(named),
  document: named.name === undefined ? named.kind : `${named.kind}/${named.name}`,
  tenant: named.slug,
});

/** The file of a document that a tenant's blocker names, such as `manifest/orders`. */
export function pathOfDocument(document: string, slug: string): string | undefined {
  const [kind = "", name] = document.split("/");
  return kind in LAYOUT ? pathOf({ kind: kind as DocumentKind, slug, name }) : undefined;
}
