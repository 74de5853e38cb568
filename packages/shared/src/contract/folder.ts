import { z } from "zod";
import { SECRET_NAMES } from "./connection.ts";
import { jsonSchema } from "./documents.ts";
import { hazardSchema } from "./plan.ts";

const pathSchema = z.string().max(300).describe("Within the folder, such as tenants/acme/manifests/orders.yaml.");

export const folderPartSchema = z.strictObject({
  files: z.record(pathSchema, z.string()).default({}).describe("Each file's text, by its path."),
  secrets: z
    .record(pathSchema, z.partialRecord(z.enum(SECRET_NAMES), z.string().min(1)))
    .optional()
    .describe("By a connection's path: the values of its secrets. Planning needs none."),
});
export type FolderPart = z.infer<typeof folderPartSchema>;

export const folderRequestSchema = folderPartSchema.extend({
  parts: z.array(z.guid()).max(100).optional().describe("More files, from POST /folder/parts."),
  prune: z.boolean().optional().describe("Delete the stored documents that have no file, and offboard such tenants."),
});
export type FolderRequest = z.infer<typeof folderRequestSchema>;

const located = {
  path: pathSchema,
  document: z.string().describe("settings, tenant, or blueprint/, policy/, connection/ or manifest/ and a name."),
  tenant: z.string().optional(),
};

export const orphanSchema = z.object(located);
export type Orphan = z.infer<typeof orphanSchema>;

export const documentChangeSchema = z
  .object({
    ...located,
    action: z.enum(["create", "update", "delete"]),
    fields: z
      .array(z.object({ path: z.string(), before: jsonSchema, after: jsonSchema }))
      .describe("For an update: the first 20 values that change. None if only its text does."),
    hazards: z.array(hazardSchema).describe("They are acknowledged with its path as the address."),
    deferred: z
      .boolean()
      .optional()
      .describe("A connection that was not dialled. Such a plan is for reading, and cannot be applied."),
    needs: z.array(z.enum(SECRET_NAMES)).optional().describe("Secrets that were not given, and that applying needs."),
  })
  .meta({ id: "DocumentChange" });
export type DocumentChange = z.infer<typeof documentChangeSchema>;

/** Documents as the things that `unacknowledged` takes. */
export const byPath = (documents: readonly DocumentChange[] = []) =>
  documents.map(({ path, hazards }) => ({ address: path, hazards }));

export const folderFileSchema = z.object({ path: pathSchema, text: z.string() });

export const folderOriginSchema = z
  .object({ ...located, ref: z.string().nullable(), appliedAt: z.iso.datetime() })
  .meta({ id: "FolderOrigin" });
export type FolderOrigin = z.infer<typeof folderOriginSchema>;
