import { BadValue, quote, ROLES, type Role, roleSchema, slugSchema } from "@headgate/shared";
import { type Config, list, milliseconds, StartupError, setting } from "../platform/index.ts";

interface GroupRole {
  group: string;
  role: Role;
  tenants: string[] | null;
}

export type SsoConfig = NonNullable<ReturnType<typeof readSsoConfig>>;

export function readSsoConfig({ publicUrl }: Config) {
  const issuer = setting("HEADGATE_OIDC_ISSUER", issuerUrl);
  if (!issuer) return undefined;
  function required<T>(variable: string, value: T | undefined): T {
    if (value === undefined)
      throw new StartupError(`Single sign-on needs ${variable} as well as HEADGATE_OIDC_ISSUER.`);
    return value;
  }
  return {
    issuer,
    publicUrl: required("HEADGATE_PUBLIC_URL", publicUrl),
    clientId: required("HEADGATE_OIDC_CLIENT_ID", setting("HEADGATE_OIDC_CLIENT_ID", String)),
    clientSecret: setting("HEADGATE_OIDC_CLIENT_SECRET", String),
    roles: required("HEADGATE_OIDC_ROLES", setting("HEADGATE_OIDC_ROLES", groupRoles)),
    groupsClaim: setting("HEADGATE_OIDC_GROUPS_CLAIM", String) ?? "groups",
    scopes: setting("HEADGATE_OIDC_SCOPES", list),
    maxAgeMs: setting("HEADGATE_OIDC_MAX_AGE", milliseconds) ?? milliseconds("24h"),
    name: setting("HEADGATE_OIDC_NAME", String) ?? issuer.hostname,
  };
}

/** The strongest role among `groups`, for the tenants of every group that gives that role. */
export function grantForGroups(roles: GroupRole[], groups: unknown[]): Omit<GroupRole, "group"> | undefined {
  const held = roles.filter(({ group }) => groups.includes(group));
  const role = ROLES.findLast((candidate) => held.some((entry) => entry.role === candidate));
  const scopes = held.filter((entry) => entry.role === role).map(({ tenants }) => tenants);
  return role && { role, tenants: scopes.includes(null) ? null : scopes.flatMap((tenants) => tenants ?? []) };
}

function issuerUrl(text: string): URL {
  const url = URL.parse(text);
  const local = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(url?.hostname ?? "");
  if (url?.protocol === "https:" || (url?.protocol === "http:" && local)) return url;
  throw new BadValue(`Expected an https:// address, but found ${quote(text)}.`);
}

/** Split at the last "=", since a directory's group names hold "=" and ",". */
function groupRoles(text: string): GroupRole[] {
  const entries = text.split(/[;\n]/).map((entry) => entry.trim());
  return entries.filter(Boolean).map((entry) => {
    const [, group, name, scope] = /^(.+?)\s*=\s*(\w+)(?::([^=]+))?$/.exec(entry) ?? [];
    const role = roleSchema.safeParse(name).data;
    const tenants = scope ? list(scope) : null;
    const joined = /=\s*(viewer|planner|operator|admin)(:[^=]*)?[,\s]/.test(group ?? "");
    if (group && role && !joined && (tenants ?? []).every((slug) => slugSchema.safeParse(slug).success)) {
      return { group, role, tenants };
    }
    throw new BadValue(
      `Cannot read ${quote(entry)}. Write it like "platform=admin; shop=operator:acme,globex", with the roles ${ROLES.join(", ")}.`,
    );
  });
}
