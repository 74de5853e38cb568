import type { Config } from "../../fields/index.ts";

/** In an importer's account: stands for another tenant's `$JS.API`. No user may publish there. */
export const SHARED_API = "$HEADGATE.SHARED";
/** Where a shared stream's messages are delivered, in both accounts. */
export const DELIVERIES = "$HEADGATE.FEED";

/** One stream of one tenant. */
export interface Shared {
  tenant: string;
  stream: string;
}

export const feedName = ({ tenant, stream }: Shared) => `${stream}@${tenant}`;

export function sharedOf(feed: string): Shared {
  const at = feed.lastIndexOf("@");
  return { stream: feed.slice(0, at), tenant: feed.slice(at + 1) };
}

/** The prefixes with which the tenant `taker` copies a shared stream. */
export const externalOf = ({ tenant, stream }: Shared, taker: string) => ({
  api: `${SHARED_API}.${tenant}`,
  deliver: `${DELIVERIES}.${tenant}.${stream}.${taker}`,
});

/** What an origin copies, if that is another tenant's stream. */
export function sharedIn({ name, external }: Config): Shared | undefined {
  const api = String((external as Config | undefined)?.api);
  return api.startsWith(`${SHARED_API}.`)
    ? { tenant: api.slice(SHARED_API.length + 1), stream: String(name) }
    : undefined;
}
