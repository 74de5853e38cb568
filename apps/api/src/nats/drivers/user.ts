// A user is a scoped signing key. Its permissions are the scope's template.
import {
  type Config,
  DELIVERIES,
  FIELD_TABLES,
  isObject,
  OWN_ROLE,
  pickKeys,
  SHARED_API,
  spreadConfig,
  textsIn,
} from "@headgate/shared";
import type { Claims, Scope } from "../operator/jwt.ts";
import { type AccountLine, scopesIn } from "../operator/line.ts";
import { withRevocations } from "../operator/store.ts";
import { infoOf, type Part, partDriver } from "./claims.ts";

/**
 * With the first, a user could make any consumer on another tenant's stream, and have it deliver into that tenant's
 * subjects. Every user has these from the start, so that a first feed disconnects nobody.
 */
export const SERVERS_ONLY = [`${SHARED_API}.>`, `${DELIVERIES}.>`];

const LIMITS = { subs: -1, data: -1, payload: -1 };

function configOf(template: Config): Config {
  const config = spreadConfig(FIELD_TABLES.user, { subs: 0, data: 0, payload: 0, ...template });
  return { ...config, "pub.deny": textsIn(config["pub.deny"]).filter((rule) => !SERVERS_ONLY.includes(rule)) };
}

function templateOf(config: Config, before: Config = {}): Config {
  const template: Config = { ...pickKeys(before, (key) => !(key in FIELD_TABLES.user)), ...LIMITS };
  const deny = [...new Set([...textsIn(config["pub.deny"]), ...SERVERS_ONLY])];
  for (const [path, value] of Object.entries({ ...config, "pub.deny": deny })) {
    const [key = "", inner] = path.split(".");
    template[key] = inner ? { ...(isObject(template[key]) && template[key]), [inner]: value } : value;
  }
  return template;
}

/** Adds the role's signing key, or gives it another template. */
export function setScope(claims: Claims, line: AccountLine, role: string, template: Config): void {
  const scope = line.scopeOf(claims, role);
  const added: Scope = { kind: "user_scope", key: line.publicKeyOf(role), role, template };
  if (scope) scope.template = template;
  else claims.nats.signing_keys = [...(claims.nats.signing_keys ?? []), added];
}

export const userPart: Part = {
  readAll(claims, line) {
    const own = scopesIn(claims).filter(({ role, key }) => role !== OWN_ROLE && key === line.publicKeyOf(role));
    return new Map(own.map(({ role, key, template }) => [role, infoOf(claims, configOf(template), key)]));
  },
  write: async (name, config, line) => (claims) =>
    setScope(claims, line, name, templateOf(config, line.scopeOf(claims, name)?.template)),
  // A later user of that name has the same key, so the credentials that are out must be revoked too.
  async remove(claims, name, line) {
    const revoked = await line.accounting.store.revokeAll(line.key, name);
    const scope = line.scopeOf(claims, name);
    claims.nats.signing_keys = claims.nats.signing_keys?.filter((each) => each !== scope);
    if (Object.keys(revoked).length > 0) claims.nats.revocations = withRevocations(claims.nats.revocations, revoked);
  },
};

export const userDriver = partDriver(userPart);
