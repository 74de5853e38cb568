import { dataOf } from "@headgate/client";
import { formatCount } from "@headgate/shared/values";
import type { Command } from "commander";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { OPERATOR_SECRET_FLAGS, type OperatorFlags, operatorFrom } from "../input/operator.ts";
import { located } from "../input/origins.ts";
import { done, show, warn } from "../output/print.ts";
import { facts, showTable } from "../output/table.ts";
import { showYaml } from "../output/yaml.ts";
import { adoptAccounts } from "../workflows/adoption.ts";
import {
  group,
  nameArgument,
  onePath,
  refOption,
  repeatable,
  subcommand,
  wavesOption,
  withApplyOptions,
  withSecretOptions,
  withTlsOptions,
} from "./options.ts";

const ROUTE = "/operators/{name}";
const WRITES = {
  put: "Create or replace an operator; given only secrets, it replaces only those",
  set: "Create an operator, or change only what is given",
};

const at = (name: string) => ({ params: { path: { name } } });

export function operatorCommands(program: Command): void {
  const operators = group(program, "operators", "Let Headgate make accounts on servers in operator mode", [
    "headgate operators put prod --server tls://nats.internal --system-creds-file sys.creds --signing-key-file headgate.nk",
    "headgate operators check prod",
    "headgate operators adopt prod 'customer-*'",
    "headgate operators put prod --signing-key-file new.nk && headgate fleet apply   # replace the signing key",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(operators, name, description).argument("<name>", "the operator", nameArgument);

  subcommand(operators, "list", "List the operators").action(async () =>
    showTable(await listed((query) => api().GET("/operators", { params: { query } })), "operators", {
      name: (operator) => operator.name,
      servers: (operator) => operator.servers.join(", "),
      tenants: (operator) => operator.tenants,
      "signing key": (operator) => operator.signingPublicKey,
    }),
  );

  verb("get", "Print an operator, without its secrets").action(async (name: string) =>
    showYaml(await dataOf(api().GET(ROUTE, at(name)))),
  );

  for (const [write, description] of Object.entries(WRITES)) {
    const command = verb(write, description)
      .option("-f, --file <path>", "the operator as YAML or JSON, or - for stdin", onePath)
      .addOption(repeatable("--server <url>", "such as nats://host:4222 or tls://host"))
      .option("--domain <name>", "a JetStream domain");
    withSecretOptions(withTlsOptions(command), OPERATOR_SECRET_FLAGS).action((name: string, flags: OperatorFlags) =>
      save(name, flags, write === "put"),
    );
  }

  verb("check", "Prove the system user, the signing key and the resolver").action(check);

  verb("delete", "Delete an operator that no profile names").action(async (name: string) => {
    await api().DELETE(ROUTE, at(name));
    done(`Deleted the operator ${name}. Nothing changed on its servers.`, { deleted: name });
  });

  verb("accounts", "List the accounts on an operator's servers").action(async (name: string) => {
    const { items } = await dataOf(api().GET(`${ROUTE}/accounts`, at(name)));
    showTable(items, "accounts", {
      name: (account) => account.name,
      key: (account) => account.key,
      jetstream: ({ jetstream }) => (jetstream ? "on" : "off"),
      tenant: (account) => account.tenant,
      note: ({ system, pending, managedElsewhere, slug }, style) => {
        if (system) return "the system account";
        if (pending) return style.yellow("its adoption is not applied yet");
        return slug && (managedElsewhere ? style.yellow("another Headgate manages it") : `can be adopted as ${slug}`);
      },
    });
  });

  withApplyOptions(verb("adopt", "Make a tenant of each account, show the plan that adopts them, ask, and apply it"))
    .argument("[accounts...]", "names, globs or public keys; left out, all that nobody manages")
    .addOption(repeatable("--blueprint <name>", "a blueprint for the new tenants to follow"))
    .addOption(wavesOption())
    .addOption(refOption())
    .action(adoptAccounts);
}

async function save(name: string, flags: OperatorFlags, whole: boolean): Promise<void> {
  const { operator, origin } = await operatorFrom(flags);
  const request = { ...at(name), body: operator };
  // Replacing a key must not drop the TLS settings or the domain.
  const replaces = whole && Object.keys(operator).some((key) => key !== "signingKey" && key !== "systemCreds");
  const saved = await located(dataOf(replaces ? api().PUT(ROUTE, request) : api().PATCH(ROUTE, request)), origin);
  const next =
    "signingKey" in operator && saved.tenants > 0
      ? "If the key is new, sign its accounts again with: headgate fleet apply"
      : `To prove it: headgate operators check ${name}`;
  done(`Saved the operator ${name}. ${next}`, saved);
}

async function check(name: string): Promise<void> {
  const result = await dataOf(api().POST(`${ROUTE}/check`, { ...at(name), body: undefined as never }));
  if (!result.ok) throw new Failure(result.error.code, result.error.detail, { members: result });
  show(result, ({ server, version, operator, cluster, servers, systemAccount, accounts }, style) => [
    `${style.green("✓")} Reached NATS ${version} at ${server}, which trusts the signing key.`,
    ...facts({ operator, cluster, servers, "system account": systemAccount, accounts: formatCount(accounts) }, style),
  ]);
  for (const warning of result.warnings) warn(warning);
}
