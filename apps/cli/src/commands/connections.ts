import { dataOf } from "@headgate/client";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { type Command, Option } from "commander";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { located } from "../input/origins.ts";
import { type ProfileFlags, profileFrom, SECRET_FLAGS } from "../input/profile.ts";
import { done, show } from "../output/print.ts";
import { facts, showTable } from "../output/table.ts";
import { showYaml } from "../output/yaml.ts";
import { showWarnings } from "./import.ts";
import {
  group,
  nameArgument,
  onePath,
  repeatable,
  subcommand,
  tenantOption,
  withSecretOptions,
  withTlsOptions,
} from "./options.ts";

const ROUTE = "/tenants/{slug}/connections/{name}";
const WRITES = {
  put: "Create or replace a profile; a known address and secrets that are left out are kept",
  set: "Create a profile, or change only what is given",
};

const at = (slug: string, name: string) => ({ params: { path: { slug, name } } });

export function connectionCommands(program: Command): void {
  const connections = group(program, "connections", "Tell Headgate how to reach a tenant's NATS", [
    "headgate connections put --tenant acme --server nats://nats.internal:4222 --creds-file acme.creds",
    "headgate connections put --tenant acme --user acme --password-env NATS_PASSWORD   # the address comes later",
    "headgate connections put --tenant acme --context production",
    "headgate connections put --tenant acme --operator prod",
    "headgate connections check --tenant acme",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(connections, name, description).addOption(tenantOption());
  const named = (name: string, description: string) =>
    verb(name, description).argument("[name]", "the profile", nameArgument, "default");

  verb("list", "List the profiles").action(async ({ tenant: slug }) => {
    const items = await listed((query) =>
      api().GET("/tenants/{slug}/connections", { params: { path: { slug }, query } }),
    );
    showTable(items, "connection profiles", {
      name: (profile) => profile.name,
      servers: (profile, style) => profile.servers?.join(", ") ?? (profile.operator ? null : style.yellow("pending")),
      login: ({ auth, operator }) => (operator ? `operator ${operator}` : auth.user ? `user ${auth.user}` : auth.type),
      tls: (profile) => (profile.tls ? "required" : null),
    });
  });

  named("get", "Print a profile, without its secrets").action(async (name: string, { tenant }) =>
    showYaml(await dataOf(api().GET(ROUTE, at(tenant, name)))),
  );

  for (const [write, description] of Object.entries(WRITES)) {
    withProfileOptions(named(write, description)).action(
      async (name: string, flags: ProfileFlags & { tenant: string }) => {
        const { profile, origin, warnings } = await profileFrom(flags);
        showWarnings(warnings);
        const request = { ...at(flags.tenant, name), body: profile };
        const saved = await located(
          dataOf(write === "put" ? api().PUT(ROUTE, request) : api().PATCH(ROUTE, request)),
          origin,
        );
        done(
          `Saved the connection ${name} of ${flags.tenant}.${saved.pending ? " It waits for its servers." : ""}`,
          saved,
        );
      },
    );
  }

  named("check", "Log in with a profile, and show the account's limits").action(async (name: string, { tenant }) =>
    check(tenant, name),
  );

  verb("delete", "Delete a profile that nothing uses")
    .argument("<name>", "the profile", nameArgument)
    .action(async (name: string, { tenant }) => {
      await api().DELETE(ROUTE, at(tenant, name));
      done(`Deleted the connection ${name} of ${tenant}.`, { deleted: name });
    });
}

function withProfileOptions(command: Command): Command {
  command
    .option("-f, --file <path>", "the profile as YAML or JSON, or - for stdin", onePath)
    .addOption(new Option("--context <name-or-file>", "a context of the nats command").conflicts("file"))
    .option("--operator <name>", "an operator, which gives the servers and the login", nameArgument)
    .addOption(repeatable("--server <url>", "such as nats://host:4222 or tls://host"))
    .addOption(repeatable("--allow-server <glob>", "a host that a resource may name as its own server"))
    .option("--domain <name>", "a JetStream domain")
    .option("--api-prefix <subject>", "stands for $JS.API")
    .option("--inbox-prefix <subject>", "stands for _INBOX")
    .option("--user <name>", "the user to log in as");
  return withSecretOptions(withTlsOptions(command), SECRET_FLAGS);
}

async function check(slug: string, name: string): Promise<void> {
  const result = await dataOf(api().POST(`${ROUTE}/check`, { ...at(slug, name), body: undefined as never }));
  if (!result.ok) throw new Failure(result.error.code, result.error.detail, { members: result });
  show(result, ({ server, version, account, cluster, domain, tls, roundTripMs, use, limits }, style) => {
    const of = (key: keyof typeof use, format: (count: number) => string) =>
      `${format(use[key])} of ${limits[key] < 0 ? "unlimited" : format(limits[key])}`;
    const room = {
      streams: of("streams", formatCount),
      storage: of("storage", approximateSize),
      memory: of("memory", approximateSize),
    };
    return [
      `${style.green("✓")} Reached NATS ${version} at ${server} in ${roundTripMs} ms${tls ? ", over TLS" : ""}.`,
      ...facts({ account, cluster, domain, ...room }, style),
    ];
  });
}
