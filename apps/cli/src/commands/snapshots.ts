import { dataOf } from "@headgate/client";
import type { Plan, RestoreRequest, Snapshot } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import type { Command } from "commander";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { follow } from "../http/follow.ts";
import { listed } from "../http/lists.ts";
import { confirm } from "../output/confirm.ts";
import { done } from "../output/print.ts";
import { statusText } from "../output/style.ts";
import { showTable } from "../output/table.ts";
import { shellWord, shortTime } from "../output/text.ts";
import { showYaml } from "../output/yaml.ts";
import { transferProgress } from "../views/run.ts";
import { reviewAndApply } from "../workflows/apply.ts";
import type { ApplyFlags } from "../workflows/consent.ts";
import { reportPlan } from "../workflows/review.ts";
import {
  group,
  limitOption,
  nameArgument,
  refOption,
  subcommand,
  tenantOption,
  withApplyOptions,
  yesOption,
} from "./options.ts";

const contents = ({ address, messages }: Snapshot) => `${address}, with ${formatCount(messages, "message")}`;

export function snapshotCommands(program: Command): void {
  const snapshots = group(program, "snapshots", "Take snapshots, and undo a loss with one", [
    "headgate snapshots take stream/ORDERS --tenant acme",
    "headgate snapshots list --tenant acme",
    "headgate snapshots restore 0b6f2c1e-5d0a-4c57-9d43-7a1f3e8b2c90",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(snapshots, name, description).argument("<id>", "the snapshot", nameArgument);

  subcommand(snapshots, "list", "List a tenant's snapshots, newest first")
    .addOption(tenantOption())
    .option("--address <address>", "only this stream's or bucket's")
    .addOption(limitOption())
    .action(async ({ tenant: slug, address, limit }) => {
      const items = await listed(
        (page) => api().GET("/tenants/{slug}/snapshots", { params: { path: { slug }, query: { ...page, address } } }),
        limit,
      );
      showSnapshots(items);
    });

  subcommand(snapshots, "left-behind", "List the snapshots of deleted tenants, newest first")
    .addOption(limitOption())
    .action(async ({ limit }) => {
      showSnapshots(await listed((query) => api().GET("/deleted-tenants/snapshots", { params: { query } }), limit));
    });

  verb("assign", "Give a deleted tenant's snapshot to a tenant, which can then restore it")
    .addOption(tenantOption())
    .action(async (id: string, { tenant }) => {
      const snapshot = await dataOf(
        api().POST("/snapshots/{id}/assign", { params: { path: { id } }, body: { tenant } }),
      );
      done(`It belongs to ${tenant} now. To bring it back: headgate snapshots restore ${id}`, snapshot);
    });

  subcommand(snapshots, "take", "Take a snapshot, without interrupting publishers")
    .argument("<address>", "a managed stream or bucket, such as stream/ORDERS")
    .addOption(tenantOption())
    .action(async (address: string, { tenant }) => {
      const snapshot = await take(tenant, address);
      done(`Saved ${contents(snapshot)}. To bring it back: headgate snapshots restore ${snapshot.id}`, snapshot);
    });

  verb("show", "Print a snapshot's details").action(async (id: string) => showYaml(await read(id)));

  withApplyOptions(verb("restore", "Plan its restore, show the diff, ask, and apply"))
    .option("--connection <profile>", "restore it through this profile, and manage it there from now on")
    .option("--move", "delete the stream at its old place; without this, that one is left alone")
    .option("--plan", "only make the plan")
    .addOption(refOption())
    .action((id: string, flags) => restore(id, { connection: flags.connection, move: flags.move }, flags));

  withApplyOptions(verb("copy", "Make an unmanaged copy that takes no publishes: a drill, or data for staging"))
    .option("--to-tenant <slug>", "the tenant that gets it; by default the snapshot's own")
    .option("--connection <profile>", "that tenant's profile; by default its default one")
    .option("--name <stream>", "another name for it, from NATS 2.15")
    .option("--plan", "only make the plan")
    .addOption(refOption())
    .action((id: string, flags) =>
      restore(id, { copyTo: { tenant: flags.toTenant, connection: flags.connection, name: flags.name } }, flags),
    );

  verb("download", "Write it into a folder that nats stream restore reads")
    .argument("<folder>", "made if it is not there")
    .action(async (id: string, folder: string) => {
      const snapshot = await read(id);
      await (await import("../workflows/nats-backup.ts")).download(id, folder);
      done(`Wrote ${contents(snapshot)}, not encrypted. To use it: nats stream restore ${shellWord(folder)}`, snapshot);
    });

  subcommand(snapshots, "upload", "Make a snapshot of what nats stream backup wrote")
    .argument("<folder>", "with backup.json and the archive")
    .addOption(tenantOption())
    .action(async (folder: string, { tenant }) => {
      const snapshot = await (await import("../workflows/nats-backup.ts")).upload(tenant, folder);
      done(`Saved ${contents(snapshot)}. To restore it: headgate snapshots restore ${snapshot.id}`, snapshot);
    });

  verb("delete", "Delete a snapshot")
    .addOption(yesOption())
    .action(async (id: string, { yes }) => {
      if (!yes) await confirm(`Delete the snapshot of ${contents(await read(id))}?`);
      await api().DELETE("/snapshots/{id}", { params: { path: { id } } });
      done("Deleted the snapshot.", { deleted: id });
    });
}

function showSnapshots(items: Snapshot[]): void {
  showTable(items, "snapshots", {
    id: (snapshot) => snapshot.id,
    ...(items[0]?.tenantDeleted && { tenant: (snapshot: Snapshot) => snapshot.tenant }),
    address: (snapshot) => snapshot.address,
    status: (snapshot, style) => statusText(snapshot.error ? "damaged" : snapshot.status, style),
    messages: (snapshot) => formatCount(snapshot.messages),
    size: (snapshot) => approximateSize(snapshot.bytes),
    cause: (snapshot) => snapshot.cause,
    taken: (snapshot) => shortTime(snapshot.createdAt),
    expires: (snapshot) => shortTime(snapshot.expiresAt, "kept"),
  });
}

async function restore(id: string, request: RestoreRequest, flags: ApplyFlags & { plan?: boolean; ref?: string }) {
  const body = { ...request, ref: flags.ref };
  const plan = (await dataOf(api().POST("/snapshots/{id}/restore", { params: { path: { id } }, body }))) as Plan;
  if (!flags.plan) return reviewAndApply(plan, flags);
  reportPlan(plan, {});
}

function read(id: string, wait = 0, signal?: AbortSignal): Promise<Snapshot> {
  return dataOf(api().GET("/snapshots/{id}", { params: { path: { id }, query: { wait } }, signal }));
}

async function take(slug: string, address: string): Promise<Snapshot> {
  // Sent once, since each request takes another snapshot.
  const params = { path: { slug }, query: { wait: 0 } };
  const started = await dataOf(api().POST("/tenants/{slug}/snapshots", { params, body: { address } }));
  const poll = (wait: number, signal: AbortSignal) => read(started.id, wait, signal);
  const snapshot = await follow<Snapshot>({
    first: poll,
    next: () => poll,
    hasEnded: ({ status }) => status !== "taking",
    progress: ({ transfer }) =>
      transfer ? transferProgress(transfer, address) : { done: 0, total: 0, label: "queued" },
    resume: () => [`headgate snapshots show ${started.id}`],
  });
  if (snapshot.error) throw new Failure(snapshot.error.code, snapshot.error.detail, { members: { snapshot } });
  return snapshot;
}
