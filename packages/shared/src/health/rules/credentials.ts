import { append, formatCount, quote } from "../../values/index.ts";
import { type ExpiringCredential, pathOf } from "../facts.ts";
import { DAY_MS } from "../readings.ts";
import type { Look, Trouble } from "./rule.ts";

/** Credentials count from this long before they expire until this long after. */
export const EXPIRY_WINDOW = { beforeMs: 14 * DAY_MS, afterMs: DAY_MS };
const CRITICAL_MS = 2 * DAY_MS;

function expiry(expiresAt: Date, now: number) {
  const left = expiresAt.getTime() - now;
  return {
    code: "credentials-expiring",
    severity: left < CRITICAL_MS ? "critical" : "warning",
    words: `${left > 0 ? "expires" : "expired"} on ${expiresAt.toISOString().slice(0, 16).replace("T", " at ")} UTC`,
  } as const;
}

/** One finding for each user, about its credential that expires first. */
export function* credentialsExpiring({ facts }: Look): Iterable<Trouble> {
  const open = new Map<string, number>();
  for (const { user } of [...facts.clients.values()].flat()) open.set(user, (open.get(user) ?? 0) + 1);
  const byUser = new Map<string, ExpiringCredential[]>();
  for (const credential of facts.credentials) {
    // The server closes its connections when it expires, which is no reason to say that all is well.
    const isCutOff = credential.expiresAt.getTime() <= facts.at && !credential.isReplaced;
    if (open.has(credential.publicKey) || isCutOff) append(byUser, credential.user, credential);
  }
  for (const [user, credentials] of byUser) {
    const inUse = credentials.filter(({ publicKey }) => open.has(publicKey));
    const [first] = (inUse.length > 0 ? inUse : credentials).sort((a, b) => +a.expiresAt - +b.expiresAt);
    if (!first) continue;
    const { words, ...grade } = expiry(first.expiresAt, facts.at);
    const address = `user/${user}`;
    const use = `, and has ${formatCount(open.get(first.publicKey) ?? 0, "open connection")}`;
    const others = inUse.length > 1 ? ` ${inUse.length - 1} more in use expire within 14 days.` : "";
    yield {
      on: { address, path: pathOf({ profile: first.profile }, ".clients"), alerts: facts.alertsAt(address) },
      ...grade,
      detail: `Its credential ${quote(first.name)} ${words}${inUse.length > 0 ? use : ""}.${others}`,
      remedy: "credentials",
      lingering: inUse.length === 0,
    };
  }
}

/** Headgate's own logins are always in use. */
export function* loginsExpiring({ facts }: Look): Iterable<Trouble> {
  for (const { profile, part, expiresAt } of facts.logins) {
    if (expiresAt.getTime() - facts.at > EXPIRY_WINDOW.beforeMs) continue;
    const { words, ...grade } = expiry(expiresAt, facts.at);
    const address = `connection/${profile}`;
    const on = { address, path: "", alerts: facts.alertsAt(address) };
    yield { on, ...grade, detail: `Its ${part} ${words}. Save a new one.`, remedy: "connection" };
  }
}
