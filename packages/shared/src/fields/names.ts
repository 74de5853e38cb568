import { byteLength, quote } from "../values/index.ts";

/** Why NATS would not take `name` after `prefix` for a stream or a consumer, or undefined if it would. */
export function serverNameFault(name: string, prefix = ""): string | undefined {
  if (name === "") return "A name cannot be empty.";
  const forbidden = /[.*>/\\\s\p{Cc}\p{Cs}]/u.exec(name);
  if (forbidden) {
    return `The name ${quote(name)} holds ${quote(forbidden[0])}. NATS allows no dot, *, >, slash or white space in a name.`;
  }
  const most = 255 - prefix.length;
  if (name.length > 60 && byteLength(name) > most) return `The name ${quote(name)} is longer than ${most} bytes.`;
  return undefined;
}
