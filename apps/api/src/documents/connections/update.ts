import {
  BadValue,
  type Checked,
  type ConnectionInput,
  type ConnectionSettings,
  checked,
  type Issue,
  isObject,
  type Json,
  type SecretName,
} from "@headgate/shared";
import type { Secrets } from "../../nats/profile.ts";
import { cleanCertificates, cleanCreds, cleanKey, cleanSeed, keyFits } from "./contents.ts";
import { widening } from "./exposure.ts";
import type { ProfileState } from "./profile.ts";
import { underOperator } from "./under-operator.ts";

const LOGIN_SECRETS = {
  user: "auth.password",
  token: "auth.token",
  nkey: "auth.seed",
  creds: "auth.creds",
} as const;

const CLEANERS: Partial<Record<SecretName, (text: string) => string>> = {
  "auth.seed": cleanSeed,
  "auth.creds": cleanCreds,
  "tls.key": cleanKey,
};

const pointerOf = (name: string) => `/${name.replace(".", "/")}`;

/** What `document` holds at a name such as `auth.password`. */
function valueAt(document: unknown, name: string): Json | undefined {
  return name
    .split(".")
    .reduce((value, key) => (isObject(value) ? value[key] : undefined), document as Json | undefined);
}

/** What a merge patch applies to: the settings, without the login if the patch picks another type of login. */
export function patchTarget({ settings }: ProfileState, patch: unknown): Partial<ConnectionSettings> {
  const type = valueAt(patch, "auth.type") ?? settings.auth.type;
  return type === settings.auth.type ? settings : { ...settings, auth: undefined };
}

/** Puts the patch's nulls back into the merged profile: there null clears a secret, and a missing key keeps it. */
export function afterPatch(input: ConnectionInput, current: ProfileState | undefined, patch: unknown) {
  const secrets = Object.entries(current?.secrets ?? {}).filter(([name]) => valueAt(patch, name) !== null);
  return {
    input: { ...input, servers: input.servers?.length ? input.servers : null, auth: input.auth ?? { type: "none" } },
    current: current && { ...current, secrets: Object.fromEntries(secrets) },
  } satisfies { input: ConnectionInput; current: ProfileState | undefined };
}

/** The profile that writing `input` over `current` gives. With `onMissing`, a secret that it lacks is no fault. */
export function updated(
  input: ConnectionInput,
  current: ProfileState | undefined,
  onMissing?: (name: SecretName) => void,
): Checked<ProfileState> {
  if (input.operator) return underOperator(input, current);
  const issues: Issue[] = [];
  const report = (name: string, detail: string) => void issues.push({ pointer: pointerOf(name), detail });
  const clean = (name: string, cleaner?: (text: string) => string) => {
    const text = valueAt(input, name) as string | undefined;
    try {
      return text ? (cleaner?.(text) ?? text) : undefined;
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      return report(name, error.message);
    }
  };

  const given = input.servers?.length ? [...new Set(input.servers)] : undefined;
  const auth = input.auth ?? current?.settings.auth ?? { type: "none" };
  const settings: ConnectionSettings = {
    servers: input.servers === null ? undefined : (given ?? current?.settings.servers),
    auth: { type: auth.type, user: "user" in auth ? auth.user : undefined },
    tls: input.tls && {
      ca: clean("tls.ca", cleanCertificates),
      cert: clean("tls.cert", cleanCertificates),
      handshakeFirst: input.tls.handshakeFirst || undefined,
    },
    domain: input.domain,
    apiPrefix: input.apiPrefix?.replace(/\.$/, ""),
    inboxPrefix: input.inboxPrefix?.replace(/\.$/, ""),
    allowServers: input.allowServers?.length ? [...new Set(input.allowServers)] : undefined,
  };

  const lastServers = current?.settings.servers ?? current?.formerServers;
  const wider = current && lastServers && widening({ ...current.settings, servers: lastServers }, settings);
  const needed: SecretName[] = auth.type === "none" ? [] : [LOGIN_SECRETS[auth.type]];
  if (input.tls?.cert) needed.push("tls.key");
  else if (input.tls?.key) report("tls.cert", "A key needs its certificate. Set tls.cert too.");

  const secrets: Secrets = {};
  for (const name of needed) {
    const kept = current?.secrets[name];
    if (valueAt(input, name)) secrets[name] = clean(name, CLEANERS[name]);
    else if (onMissing && (kept === undefined || wider)) onMissing(name);
    else if (kept === undefined) report(name, `${name} is required, since none is stored.`);
    else if (wider) report(name, `This ${wider}, so the stored ${name} is not carried over. Send it again.`);
    else secrets[name] = kept;
  }
  if (settings.tls?.cert && secrets["tls.key"] && !keyFits(settings.tls.cert, secrets["tls.key"])) {
    report("tls.key", "The key does not belong to the first certificate in tls.cert. Send the two together.");
  }
  return checked({ settings, secrets, formerServers: settings.servers ? undefined : lastServers }, issues);
}
