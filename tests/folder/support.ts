import { rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { streamsYaml, workspace } from "../cli/support.ts";
import { ok } from "../support/headgate.ts";
import type { TestNats } from "../support/nats.ts";
import { startOwnHeadgate } from "../support/postgres.ts";

export const PLAN = "headgate fleet plan --dir fleet";
export const APPLY = "headgate fleet apply --dir fleet --yes";

export const SHOP = `# What every shop gets.
resources:
  - kind: stream
    name: ORDERS
    config: { subjects: ["orders.>"], max_age: 30d } # for refunds
`;

/** A folder covers every tenant, so each test has a Headgate to itself. */
export async function repository(nats: TestNats) {
  const headgate = await startOwnHeadgate();
  onTestFinished(() => headgate.kill());
  const shell = await workspace(headgate);
  const write = (files) =>
    shell.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`fleet/${path}`, text])));

  /** Writes a tenant's files. Its password is a variable of the shell. */
  async function addFiles(slug, tenant = "blueprints: [shop]\n", streams = [], server = nats) {
    const account = await server.account();
    const { user, password } = account.profile.auth;
    const variable = `${slug.toUpperCase()}_PASSWORD`;
    shell.env[variable] = password;
    write({
      [`tenants/${slug}/tenant.yaml`]: tenant,
      [`tenants/${slug}/connections/default.yaml`]: `servers: ["${server.url}"]\nauth:\n  type: user\n  user: ${user}\n  password: { $env: ${variable} }\n`,
      ...(streams.length > 0 && { [`tenants/${slug}/manifests/app.yaml`]: streamsYaml(...streams) }),
    });
    return { ...account, variable, streamNames: async () => (await account.jsm.streams.names().next()).sort() };
  }

  /** As a pull request runs: it can only plan, and has no secret. */
  async function asPullRequest() {
    const HEADGATE_TOKEN = (await shell.out("headgate tokens create pr --role planner")).trim();
    const secrets = Object.keys(shell.env).filter((name) => name.endsWith("_PASSWORD"));
    return { HEADGATE_TOKEN, ...Object.fromEntries(secrets.map((name) => [name, ""])) };
  }

  return {
    ...shell,
    headgate,
    api: headgate.api,
    write,
    addFiles,
    asPullRequest,
    read: (path) => shell.read(`fleet/${path}`),
    remove: (path) => rmSync(join(shell.folder, "fleet", path), { recursive: true }),
    slugs: async () => (await ok(headgate.api.get("/tenants"))).items.map(({ slug }) => slug),
    /** Runs the command that a failure printed. */
    acknowledge: ({ stderr }) => shell.run(/headgate fleet apply .*/.exec(stderr)[0]),
  };
}
