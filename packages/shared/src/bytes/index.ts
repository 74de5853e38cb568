import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export type Decoded = { ok: true; text: string } | { ok: false; line: number; detail: string };

/** A user's file as text: UTF-8, or what its byte-order mark says. */
export function decodeText(bytes: Uint8Array): Decoded {
  const text = legacyHookDecode(bytes, "utf-8");
  // The decoder puts U+FFFD for what it cannot read, which would pass into names and labels unseen.
  const at = text.search(text.includes("\uFFFD") && !spellsReplacement(bytes) ? /[\0\uFFFD]/ : /\0/);
  if (at < 0) return { ok: true, text };
  const detail = "This is not UTF-8 text, nor UTF-16 with a byte-order mark. Save it as UTF-8.";
  return { ok: false, line: text.slice(0, at).split("\n").length, detail };
}

const spellsReplacement = (bytes: Uint8Array) =>
  bytes.some((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd);
