import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { join, resolve } from "node:path";
import { BadValue, parseDuration, quote } from "@headgate/shared";
import { decodeText } from "@headgate/shared/bytes";
import envPaths from "env-paths";
import { StartupError } from "./startup-error.ts";

export interface Flags {
  host?: string;
  port?: string;
  dataDir?: string;
  databaseUrl?: string;
  sample?: boolean;
}

export type Config = ReturnType<typeof readConfig>;

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

export function readConfig(flags: Flags) {
  const sample = flags.sample ?? false;
  if (sample && flags.databaseUrl) {
    throw new StartupError("The sample keeps apart from real data, so --sample cannot go with --database-url.");
  }
  // The sample takes nothing that points at real data.
  const real = <T>(read: () => T) => (sample ? undefined : read());
  const dataDir = resolve(
    setting("HEADGATE_DATA_DIR", String, ["--data-dir", flags.dataDir]) ?? envPaths("headgate", { suffix: "" }).data,
  );
  return {
    sample,
    host: setting("HEADGATE_HOST", String, ["--host", flags.host]) ?? "127.0.0.1",
    port: setting("HEADGATE_PORT", wholeNumber(0, 65535), ["--port", flags.port]) ?? 7420,
    dataDir: sample ? join(dataDir, "sample") : dataDir,
    databaseUrl: real(() => setting("HEADGATE_DATABASE_URL", postgresUrl, ["--database-url", flags.databaseUrl])),
    secretKey: real(() => setting("HEADGATE_SECRET_KEY", secretKey)),
    adminToken: setting("HEADGATE_ADMIN_TOKEN", bearerToken),
    /** Where people reach Headgate, if not where it listens. No trailing slash. */
    publicUrl: setting("HEADGATE_PUBLIC_URL", origin),
    trustProxy: setting("HEADGATE_TRUST_PROXY", networks),
    allowHosts: setting("HEADGATE_ALLOW_HOSTS", list),
    snapshotUrl: real(() => setting("HEADGATE_SNAPSHOT_URL", String)),
    snapshotTtlMs: setting("HEADGATE_SNAPSHOT_TTL", milliseconds) ?? milliseconds("7d"),
    sessionTtlMs: setting("HEADGATE_SESSION_TTL", milliseconds) ?? milliseconds("7d"),
    requestsPerMinute: setting("HEADGATE_RATE_LIMIT", wholeNumber(0, 1e9)) ?? 30_000,
    logLevel: setting("HEADGATE_LOG_LEVEL", oneOf(LOG_LEVELS)),
  };
}

/** A setting from its flag, else its variable, else the file that VARIABLE_FILE names. `read` throws `BadValue`. */
export function setting<T>(
  variable: string,
  read: (text: string) => T,
  [flag, given]: [string?, string?] = [],
): T | undefined {
  const [flagged, set, path] = [given, process.env[variable], process.env[`${variable}_FILE`]].map((each) =>
    each?.trim(),
  );
  if (set && path) throw new StartupError(`Both ${variable} and ${variable}_FILE are set. Unset one.`);
  try {
    const text = flagged || set || (path && textOf(path));
    return text ? read(text) : undefined;
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    throw new StartupError(`${flagged ? flag : set ? variable : `${variable}_FILE`}: ${error.message}`);
  }
}

/** An empty file is refused, since a secret that did not arrive must not mean "use the default". */
function textOf(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    // The path is not repeated: it may be the secret itself, put in the wrong variable.
    const { code } = error as NodeJS.ErrnoException;
    throw new BadValue(`Cannot read the file that it names (${code}). Check the path, and who may read it.`);
  }
  const decoded = decodeText(bytes);
  if (!decoded.ok) throw new BadValue(decoded.detail);
  const text = decoded.text.trim();
  if (!text) throw new BadValue("The file that it names is empty. Put the value in it, or unset the variable.");
  return text;
}

export function wholeNumber(least: number, most: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new BadValue(`Expected a whole number from ${least} to ${most}, but found ${quote(text)}.`);
  };
}

export function milliseconds(text: string): number {
  const value = Number(parseDuration(text)) / 1e6;
  if (value >= 1000) return value;
  throw new BadValue(`Expected a second or more, such as 12h or 7d, but found ${quote(text)}.`);
}

export function list(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

function networks(text: string): string[] {
  const wrong = list(text).find((entry) => !isIP(entry.replace(/\/\d{1,3}$/, "")));
  if (wrong) throw new BadValue(`Expected your proxies' addresses, such as 10.0.0.0/8, but found ${quote(wrong)}.`);
  return list(text);
}

function oneOf(values: string[]) {
  return (text: string): string => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new BadValue(`Expected one of ${values.join(", ")}, but found ${quote(text)}.`);
  };
}

function origin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
  throw new BadValue(
    `Expected an address without a path, such as https://headgate.example.com, but found ${quote(text)}.`,
  );
}

// These three hold secrets, so their messages do not repeat them.

export function postgresUrl(text: string): string {
  if (/^postgres(ql)?:\/\//.test(text)) return text;
  throw new BadValue("Expected a URL such as postgres://user:password@host:5432/headgate.");
}

export function secretKey(text: string): Buffer {
  if (/^[\w+/-]{43}=?$/.test(text)) return Buffer.from(text, "base64");
  throw new BadValue("Expected 32 bytes in base64. Make them with: openssl rand -base64 32");
}

function bearerToken(text: string): string {
  if (/^[\x21-\x7e]+$/.test(text)) return text;
  throw new BadValue("A token is sent in a header, so it can hold only ASCII characters and no spaces.");
}
