import { createHash, randomBytes } from "node:crypto";

/** The prefix lets a secret scanner, or a person, tell what a leaked one is. */
export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}

/** Random secrets need no slow hash. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
