import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { utf8fromStringLoose, utf8toStringLoose } from "@exodus/bytes/utf8.js";
import type { Config } from "../../fields/index.ts";

/** A value's one spelling: `value` if it is text, and else `valueBase64`. An empty one has neither. */
export function configOfValue(bytes: Uint8Array): Config {
  if (bytes.length === 0) return {};
  const value = utf8toStringLoose(bytes);
  // The decoder puts U+FFFD for what is not UTF-8.
  return /[\0\uFFFD]/.test(value) ? { valueBase64: toBase64(bytes) } : { value };
}

/** Throws if `valueBase64` is not Base64. */
export function bytesOfValue({ value, valueBase64 }: Config): Uint8Array {
  return valueBase64 ? fromBase64(String(valueBase64).replace(/\s/g, "")) : utf8fromStringLoose(String(value ?? ""));
}
