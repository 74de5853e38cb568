import { z } from "zod";
import type { Json } from "../values/index.ts";
import { DOCUMENT_NAME } from "./limits.ts";

export const jsonSchema = z.unknown() as z.ZodType<Json>;
export const jsonObjectSchema = z.record(z.string(), jsonSchema);

export const slugSchema = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,62}$/,
    'A slug has 1 to 63 lower-case letters, digits, "-" or "_", and starts with a letter or digit.',
  );

/** Of a manifest, blueprint or connection profile. */
export const documentNameSchema = z
  .string()
  .regex(DOCUMENT_NAME, 'A name has 1 to 100 letters, digits, ".", "-" or "_", and starts with a letter or digit.');

export const variablesSchema = jsonObjectSchema.describe("Values for expressions, read as vars.NAME.");

export const labelsSchema = z
  .record(
    z.string(),
    z.union([z.string(), z.boolean(), z.number()], { error: "A label is text, or false to remove an inherited one." }),
  )
  .describe("Labels by key. false removes an inherited one.");

const protectSchema = z.union([z.boolean(), z.string()], { error: "Expected true, false or an expression." });
const alertsSchema = z
  .union([z.boolean(), z.string(), jsonObjectSchema], { error: "Expected false, or a map such as {lag: 500}." })
  .describe("When health findings are raised: fill, lag, or a finding's code. false turns one off, or all.");
const backupSchema = z
  .union([z.boolean(), z.string(), jsonObjectSchema], {
    error: "Expected false, or a map such as {every: 24h, keep: 7}.",
  })
  .describe("Scheduled backups of streams and buckets: every and keep, or false for none.");
const requireApprovalSchema = z.enum(["all", "hazards"]).describe("Which plans a second person must approve.");

export const placeSchema = z.strictObject({
  profile: z.string(),
  servers: z.array(z.string()).optional().describe("Dialled in place of the profile's own servers."),
});
/** Where a resource lives: a profile's login, and perhaps other servers. */
export type Place = z.infer<typeof placeSchema>;

export const settingsSchema = z.strictObject({
  defaultLabels: labelsSchema.default({}),
  variables: variablesSchema.default({}),
  defaultProtect: protectSchema.optional(),
  defaultAlerts: alertsSchema.optional(),
  defaultBackup: backupSchema.optional(),
  requireApproval: requireApprovalSchema.optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const overrideSchema = z.strictObject({
  protect: z
    .union([z.boolean(), z.literal("once")], { error: 'Expected true, false or "once".' })
    .optional()
    .describe("once is false for the next run that changes the resource, which then removes it."),
  protectAfter: z
    .literal(true)
    .optional()
    .describe("Written when once takes the place of true: after that run, protect is true again."),
  labels: labelsSchema.optional(),
  config: jsonObjectSchema.optional(),
  connection: z.union([z.string(), placeSchema.partial()]).optional(),
  ignore: z.array(z.string()).optional(),
  alerts: alertsSchema.optional(),
  backup: backupSchema.optional(),
  restored: z
    .strictObject({
      config: jsonObjectSchema.default({}).describe("The snapshot's values, by the stream's or consumer's fields."),
      while: z.record(z.string(), z.string()).describe("What the definition said of each field at the time, as JSON."),
    })
    .optional()
    .describe("Written by a restore. Each field lapses when the definition next changes it."),
});
export type Override = z.infer<typeof overrideSchema>;

const tagsSchema = z
  .record(
    z
      .string()
      .regex(
        DOCUMENT_NAME,
        'A tag\'s key has 1 to 100 letters, digits, ".", "-" or "_", and starts with a letter or digit.',
      ),
    z.string({ error: "A tag is text. Put it in quotes." }).max(200, "A tag has at most 200 characters."),
  )
  .describe(
    "What policies know of the tenant. Only an admin for all tenants changes them, and a PUT that leaves them out keeps them.",
  );

/** A tenant as it is stored; its slug is in its address. */
export const tenantSchema = z.strictObject({
  name: z.string().max(200).optional(),
  tags: tagsSchema.optional(),
  variables: variablesSchema.default({}),
  defaultLabels: labelsSchema.default({}),
  defaultProtect: protectSchema.optional(),
  defaultAlerts: alertsSchema.optional(),
  defaultBackup: backupSchema.optional(),
  defaultConnection: documentNameSchema.default("default"),
  migrateFrom: documentNameSchema
    .optional()
    .describe("Streams and buckets that leave this connection are migrated, whatever their onReplace. A move sets it."),
  blueprints: z.array(documentNameSchema).default([]),
  overrides: z.record(z.string(), overrideSchema).default({}).describe("By address."),
  requireApproval: requireApprovalSchema.optional(),
  autoRepair: z.boolean().optional().describe("Put drifted fields back when the scheduled check finds them."),
});
export type Tenant = z.infer<typeof tenantSchema>;

/** The outline of a manifest or blueprint. `checkManifest` checks all of it against the field tables. */
export const manifestSchema = z.object({
  $schema: z.string().optional(),
  description: z.string().optional(),
  variables: variablesSchema.optional(),
  defaultLabels: labelsSchema.optional(),
  resources: z.array(jsonObjectSchema).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;
