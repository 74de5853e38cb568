import {
  childPointer,
  type Documents,
  type FleetDraft,
  type Issue,
  type Json,
  type ManifestSource,
  mergePatch,
  parseSettings,
  type Settings,
} from "@headgate/shared";
import { DEFAULT_SETTINGS } from "../documents/settings/index.ts";
import { etagOf, invalid, readManifest } from "../http/index.ts";
import { type DraftedDocument, draftedPatch, draftedWhole } from "../plans/index.ts";
import { SETTINGS } from "../state/index.ts";

/** Settings that were never saved have the defaults' ETag. */
export const UNSAVED_SETTINGS_ETAG = etagOf(DEFAULT_SETTINGS);

/** `heads` has the saved version of each shared document. */
export function draftedAmong(
  heads: ReadonlyMap<string, string>,
  settings: Settings,
  draft: FleetDraft | undefined,
): DraftedDocument[] {
  const drafted = Object.entries(draft?.blueprints ?? {}).map(([name, given]) =>
    draftedWhole(`blueprint/${name}`, given, heads.get(`blueprint/${name}`) ?? null),
  );
  if (draft?.settings)
    drafted.push(draftedPatch(SETTINGS, draft.settings, heads.get(SETTINGS) ?? UNSAVED_SETTINGS_ETAG, settings));
  return drafted;
}

export function patched(settings: Settings, patch: FleetDraft["settings"]): Settings {
  const read = patch && parseSettings(mergePatch(settings as Json, patch));
  return read?.ok ? read.value : settings;
}

/** A fleet draft, read and checked. */
export class SharedDraft {
  readonly #settings = new WeakMap<Settings, Settings>();

  /** Throws 422 with every fault in it. */
  static async read(draft: FleetDraft | undefined, saved: Settings): Promise<SharedDraft> {
    const issues: Issue[] = [];
    const blueprints = new Map<string, ManifestSource>();
    for (const [name, given] of Object.entries(draft?.blueprints ?? {})) {
      const read = await readManifest(given as Json);
      const root = childPointer("/draft/blueprints", name);
      if (read.ok) blueprints.set(name, read.value);
      else
        issues.push(
          ...read.issues.map((issue) => ({ ...issue, document: `blueprint/${name}`, pointer: root + issue.pointer })),
        );
    }
    const settings = draft?.settings && parseSettings(mergePatch(saved as Json, draft.settings));
    if (settings && !settings.ok) {
      issues.push(
        ...settings.issues.map((issue) => ({
          ...issue,
          document: "settings",
          pointer: `/draft/settings${issue.pointer}`,
        })),
      );
    }
    if (issues.length > 0) throw invalid(issues);
    return new SharedDraft(blueprints, draft?.settings);
  }

  private constructor(
    readonly blueprints: ReadonlyMap<string, ManifestSource>,
    readonly patch: FleetDraft["settings"],
  ) {}

  get isEmpty(): boolean {
    return this.blueprints.size === 0 && !this.patch;
  }

  /** The patch is laid over the revision that each tenant follows, so that it carries nothing else along. */
  settingsOver(followed: Settings): Settings {
    const settings = this.#settings.get(followed) ?? patched(followed, this.patch);
    this.#settings.set(followed, settings);
    return settings;
  }

  reaches({ tenant }: Documents): boolean {
    return this.patch !== undefined || tenant.blueprints.some((name) => this.blueprints.has(name));
  }

  over(documents: Documents): Documents {
    return {
      ...documents,
      settings: this.settingsOver(documents.settings),
      blueprints: new Map([...documents.blueprints, ...this.blueprints]),
    };
  }
}
