import type { Config } from "../../fields/index.ts";
import { deletes, type Info, type Item, type Pair } from "../../plan/index.ts";
import type { LocalName } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";
import { BUCKET_PREFIX } from "../bucket/fields.ts";

/** A key's last revision. `created` is its bucket's, which tells it from a namesake in another. */
export interface EntryInfo extends Info {
  revision: Int;
  time: string;
}

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    /** null for a key that is absent or deleted. An answer must be no older than the bucket's sequence `asOf`. */
    entry: { given: { stream: string; key: string; asOf: Int }; answer: Omit<EntryInfo, "created"> | null };
  }
}

/** The server refuses these unless the key is still at `revision`, and a `create` unless it is still absent. */
declare module "../../plan/order/step.ts" {
  interface Operations {
    /** No plan has seen the revision in a snapshot, so a put over that has none. */
    put: { body: Config; revision?: Int };
    erase: { revision: Int };
  }
}

export const isEntry = ({ definition }: Pair) => definition.kind === "kv-entry";

export const subjectOfEntry = ({ stream, member }: LocalName) =>
  `$KV.${stream.slice(BUCKET_PREFIX.kv.length)}.${member}`;

/** Its bucket is deleted or replaced, which takes it along. */
export const goesWithBucket = ({ found, parent }: Item) =>
  deletes(parent) && (!found || (found.account === parent?.found?.account && found.stream === parent.found.stream));

export const changesValue = ({ behaviour, fields }: Item) => fields.some(({ path }) => path in behaviour.table);
