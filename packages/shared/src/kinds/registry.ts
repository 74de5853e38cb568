import { type FieldTable, serverNameFault } from "../fields/index.ts";
import { kvSchema, objectStoreSchema } from "./bucket/schema.ts";
import { consumerSchema } from "./consumer/schema.ts";
import { kvEntrySchema } from "./kv-entry/schema.ts";
import type { KindSchema } from "./schema.ts";
import { sourceSchema } from "./source/schema.ts";
import { streamSchema } from "./stream/schema.ts";

/** Every kind, in the order in which a plan takes them up. `planners.ts` and the API's drivers must cover these. */
export const KINDS = ["stream", "consumer", "kv", "object-store", "kv-entry", "source"] as const;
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
};

export const FIELD_TABLES = Object.fromEntries(KINDS.map((kind) => [kind, SCHEMAS[kind].table])) as Readonly<
  Record<Kind, FieldTable>
>;

/** The fields of its object on the server, which for a bucket are its backing stream's. */
export const storedTableOf = (kind: Kind) => FIELD_TABLES[SCHEMAS[kind].prefix ? "stream" : kind];

export const isKind = (value: unknown): value is Kind => KINDS.includes(value as Kind);

/** Why NATS would not take `name` for a resource of that kind, or undefined if it would. */
export const nameFault = (name: string, kind: Kind) => (SCHEMAS[kind].nameFault ?? serverNameFault)(name);
