// When in its period each stream is backed up.

import { hash } from "node:crypto";
import { type Config, originsOf, sharedIn } from "@headgate/shared";

const LONGEST_LEAD_MS = 10_000;

export interface Kin {
  /** Equal for streams that copy each other. */
  family: string;
  /** How many origins lie above it. */
  depth: number;
}

/** Takes a tenant's streams by their server names. Another tenant's stream is `SLUG/NAME`, as its own are to others. */
export function kinOf(slug: string, streams: ReadonlyMap<string, Config>): (stream: string) => Kin {
  const keyOf = (origin: Config) => `${sharedIn(origin)?.tenant ?? slug}/${origin.name}`;
  const origins = new Map([...streams].map(([name, config]) => [`${slug}/${name}`, originsOf(config).map(keyOf)]));
  const heads = new Map<string, string>();
  const headOf = (key: string): string => {
    let head = key;
    while (heads.has(head)) head = heads.get(head) ?? head;
    return head;
  };
  for (const [copy, above] of origins) {
    // The first origin heads the family, so that a shared stream and its copies in other tenants agree on it.
    const head = headOf(above[0] ?? copy);
    for (const member of [copy, ...above]) if (headOf(member) !== head) heads.set(headOf(member), head);
  }
  const depths = new Map<string, number>();
  const depthOf = (key: string): number => {
    if (!depths.has(key)) {
      // Streams may source each other.
      depths.set(key, 0);
      depths.set(
        key,
        (origins.get(key) ?? []).reduce((most, origin) => Math.max(most, 1 + depthOf(origin)), 0),
      );
    }
    return depths.get(key) ?? 0;
  };
  return (stream) => ({ family: headOf(`${slug}/${stream}`), depth: depthOf(`${slug}/${stream}`) });
}

/** Families are spread evenly over the period. A copy goes just before its origin, so that its backup is not ahead. */
export function offsetOf({ family, depth }: Kin, everyMs: number): number {
  const share = hash("sha256", family, "buffer").readUInt32BE() / 2 ** 32;
  return Math.round(share * everyMs - depth * Math.min(LONGEST_LEAD_MS, everyMs / 100));
}
