import { setTimeout as sleep } from "node:timers/promises";
import { dataOf } from "@headgate/client";
import type { OwnBackups, StreamBackups, TenantBackups } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import type { Command } from "commander";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { show } from "../output/print.ts";
import { ProgressBar } from "../output/progress.ts";
import { type Style, statusText } from "../output/style.ts";
import { table } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { optionalTenant, subcommand } from "./options.ts";

const LONGEST_POLL_MS = 3000;

/** How one tenant's backups stand, or the fleet's. */
interface Standing {
  /** The streams or tenants that have one due. */
  due: string[];
  hasFailed: boolean;
  print(): void;
}

export function backupCommands(program: Command): void {
  // The singular is the command that writes Headgate's own database to a file.
  const backups = subcommand(program, "backups", "See how old the scheduled backups are, and take them now", [
    "headgate backups list",
    "headgate backups take --tenant acme",
  ]);

  subcommand(backups, "list", "List each tenant's backups, or with --tenant each stream's")
    .addOption(optionalTenant())
    .action(async ({ tenant }) => (await read(tenant)).print());

  subcommand(backups, "take", "Take the scheduled backups now, and wait for them")
    .addOption(optionalTenant())
    .action(async ({ tenant: slug }) => {
      const { due } = await dataOf(
        slug ? api().POST("/tenants/{slug}/backups", { params: { path: { slug } } }) : api().POST("/fleet/backups"),
      );
      if (due === 0)
        throw new Failure("no-backups", "No stream or bucket has backups. Set defaultBackup, or backup on one.");
      const bar = new ProgressBar();
      let standing = await read(slug);
      const total = standing.due.length;
      for (let left = standing.due, pause = 100; left.length > 0; pause = Math.min(LONGEST_POLL_MS, pause * 1.3)) {
        bar.update({ done: total - left.length, total, label: `${formatCount(left.length)} to go` });
        await sleep(pause);
        standing = await read(slug);
        // With a short period, the first fall due again before the last is done.
        const stillDue = new Set(standing.due);
        left = left.filter((name) => stillDue.has(name));
      }
      bar.clear();
      standing.print();
      if (standing.hasFailed) throw new Failure("backup-failed", "Not every backup could be taken.");
    });
}

const read = (slug: string | undefined) => (slug ? readTenant(slug) : readFleet());
const hasFailed = ({ status }: { status: string }) => status === "failed";

async function readTenant(slug: string): Promise<Standing> {
  const { items } = await dataOf(api().GET("/tenants/{slug}/backups", { params: { path: { slug } } }));
  const print = () =>
    show({ items }, (safe, style) => (items.length > 0 ? streamLines(safe.items, style) : "No streams or buckets."));
  return { due: items.flatMap(({ due, address }) => (due ? address : [])), hasFailed: items.some(hasFailed), print };
}

async function readFleet(): Promise<Standing> {
  const items = await listed((query) => api().GET("/fleet/backups", { params: { query } }));
  const own = await dataOf(api().GET("/installation/backups"));
  return {
    due: [...items.flatMap(({ due, tenant }) => (due > 0 ? tenant : [])), ...(own.due ? ["its own database"] : [])],
    hasFailed: [own, ...items].some(hasFailed),
    print: () => show({ items, own }, (safe, style) => [...tenantLines(safe.items, style), ownLine(safe.own, style)]),
  };
}

function streamLines(items: StreamBackups[], style: Style): string[] {
  const columns = {
    address: (item: StreamBackups) => item.address,
    status: (item: StreamBackups) => statusText(item.status, style),
    "as of": (item: StreamBackups) => shortTime(item.asOf),
    every: (item: StreamBackups) => item.every,
    keep: (item: StreamBackups) => item.keep,
    snapshot: (item: StreamBackups) => item.snapshotId,
    note: (item: StreamBackups) => item.detail,
  };
  return table(items, columns, style);
}

function tenantLines(items: TenantBackups[], style: Style): string[] {
  const columns = {
    tenant: (item: TenantBackups) => item.tenant,
    status: (item: TenantBackups) => statusText(item.status, style),
    "as of": (item: TenantBackups) => shortTime(item.asOf),
    "backed up": (item: TenantBackups) => `${item.backedUp} of ${item.streams}`,
  };
  const problems = items.flatMap(({ tenant, problems }) =>
    problems.map(({ address, status, detail }) => `${tenant} ${address}: ${statusText(status, style)}. ${detail}`),
  );
  return [...(items.length > 0 ? table(items, columns, style) : ["No tenants."]), "", ...problems];
}

function ownLine({ status, asOf, detail }: OwnBackups, style: Style): string {
  return `Headgate's own database: ${statusText(status, style)}${asOf ? `, as of ${shortTime(asOf)}` : ""}. ${detail ?? ""}`.trim();
}
