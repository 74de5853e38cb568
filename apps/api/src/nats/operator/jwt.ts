import { hash, hkdfSync } from "node:crypto";
import { type Config, type Int, parseJson, stringifyJson } from "@headgate/shared";
import { encodeUser, fmtCreds, type KeyPair } from "@nats-io/jwt";
import { Prefix } from "@nats-io/nkeys";
import { type Key, keyOf } from "../nkey.ts";

export interface Scope {
  kind: "user_scope";
  key: string;
  role: string;
  template: Config;
}

/** An export or an import. */
export type Link = Config & { name?: string; subject: string; type: "stream" | "service" };

/** An account's JWT. What is not listed here is carried along. */
export interface Claims {
  sub: string;
  iss: string;
  iat: number;
  exp?: number;
  nbf?: number;
  name?: string;
  nats: {
    limits?: Config;
    description?: string;
    tags?: string[];
    signing_keys?: (string | Scope)[];
    /** By a user's public key: what was issued until then is revoked. */
    revocations?: Record<string, Int>;
    exports?: Link[];
    imports?: Link[];
    default_permissions?: Config;
  };
}

const HEADER = Buffer.from('{"typ":"JWT","alg":"ed25519-nkey"}').toString("base64url");

export const nowInSeconds = () => Math.floor(Date.now() / 1000);

/**
 * The library's own `encode` and `decode` would round limits above 2^53, and give two writes in one second the
 * same `iat`, which is all that a cluster orders them by.
 */
export function signClaims(claims: { sub: string; iat?: number; nats: object }, type: string, signer: Key): string {
  const whole = { iat: nowInSeconds(), ...claims, iss: signer.publicKey, nats: { ...claims.nats, type, version: 2 } };
  const body = stringifyJson({ ...whole, jti: hash("sha256", stringifyJson(whole)) });
  const signed = `${HEADER}.${Buffer.from(body).toString("base64url")}`;
  return `${signed}.${signer.sign(signed).toString("base64url")}`;
}

export const claimsIn = <T = Claims>(jwt: string) =>
  parseJson<T>(Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString());

/** The signing key of one role in one account. It is worked out each time, so no crash can lose it or make a second. */
export const roleKey = (root: string, account: string, role: string) =>
  keyOf(Prefix.Account, new Uint8Array(hkdfSync("sha256", Buffer.from(root, "base64"), account, `role ${role}`, 32)));

/** As much of the library's key pair as it uses for a user's JWT and creds. */
const pairOf = ({ publicKey, seed, sign }: Key) =>
  ({ getPublicKey: () => publicKey, getPrivateKey: seed, getSeed: seed, sign }) as unknown as KeyPair;

export interface Issue {
  account: string;
  signer: Key;
  name: string;
  expiresAt?: Date | null;
}

/** A user's JWT holds no permissions: it has those of its signer's scope. */
export function signUser(publicKey: string, { account, signer, name, expiresAt }: Issue): Promise<string> {
  const exp = expiresAt ? Math.ceil(expiresAt.getTime() / 1000) : undefined;
  return encodeUser(name, publicKey, account, {}, { signer: pairOf(signer), scopedUser: true, exp });
}

export const credsOf = (jwt: string, user: Key) => Buffer.from(fmtCreds(jwt, pairOf(user))).toString();

export async function newCreds(issue: Issue): Promise<{ publicKey: string; creds: string }> {
  const user = keyOf(Prefix.User);
  return { publicKey: user.publicKey, creds: credsOf(await signUser(user.publicKey, issue), user) };
}
