// The servers' store of account JWTs.
import { atLeast, parseJson } from "@headgate/shared";
import { NatsFailure } from "../failure.ts";
import type { Key } from "../nkey.ts";
import type { Session } from "../session.ts";
import { type Claims, claimsIn, signClaims } from "./jwt.ts";
import { askResolvers, type Reply } from "./system.ts";

export interface Lookup {
  jwt?: string;
  claims: Claims | null;
  /** Servers that have an older JWT, or none. */
  lagging: number;
}

export async function listAccounts(session: Session): Promise<string[]> {
  const { texts } = await askResolvers(session, "$SYS.REQ.CLAIMS.LIST");
  return [...new Set(texts.flatMap((text) => parseJson<Reply<string[]>>(text).data ?? []))].sort();
}

/** A server that has been away answers with what it had then, so the newest answer counts. */
export async function lookUpAccount(session: Session, key: string): Promise<Lookup> {
  // NATS 2.9 does not answer for an account that it lacks.
  if (!atLeast(session.server.version, "2.10") && !(await listAccounts(session)).includes(key))
    return { claims: null, lagging: 0 };
  const { texts, isWhole } = await askResolvers(session, `$SYS.REQ.ACCOUNT.${key}.CLAIMS.LOOKUP`);
  const found = [...new Set(texts)].filter(Boolean).map((jwt) => ({ jwt, claims: claimsIn(jwt) }));
  const [newest] = found.sort((a, b) => b.claims.iat - a.claims.iat);
  if (!newest && !isWhole)
    throw new NatsFailure("timeout", `Not every server has said whether it has the account ${key}. Try again.`);
  if (!newest) return { claims: null, lagging: 0 };
  return { ...newest, lagging: texts.filter((jwt) => jwt !== newest.jwt).length };
}

/** Gives the first refusal, and whether every server has answered. */
async function tell(session: Session, subject: string, jwt: string) {
  const { texts, isWhole } = await askResolvers(session, subject, jwt);
  const refusal = texts.map((text) => parseJson<Reply<unknown>>(text).error?.description).find(Boolean);
  return { refusal, isWhole };
}

/** Gives whether every server has answered. That says nothing about whether the account works. */
export async function pushAccount(session: Session, claims: Claims, signer: Key): Promise<boolean> {
  const { refusal, isWhole } = await tell(session, "$SYS.REQ.CLAIMS.UPDATE", signClaims(claims, "account", signer));
  if (refusal) throw new NatsFailure("api", `The servers refused the account's JWT: ${refusal}`);
  return isWhole;
}

/** Gives the servers' refusal. With no key it only asks whether they would. */
export async function deleteAccounts(session: Session, accounts: string[], signer: Key): Promise<string | undefined> {
  const request = signClaims({ sub: signer.publicKey, nats: { accounts } }, "generic", signer);
  const { refusal } = await tell(session, "$SYS.REQ.CLAIMS.DELETE", request);
  return refusal?.includes("must be enabled")
    ? 'The servers do not delete accounts. Set "allow_delete: true" in their resolver, or forget the account instead.'
    : refusal;
}
