import type {
  Alerts,
  BackupRule,
  Blocker,
  EffectiveLabels,
  LabelLayers,
  ProtectedBy,
  Settings,
  Tenant,
  Warning,
} from "../contract/index.ts";
import type { ManifestSource, OwnLabels } from "../documents/index.ts";
import type { Config } from "../fields/index.ts";
import type { StoredKind } from "../kinds/index.ts";
import type { JsonObject } from "../values/index.ts";
import type { ObjectName } from "./names.ts";

/** A pure computation that yields wherever its caller may let other work go first. */
export type Pausing<T> = Generator<void, T, void>;

/** Everything that users wrote for one tenant. */
export interface Documents {
  slug: string;
  tenant: Tenant;
  settings: Settings;
  manifests: ReadonlyMap<string, ManifestSource>;
  /** At least those that the tenant lists. */
  blueprints: ReadonlyMap<string, ManifestSource>;
}

/** A `protect` as written, with what it takes to evaluate it once its document has changed or gone. */
export interface ProtectRule {
  written: boolean | string;
  each?: JsonObject;
  defaults?: JsonObject;
}

/** A `source` resource, as a part of its stream. */
export interface Joiner {
  address: string;
  document: string;
  entry: Config;
  protect?: ProtectRule;
}

/** One resource after expressions, defaults and overrides. A managed record keeps the last one applied. */
export interface Definition extends ObjectName {
  address: string;
  kind: StoredKind;
  /** `manifest/NAME` or `blueprint/NAME`. */
  document: string;
  /** The fields that it names, normalised, with null for a default. A bucket's are its backing stream's. */
  named: Config;
  /** Effective labels, a backing stream's over its bucket's. */
  labels: Record<string, string>;
  ignore: string[];
  onRemove: "delete" | "keep";
  onReplace: "recreate" | "migrate";
  protect?: ProtectRule;
  backingProtect?: ProtectRule;
  joined?: Joiner[];
}

export interface Protection {
  protected: boolean;
  by: ProtectedBy | null;
  rule: boolean | string | null;
  /** Whose override would lift it: the resource, or a bucket's backing stream. */
  address: string;
  /** What holds after a run has used up an override of `once`. */
  lasting: boolean;
  /** The default that shields a consumer's stored messages, though not the consumer itself. */
  shieldsMessages?: true;
  /** The definition says false where a default says true. */
  overrules?: true;
}

export interface Labelling {
  own: OwnLabels;
  effective: EffectiveLabels;
  layers: LabelLayers;
}

/** Where something was written. */
export interface Site {
  document: string;
  pointer: string;
  key?: string;
}

export interface Desired {
  definition: Definition;
  adopt: boolean | "only";
  protection: Protection;
  labelling: Labelling;
  site?: Site;
  /** Its own, with its override's. They hold once they are saved, since no server knows of them. */
  alerts?: Alerts;
  /** The same for its backups. */
  backup?: BackupRule;
  /** The named fields that come from the tenant's override. */
  overridden?: string[];
  /** What the definition itself says of the fields that a restore holds at other values. */
  restoredOver?: Config;
  backing?: { address: string; labelling: Labelling; named: string[] };
}

export interface Resolved {
  documents: Documents;
  desired: Map<string, Desired>;
  /** Addresses that are defined, but with an error. */
  unresolved: Set<string>;
  /** Every one is an `invalid` blocker, with its document. */
  errors: Blocker[];
  warnings: Warning[];
  defaultProtect?: { value: boolean; by: "tenant" | "settings"; rule: boolean | string };
  /** The tenant's, over the settings'. */
  defaultAlerts: Alerts;
  defaultBackup?: BackupRule;
}
