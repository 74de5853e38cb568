import { backingAddressOf, SCHEMAS } from "../kinds/index.ts";
import type { ManagedRecord } from "../plan/index.ts";
import { type Definition, keptProtection, type Resolved } from "../resolve/index.ts";

/** Whether a document, such as `manifest/shop`, is the caller's own. */
export type Owns = (document: string) => boolean;

/** What a tenant defines, and what it last applied. */
export interface Holdings {
  resolved: Resolved;
  records: ReadonlyMap<string, ManagedRecord>;
}

/** A resource is in both, and until an edit is applied the two may belong to different documents. */
export function definitionsOf({ resolved, records }: Holdings): Definition[] {
  return [...records.values(), ...resolved.desired.values()].map(({ definition }) => definition);
}

/** A definition's own address, its backing stream's and those of the sources that join it, each with its document. */
export function addressesOf({ address, document, joined = [] }: Definition): [address: string, document: string][] {
  const backing = backingAddressOf(address);
  const own = (backing ? [address, backing] : [address]).map((each): [string, string] => [each, document]);
  return [...own, ...joined.map((source): [string, string] => [source.address, source.document])];
}

/** The document whose last apply left what is at an address. */
export function ownerOf(records: Holdings["records"], address: string): string | undefined {
  for (const { definition } of records.values()) {
    const found = addressesOf(definition).find(([each]) => each === address);
    if (found) return found[1];
  }
  return undefined;
}

/** By what is written, by what was last applied, or by a rule that has outlived its document. */
export function isProtected({ resolved, records }: Holdings, address: string): boolean {
  const record = records.get(address);
  if (resolved.desired.get(address)?.protection.protected) return true;
  return record !== undefined && (record.protected || keptProtection(resolved, record.definition).protected);
}

/** Whether it is a stream on the server, as a bucket is too. */
export const isStream = ({ kind }: Definition) => SCHEMAS[kind].holdsMessages;

/** Equal for the definitions of one stream, and of its consumers. */
export const streamKey = ({ place, stream }: Pick<Definition, "place" | "stream">) => `${stream} ${place.profile}`;

export const describeOwned = ({ address, document }: Pick<Definition, "address" | "document">) =>
  `${address}, which belongs to ${document}`;
