// Turns the files that all tenants share into the draft of a fleet plan.
import { equal, type FleetDraft, type Json, type JsonObject, mergePatchBetween } from "@headgate/shared";
import {
  asSettings,
  asSource,
  blueprintName,
  DEFAULT_SETTINGS,
  pinnedDocuments,
  SETTINGS,
} from "../../documents/revisions/index.ts";
import { readManifest, readPolicy } from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import type { Comparison } from "./comparison.ts";
import type { File, FolderFiles } from "./read.ts";
import type { FolderWork } from "./work.ts";

/** The draft of the shared documents, and the blueprints that there will be. */
export async function sharedDraftOf(
  { platform, states }: Services,
  folder: FolderFiles,
  comparison: Comparison,
  work: FolderWork,
) {
  const etags = await states.shared.savedEtags();
  // Tenants on an earlier draft have to move, also where the file is what is saved.
  const followed = new Set(await pinnedDocuments(platform.db));
  const draft: FleetDraft = {};
  const drafts = (document: string, { path, text }: File<unknown>, value: unknown) =>
    work.shared.push({ document, path, text, value: value as Json });

  const settings = asSettings(await states.shared.saved(SETTINGS, etags));
  if (folder.settings) {
    const { named, value } = folder.settings;
    if (equal(settings, value)) comparison.same(folder.settings, value);
    else await comparison.change(named, settings, value);
    if (!equal(settings, value) || followed.has(SETTINGS)) {
      draft.settings = (mergePatchBetween(settings as Json, value as Json) ?? {}) as JsonObject;
      drafts(SETTINGS, folder.settings, value);
    }
    // Pruning the settings would lift protection and approvals everywhere.
  } else if (!equal(settings, DEFAULT_SETTINGS)) comparison.orphans.push({ path: "settings.yaml", document: SETTINGS });

  const available = new Set(folder.blueprints.keys());
  for (const [name, file] of folder.blueprints) {
    const document = `blueprint/${name}`;
    const saved = await states.shared.saved(document, etags);
    const wanted = await comparison.source(file, saved && asSource(saved), readManifest);
    if (!wanted && !followed.has(document)) continue;
    draft.blueprints = { ...draft.blueprints, [name]: file.text };
    drafts(document, file, (wanted ?? saved)?.body);
  }
  for (const [document, etag] of etags) {
    const name = blueprintName(document);
    if (!document.startsWith("blueprint/") || available.has(name)) continue;
    const goes = await comparison.orphan(
      { kind: "blueprint", name },
      (await states.shared.saved(document, etags))?.body,
    );
    if (goes) work.pruned.push({ kind: "blueprint", name, etag });
    else available.add(name);
  }

  const policies = await states.policies();
  for (const [name, file] of folder.policies) {
    const wanted = await comparison.source(file, policies.get(name), readPolicy);
    if (!wanted) continue;
    draft.policies = { ...draft.policies, [name]: file.text };
    work.settled.push({ path: file.path, text: file.text, value: wanted.body });
  }
  for (const [name, { body }] of policies) {
    if (folder.policies.has(name) || !(await comparison.orphan({ kind: "policy", name }, body))) continue;
    draft.policies = { ...draft.policies, [name]: null };
  }
  return { draft: Object.keys(draft).length > 0 ? draft : undefined, available };
}
