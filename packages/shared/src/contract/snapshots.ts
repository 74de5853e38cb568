import { z } from "zod";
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
    cause: snapshotCauseSchema.describe("What came after it, or request for one that was asked for."),
    sequence: z.string().optional().describe("Set where it holds one message alone. Restoring publishes that again."),
    messages: z.number(),
    bytes: z.number().describe("The stream's size on the server."),
    storedBytes: z.number().describe("The snapshot's own size."),
    consumers: z.int(),
    serverVersion: z.string(),
    runId: z.string().nullable(),
    author: z.string(),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable().describe("null while it may be a stream's only copy, and so is kept."),
    transfer: transferSchema.optional().describe("While it is being taken."),
    error: failureSchema.nullable(),
  })
  .meta({ id: "Snapshot" });
export type Snapshot = z.infer<typeof snapshotSchema>;

export const snapshotRequestSchema = z.strictObject({
  address: z.string().max(600).describe("A managed stream or bucket, such as stream/ORDERS or kv/carts."),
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
