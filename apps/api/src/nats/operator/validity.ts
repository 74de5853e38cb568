// When the servers honour an account's JWT, and the logins that were signed for it.
import { NatsFailure } from "../failure.ts";
import { type Claims, nowInSeconds } from "./jwt.ts";

const EVERYONE = "*";

const timeOf = (seconds: number) => new Date(Math.min(seconds * 1000, 8.64e15)).toISOString();

export const hasExpired = ({ exp }: Claims) => !!exp && exp <= nowInSeconds();

/** Throws if the JWT lets nobody in just now. The servers would not say why, and may no longer list its streams. */
export function checkInForce(claims: Claims): void {
  const { sub, exp = 0, nbf = 0, nats } = claims;
  const [now, revoked] = [nowInSeconds(), Number(nats.revocations?.[EVERYONE] ?? 0)];
  const cause =
    (hasExpired(claims) && `expired at ${timeOf(exp)}`) ||
    (nbf > now && `is not valid before ${timeOf(nbf)}`) ||
    (revoked >= now && `revokes every login until ${timeOf(revoked)}`);
  if (!cause) return;
  const detail = `The JWT of the account ${sub} ${cause}, which shuts its clients and Headgate out. Headgate does not manage that, so change it with nsc and push the account.`;
  throw new NatsFailure("unauthorized", detail);
}

/** When the JWT has revoked a login that was signed at `issued`, if it has. */
export function revokedIn({ nats: { revocations = {} } }: Claims, user: string, issued: Date): Date | null {
  const times = [revocations[user], revocations[EVERYONE]].map((time) => Number(time ?? 0));
  const since = Math.min(...times.filter((time) => time >= Math.floor(issued.getTime() / 1000)));
  return Number.isFinite(since) ? new Date(Math.min(since * 1000, Date.now())) : null;
}
