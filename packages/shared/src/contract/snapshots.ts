import { z } from "zod";
import { type Int, isInt } from "../values/index.ts";
import { documentNameSchema } from "./documents.ts";
import { copyTargetSchema, planRequestSchema } from "./plan.ts";
import { failureSchema, transferSchema } from "./run.ts";

/** The manifest that holds what a restore brought back. Any other definition of an address shadows it. */
export const RESTORED_MANIFEST = "restored";

export const snapshotCauseSchema = z.enum([
  "delete",
  "replace",
  "update",
  "migrate",
  "restore",
  "request",
  "purge",
  "reset",
  "delete-message",
  "backup",
  "upload",
]);
export type SnapshotCause = z.infer<typeof snapshotCauseSchema>;

export const snapshotSchema = z
  .object({
    id: z.string(),
    tenant: z.string(),
    tenantDeleted: z.literal(true).optional().describe("A later tenant of that slug has no claim to it."),
    address: z.string().describe("The stream or bucket that it holds."),
    stream: z.string().describe("The stream's name on the server."),
    connection: z.string().describe("The profile that it was taken through."),
    status: z.enum(["taking", "ready", "failed"]),
    cause: snapshotCauseSchema.describe("What came after it; else request, backup or upload."),
    sequence: z.string().optional().describe("Set where it holds one message alone. Restoring publishes that again."),
    messages: z.number(),
    bytes: z.number().describe("The stream's size on the server."),
    storedBytes: z.number().describe("The snapshot's own size."),
    consumers: z.int(),
    serverVersion: z.string(),
    runId: z.string().nullable(),
    author: z.string(),
    createdAt: z.iso.datetime(),
    asOf: z.iso.datetime().describe("When the stream last stood as it has it. An unchanged stream's backup moves on."),
    expiresAt: z.iso
      .datetime()
      .nullable()
      .describe("null for a backup within its keep, and while it may be a stream's only copy."),
    transfer: transferSchema.optional().describe("While it is being taken."),
    error: failureSchema.nullable().describe("Why it failed; for a ready one, the damage that was found in it."),
  })
  .meta({ id: "Snapshot" });
export type Snapshot = z.infer<typeof snapshotSchema>;

export const snapshotRequestSchema = z.strictObject({
  address: z.string().max(600).describe("A managed stream or bucket, such as stream/ORDERS or kv/carts."),
});

const count = z.unknown().refine((value) => isInt(value) && value >= 0, "Expected a whole number.") as z.ZodType<Int>;
const time = z.iso.datetime({ offset: true });
const origin = z.looseObject({ name: z.string() });

/** The file `backup.json`, as the `nats` command writes and reads it. */
export const backupFileSchema = z.looseObject({
  config: z.looseObject({
    name: z.string().max(255),
    subjects: z.array(z.string()).nullish(),
    retention: z.enum(["limits", "interest", "workqueue"]).optional(),
    storage: z.enum(["file", "memory"]).optional(),
    mirror: origin.nullish(),
    sources: z.array(origin).nullish(),
    metadata: z.record(z.string(), z.string()).nullish(),
  }),
  state: z.looseObject({
    messages: z.int().min(0),
    bytes: z.int().min(0),
    first_seq: count,
    last_seq: count,
    first_ts: time,
    last_ts: time,
  }),
});

export const restoreRequestSchema = planRequestSchema.pick({ ref: true, preview: true }).extend({
  connection: documentNameSchema
    .optional()
    .describe("Restore through this profile, in place of the definition's or the snapshot's own."),
  move: z.boolean().optional().describe("Delete the stream at its old place. Without it, that one is left alone."),
  copyTo: copyTargetSchema
    .optional()
    .describe("Make an unmanaged copy that takes no publishes, and touch nothing else."),
});
export type RestoreRequest = z.infer<typeof restoreRequestSchema>;
