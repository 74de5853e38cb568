import { z } from "zod";
import { documentNameSchema, jsonSchema, manifestSchema } from "./documents.ts";
import { MAX_RESOURCES } from "./limits.ts";

export const IMPORT_FORMATS = ["live", "nack", "terraform", "nats-cli"] as const;
export type ImportFormat = (typeof IMPORT_FORMATS)[number];

export const importRequestSchema = z
  .strictObject({
    format: z.enum(IMPORT_FORMATS),
    content: jsonSchema
      .optional()
      .describe("The other tool's file, as text or as JSON data; a list of texts for several files. Not for live."),
    names: z.array(z.string().max(4096)).optional().describe("What errors and warnings call each text of content."),
    connection: documentNameSchema
      .optional()
      .describe("The profile that the resources use, and that live reads. Default: the tenant's."),
    only: z
      .array(z.string().max(600))
      .max(MAX_RESOURCES)
      .refine((picks) => picks.filter((pick) => /[*?]/.test(pick)).length <= 100, "Give at most 100 globs.")
      .optional()
      .describe("Addresses or globs; the rest is left out."),
    from: z
      .string()
      .optional()
      .describe("Where a file covers several accounts, the one to take: a provider alias, a module, a NACK account."),
    stream: z.string().optional().describe("For nats-cli: the stream of consumer configs, which do not name it."),
    controller: z
      .enum(["legacy", "control-loop"])
      .optional()
      .describe("For nack: the controller that ran. Default: what the file shows, else legacy."),
  })
  .meta({ id: "ImportRequest" });
export type ImportRequest = z.infer<typeof importRequestSchema>;

export const importWarningSchema = z.object({
  code: z
    .enum(["skipped", "dropped", "assumed", "notice"])
    .describe("A resource was left out; a setting was; the source is ambiguous; something to know."),
  address: z.string().optional(),
  detail: z.string(),
});
export type ImportWarning = z.infer<typeof importWarningSchema>;

export const importResultSchema = z
  .object({
    manifest: manifestSchema,
    yaml: z.string().describe("The manifest as text."),
    warnings: z.array(importWarningSchema),
  })
  .meta({ id: "ImportResult" });
export type ImportResult = z.infer<typeof importResultSchema>;
