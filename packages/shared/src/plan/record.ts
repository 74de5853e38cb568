import type { Config } from "../fields/index.ts";
import type { Definition } from "../resolve/index.ts";
import { type Int, isObject, pickKeys } from "../values/index.ts";

/** The metadata key that marks which installation and tenant manage an object. */
export const OWNER_KEY = "headgate.owner";
/** The metadata key under which a consumer that was made again for a reset keeps the start that it was given. */
export const RESET_KEY = "headgate.reset";

/** What a plan decides about a record. */
export interface RecordIntent {
  definition: Definition;
  protected: boolean;
  /** The definition's `false` overruled a default of `true`, and that was acknowledged. */
  overrules?: true;
}

/** What the last apply left at one address. */
export interface ManagedRecord extends RecordIntent {
  /** null if the object may not exist: a replace stopped half-way, or a create got no answer. */
  created: string | null;
  /** The normalised config that the server gave back. */
  readBack: Config;
  /** It carried the owner mark, which NATS 2.9 cannot store. */
  marked: boolean;
  /** It is a copy that was found whole, up to this sequence, and has not been opened yet. */
  verifiedTo?: Int;
}

export function metadataOf(config: Config): Record<string, string> {
  return isObject(config.metadata) ? (config.metadata as Record<string, string>) : {};
}

/** The metadata without what the server writes itself, or a reset. */
export function userMetadataOf(config: Config): Record<string, string> {
  return pickKeys(metadataOf(config), (key) => !key.startsWith("_nats.") && key !== RESET_KEY);
}
