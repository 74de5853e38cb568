import { type ConnectionSettings, hostAndPort, listSome } from "@headgate/shared";
import { addressesOf } from "../../nats/profile.ts";

type Destination = Pick<ConnectionSettings, "servers" | "allowServers" | "tls">;

const certificatesIn = (pem = "") => pem.split(/(?=-----BEGIN)/).filter(Boolean);

/** How `after` could show a secret to someone whom `before` could not, in words; undefined if it cannot. */
export function widening(before: Destination, after: Destination): string | undefined {
  const [was, is] = [addressesOf(before.servers), addressesOf(after.servers)];
  const known = new Set(was.map(hostAndPort));
  const added = is.map(hostAndPort).filter((server) => !known.has(server));
  if (added.length > 0) return `adds ${listSome(added)} to servers`;
  const globs = (after.allowServers ?? []).filter((glob) => !before.allowServers?.includes(glob));
  if (globs.length > 0) return `adds ${listSome(globs)} to allowServers`;

  const wasPlain = new Set(was.filter((server) => !server.tls).map(hostAndPort));
  const lostScheme = is.some((server) => !server.tls && !wasPlain.has(hostAndPort(server)));
  if (!after.tls && (before.tls || lostScheme)) return "stops requiring TLS";
  if (before.tls?.handshakeFirst && !after.tls?.handshakeFirst) return "turns tls.handshakeFirst off";
  // Without a ca the public authorities are trusted, so adding one and removing the last both trust someone new.
  const [trusted, trusts] = [certificatesIn(before.tls?.ca), certificatesIn(after.tls?.ca)];
  const trustsMore = trusts.length === 0 ? trusted.length > 0 : trusts.some((pem) => !trusted.includes(pem));
  return trustsMore ? "changes whom tls.ca trusts" : undefined;
}
