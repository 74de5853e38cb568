import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { NewerFormat } from "./formats.ts";

const FORMAT = "v1:";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM. A secret opens only with the context that it was sealed with, so it cannot be moved to another row. */
export class SecretBox {
  readonly #key: Buffer;

  constructor(key: Buffer) {
    this.#key = key;
  }

  seal(text: string, context: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key, nonce).setAAD(Buffer.from(context));
    const sealed = Buffer.concat([nonce, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
    return FORMAT + sealed.toString("base64url");
  }

  /** Throws if the key or the context is another, or the text was changed. */
  open(sealed: string, context: string): string {
    const format = Number(/^v(\d+):/.exec(sealed)?.[1]);
    if (format > 1) throw new NewerFormat("A secret", format);
    if (!sealed.startsWith(FORMAT)) throw new Error("A stored secret is damaged: it does not say its format.");
    const bytes = Buffer.from(sealed.slice(FORMAT.length), "base64url");
    const decipher = createDecipheriv("aes-256-gcm", this.#key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(context)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }
}
