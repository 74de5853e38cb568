import { z } from "zod";
import type { Json } from "../values/index.ts";
import { ACTION_TYPES, actionsSchema } from "./actions.ts";
import { documentNameSchema, jsonObjectSchema, jsonSchema } from "./documents.ts";

export const ACTIONS = ["create", "update", "replace", "delete", "import", "move", "forget", "restore"] as const;
export const HAZARD_CODES = [
  "data-loss",
  "missing",
  "unprotect",
  "takeover",
  "irreversible",
  "interruption",
  "disconnect",
  "overwrite",
  "replay",
  "skip",
] as const;
export const BLOCKER_CODES = [
  "protected",
  "exists",
  "unreachable",
  "unauthorized",
  "unsupported",
  "limit",
  "conflict",
  "invalid",
  "policy",
] as const;
/** Weakest first. */
export const LABEL_ORIGINS = ["settings", "blueprint", "manifest", "tenant", "resource", "override"] as const;

export const actionSchema = z.enum([...ACTIONS, ...ACTION_TYPES]);
export type Action = z.infer<typeof actionSchema>;

export const labelOriginSchema = z.enum(LABEL_ORIGINS);

export const effectiveLabelsSchema = z.record(z.string(), z.object({ value: z.string(), origin: labelOriginSchema }));
export type EffectiveLabels = z.infer<typeof effectiveLabelsSchema>;

/** The rule that decided a resource's protection. */
export const protectedBySchema = z.enum(["override", "definition", "tenant", "settings"]);
export type ProtectedBy = z.infer<typeof protectedBySchema>;

export const fieldChangeSchema = z.object({
  path: z.string().describe("A config field, labels.KEY, or a key of the definition such as protect."),
  before: jsonSchema.describe("In nanoseconds and bytes, exact to 64 bits; null if unset."),
  after: jsonSchema,
  forcesReplace: z.boolean(),
  drift: z.boolean().describe("The live value is not the one that the last apply left."),
  hidden: z
    .boolean()
    .optional()
    .describe(
      "Set where an application wrote the value. If true, that is null here: the caller may not look at messages.",
    ),
});
export type FieldChange = z.infer<typeof fieldChangeSchema>;

export const hazardSchema = z.object({
  code: z.enum(HAZARD_CODES),
  detail: z.string(),
  affects: z
    .array(z.enum(["stored", "later", "position"]))
    .optional()
    .describe("For data-loss: messages that are stored, messages that arrive later, or where a consumer stands."),
  messages: z
    .number()
    .optional()
    .describe(
      "When the plan was made: how many stored messages go or, for replay and skip, come again or are left out.",
    ),
  connections: z.int().optional().describe("For disconnect: how many clients are cut off, when the plan was made."),
  copies: z
    .int()
    .optional()
    .describe("For an interruption of a shared stream: how many copies in other tenants stall."),
  online: z
    .boolean()
    .optional()
    .describe("For a migration's interruption: the stream stays open while it is copied. If not, detail says why."),
  expectedWaitMs: z.number().optional().describe("For the same: about how long publishers get no answer."),
  redeliveries: z
    .number()
    .optional()
    .describe("For the same: at most how many messages consumers had beyond their floors, when the plan was made."),
  accuracy: z
    .enum(["exact", "estimate", "at-most"])
    .optional()
    .describe("How far messages can be trusted. Only plans made by 0.1.0 hold an estimate."),
  stream: z.string().optional().describe("The stream that loses them, by its server name, if it is another one."),
  recoverable: z
    .boolean()
    .optional()
    .describe("Whether the run takes a snapshot first that brings back all of it that is stored by then."),
  snapshotBytes: z.number().optional().describe("If the run takes a snapshot: the size of the stream."),
  unrecoverableReason: z
    .string()
    .optional()
    .describe("If not recoverable: why no snapshot can be taken, or what it lacks."),
  snapshotId: z.string().optional().describe("For missing: the newest snapshot, which could bring it back."),
});
export type Hazard = z.infer<typeof hazardSchema>;

export const recoversFromSchema = z.object({
  snapshotId: z.string(),
  asOf: z.iso.datetime().describe("How old the data will be. What was stored later does not come back."),
  messages: z.number(),
});
export type RecoversFrom = z.infer<typeof recoversFromSchema>;

export const changeSchema = z
  .object({
    address: z.string(),
    action: actionSchema,
    from: z.string().optional().describe("The address that it had before."),
    parent: z.string().optional().describe("The bucket, for a backing stream."),
    document: z.string().optional().describe("Where it is, or was, defined, such as manifest/orders."),
    deferred: z.boolean().describe("Its server, or the resource to adopt, is not there yet; the run will wait."),
    protected: z.boolean(),
    protectedBy: protectedBySchema.nullable(),
    fields: z.array(fieldChangeSchema),
    effectiveLabels: effectiveLabelsSchema,
    hazards: z.array(hazardSchema),
    migration: z
      .enum(["planned", "possible"])
      .optional()
      .describe("For a replace: planned if its messages are carried over, possible if onReplace: migrate would do so."),
    recoversFrom: recoversFromSchema.optional().describe("In a recovery: the snapshot that it comes back from."),
  })
  .meta({ id: "Change" });
export type Change = z.infer<typeof changeSchema>;

const noticeShape = {
  address: z.string().optional(),
  detail: z.string(),
  document: z.string().optional().describe("settings, tenant, manifest/NAME or blueprint/NAME."),
  pointer: z.string().optional(),
  line: z.int().optional(),
  key: z.string().optional().describe("The forEach instance."),
  connection: z.string().optional().describe("The profile at fault."),
  policy: z.string().optional().describe("For the code policy: its name."),
  rule: z.string().optional().describe("For the code policy: the name of the rule that is broken."),
};

export const blockerSchema = z.object({ code: z.enum(BLOCKER_CODES), ...noticeShape }).meta({ id: "Blocker" });
export type Blocker = z.infer<typeof blockerSchema>;

export const warningSchema = z.object({ code: z.string(), ...noticeShape }).meta({ id: "Warning" });
export type Warning = z.infer<typeof warningSchema>;

const countsOf = <Key extends string, Count>(keys: readonly Key[], count: Count) =>
  Object.fromEntries(keys.map((key) => [key, count])) as Record<Key, Count>;

export const summarySchema = z.object({
  ...countsOf([...ACTIONS, "unchanged"], z.int()),
  ...countsOf(ACTION_TYPES, z.int().optional()),
});
export type Summary = z.infer<typeof summarySchema>;

export const draftSchema = z.strictObject({
  manifests: z
    .record(documentNameSchema, z.union([jsonObjectSchema, z.string(), z.null()]))
    .optional()
    .describe("By name: a manifest, its YAML text, or null to delete it."),
  tenant: jsonObjectSchema.optional().describe("A JSON merge patch of the tenant."),
});
export type Draft = z.infer<typeof draftSchema>;

export const baseSchema = z
  .record(z.string().max(200), z.string().max(200).nullable())
  .describe(
    "By drafted document, such as manifest/orders: the ETag that the draft began from, or null if there was no such document. One that has been saved since gives 409 draft-conflict.",
  );
export type Base = z.infer<typeof baseSchema>;

/** An item of a draft-conflict's `conflicts`. */
export interface DraftConflict {
  document: string;
  /** The ETag that the draft began from; null if there was no such document. */
  base: string | null;
  /** When a draft of one document is planned again: that document as it was, and as drafted. */
  original?: Json;
  drafted?: Json;
}

export const RUN_STATUSES = ["queued", "running", "waiting", "succeeded", "failed", "stale", "cancelled"] as const;
export const runStatusSchema = z.enum(RUN_STATUSES);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const planModeSchema = z.enum(["apply", "destroy", "forget", "recover"]);
export type PlanMode = z.infer<typeof planModeSchema>;

export const recoverAtSchema = z
  .string()
  .max(100)
  .describe("With the mode recover: use the newest snapshots from before this time, such as 2027-01-31T12:00:00Z.");

const planScopeSchema = z.strictObject({
  manifests: z.array(documentNameSchema).min(1, "Name a manifest, or leave scope out."),
});

export const planRequestSchema = z.strictObject({
  draft: draftSchema.optional().describe("Documents to plan with, saved when the plan is applied."),
  base: baseSchema.optional(),
  scope: planScopeSchema.optional().describe("Only the resources of these manifests."),
  only: z
    .array(z.string().max(600))
    .min(1, "Name an address, or leave only out.")
    .max(1000)
    .optional()
    .describe("Only these addresses (globs) and what depends on them."),
  mode: planModeSchema.optional(),
  actions: actionsSchema.optional().describe("Purges, resets and the like, in order. The plan then holds these alone."),
  at: recoverAtSchema.optional(),
  ref: z.string().max(500).optional().describe("Free text, such as a commit."),
  preview: z.boolean().optional().describe("Store nothing; the answer has no id."),
});
export type PlanRequest = z.infer<typeof planRequestSchema>;

export const moveRequestSchema = planRequestSchema.pick({ ref: true, preview: true }).extend({
  to: documentNameSchema.describe("The profile that the tenant's resources go to."),
  from: documentNameSchema.optional().describe("The profile that they leave. Left out, the tenant's default one."),
});
export type MoveRequest = z.infer<typeof moveRequestSchema>;

export const approverSchema = z.object({
  refusal: z.string().nullable().describe("Why the caller may not approve it; null if they may."),
});

export const approvalRequestSchema = z.strictObject({
  snapshot: z.boolean().optional().describe("false also allows applying it with no snapshot."),
});

export const copyTargetSchema = z.strictObject({
  tenant: z.string().max(100).optional().describe("Left out, the snapshot's own."),
  connection: documentNameSchema.optional().describe("A profile of that tenant. Left out, its default one."),
  name: z.string().max(255).optional().describe("Left out, the stream's own. Another needs NATS 2.15."),
});

/** What a stored plan's data-loss hazards would count now. */
export const recountSchema = z
  .object({
    items: z.array(hazardSchema.pick({ stream: true, messages: true, accuracy: true }).extend({ address: z.string() })),
    staleReason: z.string().optional().describe("Why a run would stop at this, or why nothing could be counted."),
  })
  .meta({ id: "Recount" });
export type Recount = z.infer<typeof recountSchema>;

export const planStatusSchema = z.enum(["empty", "ready", "blocked", "applied", "stale"]);
export type PlanStatus = z.infer<typeof planStatusSchema>;

/** A plan in a list. */
export const planHeadSchema = z.object({
  id: z.string().nullable().describe("null for a preview."),
  tenant: z.string(),
  status: planStatusSchema,
  staleReason: z.string().optional(),
  summary: summarySchema,
  mode: planModeSchema,
  ref: z.string().nullable(),
  author: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable().describe("A plan with hazards lasts a day."),
  runId: z.string().nullable(),
  runStatus: runStatusSchema.nullable().describe("A plan is applied once its run has begun. This is how that went."),
  approval: z.object({
    required: z.boolean(),
    by: z.string().nullable(),
    at: z.iso.datetime().nullable(),
    snapshot: z.literal(false).optional().describe("Set if the approver agreed that it is applied with no snapshot."),
  }),
});
export type PlanHead = z.infer<typeof planHeadSchema>;

export const planSchema = planHeadSchema
  .extend({
    changes: z.array(changeSchema),
    blockers: z.array(blockerSchema),
    warnings: z.array(warningSchema),
    draft: draftSchema.optional().describe("What applying it saves."),
    scope: planScopeSchema.optional(),
    only: z.array(z.string()).optional(),
    actions: actionsSchema.optional(),
    at: recoverAtSchema.optional(),
    restores: z.string().optional().describe("The id of the snapshot that it restores or copies."),
    restoresThrough: z.string().optional().describe("The connection that the restore was asked to use."),
    moves: z.boolean().optional().describe("The restore was asked to delete the stream at its old place."),
    copyTo: copyTargetSchema.optional().describe("Where it makes a copy of the snapshot."),
  })
  .meta({ id: "Plan" });
export type Plan = z.infer<typeof planSchema>;
