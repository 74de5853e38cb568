import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { grantForGroups, readSsoConfig } from "../src/access/sso-config.ts";
import { readConfig } from "../src/platform/config.ts";

afterEach(() => vi.unstubAllEnvs());

function configWith(env, flags = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return readConfig(flags);
}

const SSO = {
  HEADGATE_OIDC_ISSUER: "https://id.example.com",
  HEADGATE_PUBLIC_URL: "https://headgate.example.com/",
  HEADGATE_OIDC_CLIENT_ID: "headgate",
  HEADGATE_OIDC_ROLES: "a=viewer",
};

test("a flag goes before its variable, and an empty variable is unset", () => {
  expect(configWith({ HEADGATE_PORT: "1", HEADGATE_HOST: "::" }, { port: "2" })).toMatchObject({ port: 2, host: "::" });
  expect(configWith({ HEADGATE_PORT: "", HEADGATE_HOST: " " })).toMatchObject({ port: 7420, host: "127.0.0.1" });
});

test("the sample takes nothing that points at real data", () => {
  const env = {
    HEADGATE_DATA_DIR: "/data",
    HEADGATE_DATABASE_URL: "postgres://db/real",
    HEADGATE_SNAPSHOT_URL: "s3://real",
  };
  const apart = { dataDir: join("/data", "sample"), databaseUrl: undefined, snapshotUrl: undefined };
  expect(configWith(env, { sample: true })).toMatchObject(apart);
  expect(() => readConfig({ sample: true, databaseUrl: "postgres://db/real" })).toThrow("apart from real data");
});

test.each([
  ["HEADGATE_PORT", "70000", /0 to 65535/],
  ["HEADGATE_DATABASE_URL", "mysql://user:hunter2@db", /^(?!.*hunter2).*postgres:\/\//],
  ["HEADGATE_SECRET_KEY", "hunter2", /^(?!.*hunter2).*32 bytes/],
  ["HEADGATE_SNAPSHOT_TTL", "7", /not a duration/],
  ["HEADGATE_PUBLIC_URL", "headgate.example.com", /such as https/],
  ["HEADGATE_TRUST_PROXY", "yes", /addresses/],
  ["HEADGATE_OIDC_ISSUER", "http://id.example.com", /https/],
  ["HEADGATE_OIDC_CLIENT_ID", "", /needs/],
  ["HEADGATE_OIDC_ROLES", "a=root", /Write it like/],
  ["HEADGATE_OIDC_ROLES", "a=admin,b=viewer", /Write it like/],
])("%s=%s is refused by name", (variable, value, message) => {
  const read = () => readSsoConfig(configWith({ ...SSO, [variable]: value }));
  expect(read).toThrow(variable);
  expect(read).toThrow(message);
});

test("a weaker group never widens a stronger one", () => {
  const { roles } = readSsoConfig(
    configWith({ ...SSO, HEADGATE_OIDC_ROLES: "All Staff = viewer; shop=admin:acme, globex;" }),
  );
  expect(grantForGroups(roles, ["All Staff"])).toEqual({ role: "viewer", tenants: null });
  expect(grantForGroups(roles, ["All Staff", "shop"])).toEqual({ role: "admin", tenants: ["acme", "globex"] });
  expect(grantForGroups(roles, ["other"])).toBeUndefined();
});
