// A plan's resources as rules see them.
import type { Config } from "../fields/index.ts";
import type { Subject } from "../policies/index.ts";
import { type Definition, ownNameOf } from "../resolve/index.ts";
import { pickKeys } from "../values/index.ts";
import type { Found, Item } from "./item.ts";
import { type ManagedRecord, userMetadataOf } from "./record.ts";

function defined(definition: Definition, isProtected: boolean, config: Config): Subject {
  const { address, kind, labels, named } = definition;
  return { address, kind, serverName: ownNameOf(definition), labels, protected: isProtected, config, named };
}

/** The labels of what Headgate does not manage. */
export const labelsOnServer = (config: Config) =>
  pickKeys(userMetadataOf(config), (key) => !key.startsWith("headgate."));

/** As the last apply left it, or with the config that it has `now`. */
export const recordedSubject = (record: ManagedRecord, now = record.readBack) =>
  defined(record.definition, record.protected, now);

/** An object that stands at a definition's address, and is not managed yet. */
export function strangerSubject({ address, definition: { kind } }: Item, found: Found): Subject {
  const labels = labelsOnServer(found.info.config);
  return { address, kind, serverName: ownNameOf(found), labels, protected: false, config: found.config };
}

/** As it is today; undefined if it is not there. */
export function subjectBefore(item: Item): Subject | undefined {
  const { found, record, action } = item;
  if (!found) return undefined;
  return record && action !== "import" ? recordedSubject(record, found.config) : strangerSubject(item, found);
}

/** As the plan leaves it; undefined if it goes, or if that cannot be known yet. */
export function subjectAfter(item: Item): Subject | undefined {
  const { desired, definition, target, protection, pulledIn, record, action, deferred } = item;
  // What is still to be made by others has whatever config they give it. It is judged when it arrives.
  if (!desired || !target || (deferred && action === "import")) return undefined;
  // An override of `once` does not end protection.
  return defined(definition, pulledIn && record ? record.protected : protection.lasting, target.config);
}
