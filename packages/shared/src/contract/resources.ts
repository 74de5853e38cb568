import { z } from "zod";
import { KINDS } from "../kinds/index.ts";
import { sequenceTextSchema } from "./actions.ts";
import { jsonObjectSchema, jsonSchema, placeSchema } from "./documents.ts";
import { findingSchema } from "./health.ts";
import {
  actionSchema,
  effectiveLabelsSchema,
  fieldChangeSchema,
  labelOriginSchema,
  protectedBySchema,
} from "./plan.ts";
import { failureSchema, runHeadSchema, runStepSchema } from "./run.ts";

export const RESOURCE_STATES = ["in-sync", "pending", "drifted", "unmanaged", "unknown"] as const;

const ownLabelsSchema = z.record(z.string(), z.union([z.string(), z.literal(false)]));

export const labelLayersSchema = z
  .array(z.object({ origin: labelOriginSchema, labels: ownLabelsSchema }))
  .describe("The layers of the merge, weakest first.");
export type LabelLayers = z.infer<typeof labelLayersSchema>;

const liveFiguresSchema = z.object({
  created: z.string(),
  messages: z.number().optional(),
  bytes: z.number().optional(),
  consumers: z.number().optional(),
  maxMessages: z.number().optional().describe("The live limit, if there is one below 2^53."),
  maxBytes: z.number().optional(),
  backlog: z.number().optional().describe("What a consumer has yet to finish: pending and ackPending together."),
  pending: z.number().optional().describe("Messages not yet delivered."),
  ackPending: z.number().optional(),
  redelivered: z.number().optional(),
  revision: z.string().optional().describe("An entry's, which was written at `created`."),
});
export type LiveFigures = z.infer<typeof liveFiguresSchema>;

const stalledCopySchema = z.object({ origin: z.string().describe("Its name on its own server."), detail: z.string() });
export type StalledCopy = z.infer<typeof stalledCopySchema>;

export const resourceSchema = z
  .object({
    address: z.string(),
    kind: z.enum(KINDS),
    serverName: z.string(),
    parent: z.string().optional().describe("The bucket of a backing stream; the stream of a consumer or source."),
    document: z.string().nullable(),
    connection: placeSchema,
    state: z.enum(RESOURCE_STATES),
    action: actionSchema.nullable().describe("What a plan would do to it now."),
    mishap: z
      .enum(["deleted", "remade", "taken"])
      .optional()
      .describe(
        "Outside Headgate it was deleted, or deleted and made again; or its name was taken before it was ever applied. live is then of the object that is there.",
      ),
    failure: failureSchema
      .extend({ runId: z.string() })
      .optional()
      .describe("Why the last step for it failed, while a change is still waiting."),
    labels: ownLabelsSchema.describe("The definition's own."),
    effectiveLabels: effectiveLabelsSchema,
    protected: z.boolean(),
    protectedBy: protectedBySchema.nullable(),
    protectRule: z
      .union([z.boolean(), z.string()])
      .nullable()
      .describe("The deciding rule as written, perhaps an expression."),
    copies: z
      .array(z.object({ as: z.enum(["mirror", "source"]), from: z.string(), external: z.boolean() }))
      .describe("Its origins, by address."),
    stalled: z
      .array(stalledCopySchema)
      .optional()
      .describe("External origins that report an error or are out of touch. Left out if there are none."),
    live: liveFiguresSchema.nullable(),
  })
  .meta({ id: "Resource" });
export type Resource = z.infer<typeof resourceSchema>;

const dependentSchema = z.object({
  address: z.string(),
  as: z.enum(["consumer", "mirror", "source"]),
  of: z.string().describe("What it reads: this resource, or another of the dependents."),
  state: z.enum(RESOURCE_STATES),
  backlog: z.number().nullable().describe("A consumer's backlog, or a copy's lag. null if the server gave none."),
});
export type Dependent = z.infer<typeof dependentSchema>;

export const resourceDetailSchema = resourceSchema
  .extend({
    dependents: z
      .array(dependentSchema)
      .describe("Its consumers and its copies in the same account, each copy followed by its own dependents."),
    definedAt: z
      .object({ document: z.string(), pointer: z.string(), line: z.int().optional(), key: z.string().optional() })
      .nullable(),
    values: z.array(
      z.object({
        path: z.string(),
        desired: jsonSchema,
        live: jsonSchema,
        defined: jsonSchema
          .optional()
          .describe("What the definition says, where a restore holds the field at another value."),
        drift: z.boolean(),
        hidden: z
          .boolean()
          .optional()
          .describe("It is an application's value, and null unless the caller may look at messages."),
        origin: z
          .enum(["definition", "override", "bucket", "default", "derived", "last-apply", "ignored", "live"])
          .describe("Where the desired value comes from."),
      }),
    ),
    labelLayers: labelLayersSchema,
    liveConfig: jsonObjectSchema.nullable().describe("As the server gave it."),
  })
  .meta({ id: "ResourceDetail" });
export type ResourceDetail = z.infer<typeof resourceDetailSchema>;

export const historyEntrySchema = z.object({
  run: runHeadSchema,
  step: runStepSchema,
  fields: z.array(fieldChangeSchema),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const storedMessageSchema = z.object({
  sequence: z.string().describe("Digits, since it may pass 2^53."),
  subject: z.string(),
  key: z.string().optional().describe("In a bucket: the key, or the object's name."),
  time: z.string(),
  size: z.int(),
  headers: z.string().describe("The header block as text."),
  body: z.string().describe("As UTF-8 text. In a page, it is cut after 4 KiB."),
  data: z.string().describe("The same bytes, in base64."),
  truncated: z.boolean(),
});
export type StoredMessage = z.infer<typeof storedMessageSchema>;

export const messageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  cursor: z.string().max(8000).optional().describe("The nextCursor of the page before, with the same query."),
  seq: sequenceTextSchema.optional().describe("Begin at this sequence."),
  time: z.string().max(100).optional().describe("Begin at this time, in RFC 3339."),
  subject: z.string().max(4000).optional().describe("Only this subject, which may have wildcards."),
  order: z
    .enum(["newest", "oldest"])
    .optional()
    .describe("Which come first. Left out: oldest with seq or time, else newest."),
  q: z
    .string()
    .max(1000)
    .optional()
    .describe(
      "Only messages whose subject, headers or body contain this, in any case. Among a bucket's keys: only such names.",
    ),
});

export const stuckMessageSchema = z.object({
  stream: z.string().describe("The address of the stream that holds it."),
  state: z
    .enum(["none", "delivered", "redelivered", "given-up"])
    .describe("given-up: it has used up max_deliver. NATS may then no longer tell which message that was."),
  message: storedMessageSchema.nullable(),
});
export type StuckMessage = z.infer<typeof stuckMessageSchema>;

export const tenantStatusSchema = z
  .object({
    tenant: z.string(),
    name: z.string(),
    reachability: z.enum(["reachable", "unreachable", "pending", "unknown"]),
    detail: z.string().nullable().describe("Why it cannot be reached."),
    resources: z.int(),
    pending: z.int().describe("Changes that a plan would make."),
    drifted: z.int(),
    blockers: z.int(),
    findings: z.int().describe("Its health findings that are not silenced."),
    worstFinding: findingSchema.nullable(),
    checkedAt: z.iso.datetime().nullable(),
    outdated: z.boolean().describe("Something changed since the check, and a new one is due."),
    lastRun: runHeadSchema.nullable(),
    follows: z
      .array(z.object({ document: z.string(), revision: z.string(), rolloutId: z.string().nullable() }))
      .describe("The drafts that it follows. Of any other shared document it follows the saved version."),
  })
  .meta({ id: "TenantStatus" });
export type TenantStatus = z.infer<typeof tenantStatusSchema>;
