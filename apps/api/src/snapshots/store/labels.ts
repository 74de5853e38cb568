// A label is a small sealed object beside a snapshot. It holds what the database knows of that, in case the database is lost.

import { Readable } from "node:stream";
import { parseStored, type SecretBox } from "../../platform/index.ts";
import type { Store } from "./store.ts";

const SUFFIX = ".about";

export const labelOf = (object: string) => object + SUFFIX;

/** A run's snapshots need none, since a backup of the database follows each run. */
export const getsLabel = ({ cause }: { cause: string }) => cause === "backup" || cause === "request";

/** The objects in a listing that have a label. */
export function labelled(listing: string[]): string[] {
  return listing.flatMap((name) => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : []));
}

export function writeLabel(store: Store, object: string, box: SecretBox, about: object): Promise<void> {
  const bytes = Buffer.from(box.seal(JSON.stringify({ format: 1, ...about }), `label/${object}`));
  return store.write(labelOf(object), Readable.from([bytes]), bytes.length);
}

/** Undefined if it is damaged, or was sealed with another key. Throws `NewerFormat`, and what the store does. */
export async function readLabel<T>(store: Store, object: string, box: SecretBox): Promise<T | undefined> {
  let sealed = "";
  for await (const chunk of store.read(labelOf(object))) sealed += Buffer.from(chunk).toString();
  let text: string;
  try {
    text = box.open(sealed, `label/${object}`);
  } catch {
    return undefined;
  }
  return parseStored<T & { format: number }>("label", text);
}
