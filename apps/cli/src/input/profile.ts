import type { ImportWarning } from "@headgate/shared/contract";
import { isObject, type JsonObject } from "@headgate/shared/values";
import { usage } from "../failure.ts";
import { loadReaders } from "./drafts.ts";
import { readText } from "./files.ts";
import type { Origin } from "./origins.ts";
import { readSecret } from "./secrets.ts";

export const SECRET_FLAGS = {
  password: "the password",
  "nats-token": "a NATS token",
  nkey: "an NKey seed",
  creds: "a .creds file's contents",
  key: "the client certificate's key",
};

export interface ProfileFlags {
  file?: string;
  context?: string;
  operator?: string;
  server?: string[];
  user?: string;
  tls?: boolean;
  caFile?: string;
  certFile?: string;
  domain?: string;
  apiPrefix?: string;
  inboxPrefix?: string;
  allowServer?: string[];
  [secret: `${string}${"File" | "Env"}`]: string | undefined;
}

/** A connection profile from a file or a `nats` context, with the flags over it. */
export async function profileFrom(flags: ProfileFlags) {
  let base: JsonObject = {};
  let origin: Origin | undefined;
  let warnings: ImportWarning[] = [];
  if (flags.context !== undefined) {
    const context = await (await import("./imports.ts")).readContext(flags.context);
    [base, warnings] = [context.profile as JsonObject, context.warnings];
  } else if (flags.file !== undefined) {
    const file = await (await loadReaders()).readDocument(flags.file);
    [base, origin] = [file.value, file];
  }
  const { operator, domain, apiPrefix, inboxPrefix } = flags;
  const over = given({
    operator,
    servers: serversFrom(flags),
    auth: await loginFrom(flags, isObject(base.auth) ? base.auth : {}),
    tls: await tlsFrom(flags, base),
    allowServers: flags.allowServer,
    domain,
    apiPrefix,
    inboxPrefix,
  });
  return { profile: { ...base, ...over }, origin, warnings };
}

export const serversFrom = (flags: ProfileFlags) => flags.server?.flatMap((list) => list.split(","));

export async function tlsFrom(flags: ProfileFlags, base: JsonObject): Promise<JsonObject | undefined> {
  const tls = given({
    ca: flags.caFile && (await readText(flags.caFile)),
    cert: flags.certFile && (await readText(flags.certFile)),
    key: await readSecret("key", flags.keyFile, flags.keyEnv),
  });
  return flags.tls || Object.keys(tls).length > 0 ? { ...(isObject(base.tls) && base.tls), ...tls } : undefined;
}

export function given(members: object): JsonObject {
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined));
}

async function loginFrom(flags: ProfileFlags, base: JsonObject): Promise<JsonObject | undefined> {
  const logins = Object.entries({
    user: given({ user: flags.user, password: await readSecret("password", flags.passwordFile, flags.passwordEnv) }),
    token: given({ token: await readSecret("nats-token", flags.natsTokenFile, flags.natsTokenEnv) }),
    nkey: given({ seed: await readSecret("nkey", flags.nkeyFile, flags.nkeyEnv) }),
    creds: given({ creds: await readSecret("creds", flags.credsFile, flags.credsEnv) }),
  }).filter(([, members]) => Object.keys(members).length > 0);
  if (logins.length > 1) throw usage("A profile has one login: a user and password, a token, an NKey or creds.");
  const [type, members] = logins[0] ?? [];
  return type ? { ...(base.type === type && base), type, ...members } : undefined;
}
