import { z } from "zod";

/** Worst first. */
export const BACKUP_STATUSES = ["failed", "late", "impossible", "waiting", "ok", "off"] as const;
export type BackupStatus = (typeof BACKUP_STATUSES)[number];

const standingShape = {
  status: z
    .enum(BACKUP_STATUSES)
    .describe(
      "failed: its last attempt did. late: none for twice its every. impossible: it cannot have one. waiting: for its first.",
    ),
  detail: z.string().nullable().describe("What is wrong, if anything is."),
  asOf: z.iso.datetime().nullable().describe("How old the data in its newest backup is."),
  every: z.string().nullable(),
  keep: z.int().nullable(),
  due: z.boolean().describe("One is being taken, or waits for its turn."),
};

export const streamBackupsSchema = z
  .object({
    address: z.string(),
    ...standingShape,
    snapshotId: z.string().nullable().describe("Its newest backup."),
    nextAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "StreamBackups" });
export type StreamBackups = z.infer<typeof streamBackupsSchema>;

export const tenantBackupsSchema = z
  .object({
    tenant: z.string(),
    name: z.string(),
    status: z.enum(BACKUP_STATUSES).describe("The worst among the streams whose backups are on."),
    streams: z.int().describe("The streams and buckets that it manages."),
    scheduled: z.int().describe("Those whose backups are on."),
    backedUp: z.int().describe("Those that have one."),
    due: z.int(),
    asOf: z.iso.datetime().nullable().describe("The oldest of its streams' newest backups."),
    problems: z.array(streamBackupsSchema).describe("The first 20 that are failed, late or impossible."),
  })
  .meta({ id: "TenantBackups" });
export type TenantBackups = z.infer<typeof tenantBackupsSchema>;

export const ownBackupsSchema = z.object(standingShape).meta({ id: "OwnBackups" });
export type OwnBackups = z.infer<typeof ownBackupsSchema>;

export const backupsAskedSchema = z.object({ due: z.int().describe("How many streams and buckets are due now.") });
