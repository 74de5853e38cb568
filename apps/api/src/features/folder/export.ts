import {
  type DocumentName,
  equal,
  isObject,
  type Json,
  type JsonObject,
  type ManifestSource,
  type PolicySource,
  parseJson,
  pathOf,
  pickKeys,
  readYaml,
  SECRET_NAMES,
  stringifyJson,
} from "@headgate/shared";
import type { Given } from "../../documents/folder/index.ts";
import { asSettings, asSource, blueprintName, SETTINGS } from "../../documents/revisions/index.ts";
import { settingsOf } from "../../fleet/index.ts";
import { runYamlTask } from "../../http/index.ts";
import type { Services, TenantState } from "../../state/index.ts";

/** A stored document. `written` is its value as a file has it, with nothing that goes without saying. */
interface Stored {
  named: DocumentName;
  tenantId?: string;
  value: unknown;
  written?: object;
  yaml?: string | null;
}

const saysNothing = (value: unknown) => value === undefined || equal(value, {}) || equal(value, []);
const without = (document: object, defaults: JsonObject = {}) =>
  pickKeys(
    document as JsonObject,
    (key) =>
      ![undefined, defaults[key]].some((plain) => equal((document as JsonObject)[key], plain)) &&
      (key === "tls" || !saysNothing((document as JsonObject)[key])),
  );

const ofSource = (named: DocumentName, { body, yaml }: ManifestSource | PolicySource, tenantId?: string): Stored => ({
  named,
  tenantId,
  value: body,
  yaml,
});

export async function sharedDocuments({ states }: Services): Promise<Stored[]> {
  const etags = await states.shared.savedEtags();
  const settings = asSettings(await states.shared.saved(SETTINGS, etags));
  const stored: Stored[] = [{ named: { kind: "settings" }, value: settings, written: without(settings) }];
  for (const document of [...etags.keys()].filter((each) => each.startsWith("blueprint/")).sort()) {
    const saved = await states.shared.saved(document, etags);
    if (saved) stored.push(ofSource({ kind: "blueprint", name: blueprintName(document) }, asSource(saved)));
  }
  for (const [name, source] of await states.policies()) stored.push(ofSource({ kind: "policy", name }, source));
  return stored;
}

export function tenantDocuments({
  id: tenantId,
  slug,
  documents: { tenant, manifests },
  profiles,
}: TenantState): Stored[] {
  const written = without(tenant, { name: slug, defaultConnection: "default" });
  return [
    { named: { kind: "tenant", slug }, tenantId, value: tenant, written },
    ...[...profiles].map(([name, profile]): Stored => {
      const settings = settingsOf(profile);
      return {
        named: { kind: "connection", slug, name },
        tenantId,
        value: settings,
        written: without(settings, { auth: { type: "none" } }),
      };
    }),
    ...[...manifests].map(([name, source]) => ofSource({ kind: "manifest", slug, name }, source, tenantId)),
  ];
}

/** Each document as its own text has it, else as the folder last gave it, with what has changed since edited in. */
export async function filesOf({ platform }: Services, documents: Stored[]): Promise<Given[]> {
  const paths = documents.flatMap(({ named, yaml }) => (yaml ? [] : pathOf(named)));
  const rows = await platform.db.folderFile.findMany({
    where: { path: { in: paths } },
    select: { path: true, text: true, value: true },
  });
  const given = new Map(rows.map((row) => [row.path, row]));
  const files: Given[] = [];
  for (const { named, tenantId, value, written = value as object, yaml } of documents) {
    await platform.background.turn();
    const path = pathOf(named);
    const last = given.get(path);
    const json = stringifyJson(written);
    const text =
      yaml ??
      (!last
        ? await runYamlTask("print", json)
        : equal(parseJson(last.value), value)
          ? last.text
          : await runYamlTask("edit", last.text, withPlaceholders(parseJson(json), last.text)));
    files.push({ path, tenantId, text, value: value as Json });
  }
  return files;
}

/** Keeps what a file holds that no document does: its `$schema`, and the variables of its secrets. */
function withPlaceholders(written: JsonObject, text: string): JsonObject {
  const before = /\$(env|schema)/.test(text) ? readYaml(text).documents[0]?.value : undefined;
  if (!isObject(before)) return written;
  for (const [part = "", key = ""] of SECRET_NAMES.map((name) => name.split("."))) {
    const [was, is] = [before[part], written[part]];
    if (isObject(was) && isObject(is) && was[key] && was.type === is.type) is[key] = was[key];
  }
  return before.$schema ? { $schema: before.$schema, ...written } : written;
}
