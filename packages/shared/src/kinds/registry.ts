import { type FieldTable, serverNameFault, spreadTable } from "../fields/index.ts";
import { mapValues } from "../values/index.ts";
import { accountSchema } from "./account/schema.ts";
import { kvSchema, objectStoreSchema } from "./bucket/schema.ts";
import { consumerSchema } from "./consumer/schema.ts";
import { kvEntrySchema } from "./kv-entry/schema.ts";
import type { KindSchema } from "./schema.ts";
import { feedSchema, shareSchema } from "./sharing/schema.ts";
import { sourceSchema } from "./source/schema.ts";
import { streamSchema } from "./stream/schema.ts";
import { userSchema } from "./user/schema.ts";

/** Every kind, in the order in which a plan takes them up. `planners.ts` and the API's drivers must cover these. */
export const KINDS = [
  "stream",
  "consumer",
  "kv",
  "object-store",
  "kv-entry",
  "source",
  "account",
  "user",
  "share",
  "feed",
] as const;
export type Kind = (typeof KINDS)[number];
/** The kinds that are an object on a server. */
export type StoredKind = Exclude<Kind, "source">;

export const SCHEMAS: Readonly<Record<Kind, KindSchema>> = {
  stream: streamSchema,
  consumer: consumerSchema,
  kv: kvSchema,
  "object-store": objectStoreSchema,
  "kv-entry": kvEntrySchema,
  source: sourceSchema,
  account: accountSchema,
  user: userSchema,
  share: shareSchema,
  feed: feedSchema,
};

/** The kinds that a document may define. */
export const WRITTEN_KINDS = KINDS.filter((kind) => !SCHEMAS[kind].isDerived);

export const FIELD_TABLES = Object.fromEntries(KINDS.map((kind) => [kind, SCHEMAS[kind].table])) as Readonly<
  Record<Kind, FieldTable>
>;

/** With each key of a spread map as a field of its own. */
export const SPREAD_TABLES = mapValues(FIELD_TABLES, spreadTable) as typeof FIELD_TABLES;

/** The fields of its object on the server, which for a bucket are its backing stream's. */
export const storedTableOf = (kind: Kind) => SPREAD_TABLES[SCHEMAS[kind].prefix ? "stream" : kind];

export const isKind = (value: unknown): value is Kind => KINDS.includes(value as Kind);
export const isWrittenKind = (value: unknown): value is Kind => WRITTEN_KINDS.includes(value as Kind);

/** Why NATS would not take `name` for a resource of that kind, or undefined if it would. */
export const nameFault = (name: string, kind: Kind) => (SCHEMAS[kind].nameFault ?? serverNameFault)(name);
