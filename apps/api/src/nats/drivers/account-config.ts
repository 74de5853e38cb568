// An account's config, read from its JWT and written into it.
import {
  type Config,
  equal,
  isObject,
  jetStreamLimits,
  mapValues,
  normalise,
  OWNER_KEY,
  storedTableOf,
  valueIn,
} from "@headgate/shared";
import type { Claims } from "../operator/jwt.ts";
import { markOf } from "../operator/line.ts";

const TABLE = storedTableOf("account");
const TIERS = "limits.tiered_limits";
const LIMITS = Object.keys(TABLE).flatMap((key) =>
  key.startsWith("limits.") && key !== TIERS ? key.slice("limits.".length) : [],
);

/** A JWT leaves out what is 0 or false. */
const zeroOf = (name: string) => (TABLE[`limits.${name}`]?.type === "boolean" ? false : 0);

export function accountConfigOf(claims: Claims): Config {
  const { limits = {}, description = "" } = claims.nats;
  const tiers = isObject(limits.tiered_limits) ? limits.tiered_limits : {};
  const isTiered = Object.keys(tiers).length > 0;
  const mark = markOf(claims);
  const config: Config = { key: claims.sub, description, metadata: mark ? { [OWNER_KEY]: mark } : {} };
  for (const name of LIMITS)
    if (!(isTiered && name in jetStreamLimits)) config[`limits.${name}`] = limits[name] ?? zeroOf(name);
  if (isTiered) config[TIERS] = mapValues(tiers, (tier) => ({ disk_storage: 0, mem_storage: 0, ...(tier as Config) }));
  return config;
}

/** Writes only what differs, so that an adopted account's JWT keeps its own spelling of the rest. */
export function writeAccountConfig(claims: Claims, config: Config): void {
  const before = normalise(TABLE, accountConfigOf(claims));
  const isNew = claims.nats.limits === undefined;
  const limits = { ...claims.nats.limits };
  const tiers = config[TIERS] as Record<string, Config> | undefined;
  const changesTiers = !equal(before[TIERS], tiers);
  for (const name of LIMITS) {
    const [key, isJetStream] = [`limits.${name}`, name in jetStreamLimits];
    if (tiers && isJetStream) delete limits[name];
    else if (isNew || (changesTiers && isJetStream) || !equal(before[key], config[key]))
      limits[name] = valueIn(TABLE, config, key);
  }
  if (!tiers) delete limits.tiered_limits;
  else if (changesTiers) limits.tiered_limits = mapValues(tiers, (tier) => ({ streams: -1, consumer: -1, ...tier }));
  claims.nats.limits = limits;
  claims.nats.description = config.description as string | undefined;
}
