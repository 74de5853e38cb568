export const BODY_FORMATS = ["text", "json", "bytes"] as const;
export type BodyFormat = (typeof BODY_FORMATS)[number];

const ROW_BYTES = 16;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/gs;
const DEEPEST_INDENT = 40;

/** A message's body for people. With a `fault`, it cannot be shown that way, and is given as text. */
export function formatBody(
  { body, data }: { body: string; data: string },
  format: BodyFormat,
): { text: string; fault?: string } {
  if (format === "bytes") return { text: hexDump(atob(data)) };
  if (format === "text") return { text: body };
  try {
    JSON.parse(body);
  } catch {
    return { text: body, fault: "It is not JSON, so it is shown as text." };
  }
  return { text: indented(body) };
}

/** Only white space changes. Parsing and printing would round numbers and drop repeated keys, which may be the very fault. */
function indented(json: string): string {
  let depth = 0;
  const line = () => `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}`;
  const parts = (json.match(JSON_TOKEN) ?? []).map((token) => {
    if (token === "{" || token === "[") {
      depth++;
      return token + line();
    }
    if (token === "}" || token === "]") {
      depth--;
      return line() + token;
    }
    return token === "," ? token + line() : token === ":" ? ": " : token;
  });
  return parts.join("");
}

/** `bytes` has one character for each. */
function hexDump(bytes: string): string {
  const rows: string[] = [];
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const row = bytes.slice(at, at + ROW_BYTES);
    const hex = [...row].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join(" ");
    rows.push(`${at.toString(16).padStart(6, "0")}  ${hex.padEnd(ROW_BYTES * 3)} ${row.replace(/[^ -~]/g, ".")}`);
  }
  return rows.join("\n");
}
