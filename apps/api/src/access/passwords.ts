import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import pLimit from "p-limit";

/** 32 MiB for each hash. The cost is stored with it, so it can be raised later. */
const COST = { N: 2 ** 15, r: 8, p: 3 };

// Leaves threads free for name look-ups and files while many people sign in.
const hashing = pLimit(2);

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const hash = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, hash.toString("base64url")].join("$");
}

/** Takes as long without a stored hash, so that timing does not tell who has an account. */
export async function verifyPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = "", hash] = stored?.split("$") ?? [];
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, "base64url"));
}

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return hashing(
    () =>
      new Promise<Buffer>((resolve, reject) =>
        scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
      ),
  );
}
