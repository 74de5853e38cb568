import { createPrivateKey, randomBytes, sign } from "node:crypto";
import { Prefix } from "@nats-io/nkeys";
import { Codec } from "@nats-io/nkeys/lib/codec.js";

export type Key = ReturnType<typeof keyOf>;

/**
 * Node does the arithmetic, since the library's own takes ten milliseconds a signature, and a thousand tenants may
 * log in at once. That takes the library's internal codec.
 */
export function keyOf(role: Prefix, bytes: Uint8Array = randomBytes(32)) {
  // A JWK loads ten times as fast as DER. Node works the public half out itself.
  const d = Buffer.from(bytes).toString("base64url");
  const key = createPrivateKey({ key: { kty: "OKP", crv: "Ed25519", d, x: "" }, format: "jwk" });
  const { x = "" } = key.export({ format: "jwk" });
  return {
    publicKey: Buffer.from(Codec.encode(role, Buffer.from(x, "base64url"))).toString(),
    seed: () => Codec.encodeSeed(role, bytes),
    sign: (text: string | Uint8Array = "") => sign(null, Buffer.from(text), key),
  };
}

/** Throws if the seed is damaged. */
export function keyFromSeed(seed: string): Key {
  const { prefix, buf } = Codec.decodeSeed(Buffer.from(seed));
  return keyOf(prefix, buf);
}

export const newAccountKey = () => keyOf(Prefix.Account).publicKey;

/** Whether it is a user's public key, with the right checksum. */
export function isUsersKey(text: string): boolean {
  try {
    return /^U[A-Z2-7]{55}$/.test(text) && Codec.decode(Prefix.User, Buffer.from(text)).length === 32;
  } catch {
    return false;
  }
}

/** When a user's JWT ran out, if it has. NATS refuses such a login in the same words as a wrong one. */
export function expiredAt(creds: string): Date | undefined {
  const claims = Buffer.from(credsParts(creds).jwt?.split(".")[1] ?? "", "base64url").toString();
  const expiry = new Date(Number(/"exp":\s*(\d+)/.exec(claims)?.[1] ?? Number.NaN) * 1000);
  return expiry.getTime() > 0 && expiry < new Date() ? expiry : undefined;
}

/** The parts of a .creds or seed file, wherever they stand among its other text. */
export function credsParts(text: string): { jwt?: string; seed?: string } {
  const words = text.split(/\s+/);
  return {
    jwt: words.find((word) => /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/.test(word)),
    seed: words.find((word) => /^S[A-Z][A-Z2-7]{56}$/.test(word)),
  };
}
