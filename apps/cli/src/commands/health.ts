import { setTimeout as sleep } from "node:timers/promises";
import { dataOf } from "@headgate/client";
import { HEALTH_CODES, type HealthCode, type Severity } from "@headgate/shared/contract";
import { parseAddress } from "@headgate/shared/kinds";
import { formatCount, quote } from "@headgate/shared/values";
import { Argument, type Command, Option } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { done, show, warn } from "../output/print.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { findingsView, trendView } from "../views/health.ts";
import { group, optionalTenant, subcommand, tenantOption } from "./options.ts";

const SILENCES = "/tenants/{slug}/health/silences";
/** How long a list waits for tenants that are being checked. */
const PATIENCE_MS = 20_000;

export function healthCommands(program: Command): void {
  const health = group(program, "health", "See what is wrong with how tenants run", [
    "headgate health list --tenant acme",
    "headgate health silence consumer/ORDERS.billing consumer-lag --until 2h --tenant acme",
    "headgate health trend stream/ORDERS --range month --tenant acme",
  ]);
  withListOptions(health.command("list", { isDefault: true })).addOption(optionalTenant());

  const ofFinding = (name: string, description: string) =>
    subcommand(health, name, description)
      .argument("<address>", "the finding's address, such as stream/ORDERS")
      .addArgument(new Argument("<code>", "the finding's code").choices(HEALTH_CODES))
      .addOption(tenantOption());

  ofFinding("silence", "Keep a finding out of lists, metrics and webhooks for a while")
    .requiredOption("--until <time>", "a duration such as 2h, or an RFC 3339 time")
    .option("--reason <text>", "why, for the others")
    .action(async (address: string, code: HealthCode, { tenant: slug, until, reason }) => {
      const body = { address, code, until, reason };
      const silence = await dataOf(api().POST(SILENCES, { params: { path: { slug } }, body }));
      done(`Silenced ${code} for ${address} until ${shortTime(silence.until)}.`, silence);
    });

  ofFinding("unsilence", "End a silence now").action(async (address: string, code: HealthCode, { tenant: slug }) => {
    await api().DELETE(SILENCES, { params: { path: { slug }, query: { address, code } } });
    done(`Ended the silence of ${code} for ${address}.`, { address, code });
  });

  subcommand(health, "silences", "List a tenant's silences")
    .addOption(tenantOption())
    .action(async ({ tenant: slug }) =>
      showTable((await dataOf(api().GET(SILENCES, { params: { path: { slug } } }))).items, "silences", {
        address: (silence) => silence.address,
        code: (silence) => silence.code,
        until: (silence) => shortTime(silence.until),
        by: (silence) => silence.author,
        reason: (silence) => silence.reason,
      }),
    );

  subcommand(health, "trend", "Show a stream's growth or a consumer's backlog over time, and when a limit is reached")
    .argument("<address>", "a stream, bucket or consumer")
    .addOption(tenantOption())
    .addOption(new Option("--range <range>", "how far back").choices(["hour", "day", "month"]).default("day"))
    .action(async (address: string, { tenant: slug, range }) => {
      const kind = parseAddress(address)?.kind;
      if (kind !== "stream" && kind !== "consumer" && kind !== "kv" && kind !== "object-store")
        throw usage(`${quote(address)} is no stream, bucket or consumer. Write it like stream/ORDERS.`);
      const params = { path: { slug, kind, name: address.slice(kind.length + 1) }, query: { range } };
      show(await dataOf(api().GET("/tenants/{slug}/resources/{kind}/{name}/samples", { params })), trendView);
    });
}

export function fleetHealthCommand(fleet: Command): void {
  withListOptions(fleet.command("health"));
}

function withListOptions(command: Command): Command {
  return command
    .description("List the health findings, worst first, each with the command that mends it")
    .addOption(new Option("--code <code>", "only this finding").choices(HEALTH_CODES))
    .addOption(new Option("--severity <severity>", "only these").choices(["critical", "warning"]))
    .option("--silenced", "list silenced findings too")
    .option("--detailed-exitcode", "exit with 2 if there are findings, or tenants that have yet to be checked")
    .action(listFindings);
}

interface ListFlags {
  tenant?: string;
  code?: HealthCode;
  severity?: Severity;
  silenced?: boolean;
  detailedExitcode?: boolean;
}

async function listFindings({ tenant: slug, code, severity, silenced, detailedExitcode }: ListFlags): Promise<void> {
  const read = (page: { limit: number; cursor?: string }) => {
    const query = { ...page, code, severity, silenced: silenced ? ("true" as const) : undefined };
    return slug
      ? api().GET("/tenants/{slug}/health", { params: { path: { slug }, query } })
      : api().GET("/fleet/health", { params: { query } });
  };
  const giveUpAt = Date.now() + PATIENCE_MS;
  let { unchecked } = await dataOf(read({ limit: 1 }));
  while (unchecked > 0 && Date.now() < giveUpAt) {
    await sleep(300);
    ({ unchecked } = await dataOf(read({ limit: 1 })));
  }
  const items = await listed(read);
  const none = unchecked > 0 ? "No findings so far." : "No findings.";
  show({ items, unchecked }, (safe, style) => (items.length > 0 ? findingsView(safe.items, style) : none));
  if (unchecked > 0) warn(`Still checking ${formatCount(unchecked, "tenant")}, which may have other findings.`);
  const own = slug || code || severity ? undefined : await dataOf(api().GET("/installation/backups"));
  const isUnsaved = own?.status === "failed" || own?.status === "late";
  if (isUnsaved)
    warn(`The backup of Headgate's own database ${own.status === "late" ? "is late" : "failed"}. ${own.detail}`);
  if (detailedExitcode && (items.length + unchecked > 0 || isUnsaved)) process.exitCode = 2;
}
