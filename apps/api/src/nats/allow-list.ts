import { isIP } from "node:net";
import { matchesGlob } from "@headgate/shared";
import ipaddr from "ipaddr.js";
import { StartupError } from "../platform/startup-error.ts";
import { NatsFailure } from "./failure.ts";
import { lookUp } from "./look-up.ts";

type Range = ReturnType<typeof ipaddr.parseCIDR>;

/** The hosts that this installation may dial. An empty list allows all but link-local addresses. */
export interface AllowList {
  globs: string[];
  ranges: Range[];
}

/** Clouds serve machine credentials on these. The last is not link-local, but has that use on EC2. */
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10", "fd00:ec2::254/128"].map((range) => ipaddr.parseCIDR(range));

/** Reads the entries of HEADGATE_ALLOW_HOSTS: host globs, addresses and CIDR ranges. */
export function parseAllowList(entries: readonly string[]): AllowList {
  const list: AllowList = { globs: [], ranges: [] };
  for (const entry of entries) {
    const range = isIP(entry) ? `${entry}/${isIP(entry) === 4 ? 32 : 128}` : entry;
    if (isIP(range.split("/")[0] ?? "") && ipaddr.isValidCIDR(range)) list.ranges.push(ipaddr.parseCIDR(range));
    else if (/^[\w.*?-]+$/.test(entry)) list.globs.push(entry);
    else {
      throw new StartupError(
        `HEADGATE_ALLOW_HOSTS holds "${entry}". Each entry is a host glob such as *.example.com, or a range such as 10.0.0.0/8, with no scheme or port.`,
      );
    }
  }
  return list;
}

export function matchesHost(glob: string, host: string): boolean {
  // 10.0.* means addresses: it must not let in the name 10.0.example.com.
  const forAddresses = /^[\d.*?]+$/.test(glob) && /\d/.test(glob);
  if (forAddresses && !isIP(host)) return false;
  return matchesGlob(glob.toLowerCase(), host.toLowerCase().replace(/\.$/, ""));
}

/** Why `host`, which resolved to `address`, may not be dialled, or undefined if it may. */
export function refusal(list: AllowList, host: string, address: string): string | undefined {
  // This also unwraps ::ffff:a.b.c.d, which reaches the IPv4 address.
  const ip = ipaddr.process(address);
  const holds = (range: Range) => range[0].kind() === ip.kind() && ip.match(range);
  const named = host === address ? host : `${host} (${address})`;
  const linkLocal = LINK_LOCAL.find(holds);
  if (linkLocal) {
    if (list.ranges.some((range) => holds(range) && range[1] >= linkLocal[1])) return undefined;
    return `${named} is a link-local address. Headgate dials one only if HEADGATE_ALLOW_HOSTS lists it.`;
  }
  if (list.globs.length + list.ranges.length === 0) return undefined;
  if (list.ranges.some(holds) || list.globs.some((glob) => matchesHost(glob, host))) return undefined;
  return `${named} is not among the hosts that this installation may dial. Add it to HEADGATE_ALLOW_HOSTS.`;
}

/** The addresses of `host` that may be dialled. Dial these and not the name, which could resolve anew. */
export async function resolveAllowed(host: string, list: AllowList, addressesOf = lookUp): Promise<string[]> {
  const addresses = isIP(host) ? [host] : await addressesOf(host).catch(() => []);
  if (addresses.length === 0) {
    throw new NatsFailure("dns", `The name ${host} does not resolve. Check its spelling and its DNS record.`);
  }
  const refusals = addresses.map((address) => refusal(list, host, address));
  const allowed = addresses.filter((_, index) => !refusals[index]);
  if (allowed.length === 0) throw new NatsFailure("not-allowed", refusals[0] ?? "");
  return allowed;
}
