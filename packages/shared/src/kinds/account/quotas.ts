import { approximateSize, formatCount, isObject, type JsonObject } from "../../values/index.ts";

/** One of an account's limits, beside its use. */
export interface Quota {
  label: string;
  used: number;
  /** Undefined for no limit. */
  limit: number | undefined;
  /** Such as "3 of 50". */
  text: string;
}

const STORED = {
  streams: "Streams",
  consumer: "Consumers on one stream",
  disk_storage: "Disk",
  mem_storage: "Memory",
} as const;

type Stored = Record<keyof typeof STORED, number>;

/** What the API says of an account. */
interface Reading {
  limits: JsonObject | null;
  use: (Stored & { conn: number }) | null;
  tiers?: Record<string, Stored>;
}

function quota(label: string, key: string, used: number, limits: JsonObject): Quota {
  // A JWT leaves a 0 out. That allows nothing, except where it counts streams or consumers.
  const most = Number(limits[key] ?? 0);
  const limit = most < 0 || (most === 0 && (key === "streams" || key === "consumer")) ? undefined : most;
  const format = key.endsWith("_storage") ? approximateSize : formatCount;
  return { label, used, limit, text: `${format(used)} of ${limit === undefined ? "unlimited" : format(limit)}` };
}

const storedIn = (limits: JsonObject, use: Stored | undefined, suffix = "") =>
  Object.entries(STORED).map(([key, label]) => quota(label + suffix, key, use?.[key as keyof Stored] ?? 0, limits));

/** None if the account could not be read. */
export function quotasOf({ limits, use, tiers }: Reading): Quota[] {
  if (!limits || !use) return [];
  const tiered = Object.entries(isObject(limits.tiered_limits) ? limits.tiered_limits : {});
  const stored = tiered.flatMap(([tier, its]) => (isObject(its) ? storedIn(its, tiers?.[tier], ` (${tier})`) : []));
  return [quota("Connections", "conn", use.conn, limits), ...(stored.length > 0 ? stored : storedIn(limits, use))];
}
