import { z } from "zod";
import { documentNameSchema, jsonObjectSchema } from "./documents.ts";
import { documentChangeSchema, folderRequestSchema, orphanSchema } from "./folder.ts";
import {
  actionSchema,
  baseSchema,
  blockerSchema,
  changeSchema,
  fieldChangeSchema,
  hazardSchema,
  planStatusSchema,
  RUN_STATUSES,
  recoverAtSchema,
  recoversFromSchema,
  summarySchema,
  warningSchema,
} from "./plan.ts";
import { draftedPoliciesSchema } from "./policies.ts";
import { applyRequestSchema } from "./run.ts";

export const fleetDraftSchema = z.strictObject({
  blueprints: z
    .record(documentNameSchema, z.union([jsonObjectSchema, z.string()]))
    .optional()
    .describe("By name: a whole blueprint, or its YAML text."),
  settings: jsonObjectSchema.optional().describe("A JSON merge patch of the settings."),
  policies: draftedPoliciesSchema.optional(),
});
export type FleetDraft = z.infer<typeof fleetDraftSchema>;

export const reachRequestSchema = z.strictObject({ draft: fleetDraftSchema });

export const reachSchema = z.object({
  total: z.object({ tenants: z.int(), resources: z.int() }),
  tenants: z.array(
    z.object({
      tenant: z.string(),
      resources: z
        .array(
          z.object({
            address: z.string(),
            labels: z.array(z.object({ key: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
            other: z.boolean().describe("Something besides its labels changes."),
          }),
        )
        .describe("The first 200."),
      errors: z.array(z.string()),
    }),
  ),
});
export type Reach = z.infer<typeof reachSchema>;

export const fleetPlanRequestSchema = z.strictObject({
  where: z
    .string()
    .optional()
    .describe('CEL over tenant and vars, such as vars.tier == "pro". Left out, every tenant.'),
  draft: fleetDraftSchema.optional().describe("With a draft, the plan holds only what the draft changes."),
  base: baseSchema.optional(),
  folder: folderRequestSchema
    .optional()
    .describe("In place of draft: the whole installation. It needs a login for all tenants."),
  mode: z
    .enum(["apply", "recover"])
    .optional()
    .describe("recover brings back what is managed and absent, and changes nothing else."),
  at: recoverAtSchema.optional(),
  ref: z.string().max(500).optional(),
});
export type FleetPlanRequest = z.infer<typeof fleetPlanRequestSchema>;

export const fleetAgainRequestSchema = z.strictObject({
  where: z.string().nullable().optional().describe("In place of the plan's own condition; null for every tenant."),
});
export type FleetAgainRequest = z.infer<typeof fleetAgainRequestSchema>;

export const draftVersionSchema = z
  .object({
    document: z.string().describe("settings or blueprint/NAME."),
    revision: z.string(),
    tenants: z.array(z.string()).describe("Those that follow it, in place of the saved document."),
    fleetPlanId: z
      .string()
      .nullable()
      .describe("The last fleet plan that took tenants to it, if the caller may see it."),
    rolloutId: z.string().nullable(),
    since: z.iso.datetime().nullable().describe("When the first such plan was made."),
    author: z.string().nullable().describe("Who made that first plan."),
  })
  .meta({ id: "DraftVersion" });
export type DraftVersion = z.infer<typeof draftVersionSchema>;

export const fleetChangeSchema = z.object({
  address: z.string().describe("Where it holds each tenant's own slug, that reads ${tenant.slug}; values likewise."),
  action: actionSchema,
  deferred: z.boolean(),
  fields: z.array(fieldChangeSchema),
  hazards: z
    .array(hazardSchema)
    .describe("Counts and sizes are sums over the group's tenants, and expectedWaitMs the longest."),
  migration: changeSchema.shape.migration,
  recoversFrom: recoversFromSchema
    .optional()
    .describe("The oldest of the group's snapshots, with the messages of all."),
});
export type FleetChange = z.infer<typeof fleetChangeSchema>;

export const fleetGroupSchema = z.object({
  tenants: z.array(z.string()),
  status: planStatusSchema,
  changes: z.array(fleetChangeSchema),
  blockers: z.array(blockerSchema).describe("Those of the group's first tenant."),
  abridged: z
    .literal(true)
    .optional()
    .describe("Beyond 1,000 groups, tenants that differ only in their fields share one, which lists no fields."),
});
export type FleetGroup = z.infer<typeof fleetGroupSchema>;

export const fleetPlanHeadSchema = z.object({
  id: z.string(),
  status: z
    .enum([...planStatusSchema.options, "planning", "cancelled", "failed"])
    .describe("blocked only if no tenant can go ahead. planning, cancelled and failed have no groups or figures."),
  progress: z.object({ done: z.int(), total: z.int() }).describe("In tenants."),
  summary: summarySchema.describe("Summed over the tenants."),
  tenants: z.object({ total: z.int(), empty: z.int(), ready: z.int(), blocked: z.int() }),
  where: z
    .string()
    .nullable()
    .describe("For a reader of only some tenants who is not its author, a list of its tenants."),
  mode: z.literal("recover").optional(),
  at: recoverAtSchema.optional(),
  ref: z.string().nullable(),
  author: z.string(),
  createdAt: z.iso.datetime(),
  rolloutId: z.string().nullable(),
  approval: z.object({
    required: z.boolean(),
    by: z.string().nullable().describe("Set once every tenant that requires an approval has one."),
    at: z.iso.datetime().nullable(),
  }),
  unapproved: z.array(z.string()).describe("The tenants that require an approval, and still lack it."),
});
export type FleetPlanHead = z.infer<typeof fleetPlanHeadSchema>;

export const fleetPlanSchema = fleetPlanHeadSchema
  .extend({
    groups: z.array(fleetGroupSchema).describe("Tenants with identical changes. The unusual groups come first."),
    plans: z.record(z.string(), z.string()).describe("Each tenant's own plan, by slug."),
    draft: fleetDraftSchema.optional(),
    documents: z.array(documentChangeSchema).optional().describe("For a folder: the documents that change."),
    orphans: z.array(orphanSchema).optional().describe("For a folder: stored documents with no file, which are left."),
    newTenants: z
      .array(z.string())
      .optional()
      .describe("For a folder: their own plans can be read once it is applied."),
    warnings: z.array(warningSchema).describe("What the plan leaves out, and its tenants' own warnings."),
  })
  .meta({ id: "FleetPlan" });
export type FleetPlan = z.infer<typeof fleetPlanSchema>;

export const fleetPlanTenantSchema = z.object({
  tenant: z.string(),
  planId: z.string(),
  status: z.enum(["empty", "ready", "blocked"]).describe("As it was planned."),
  summary: summarySchema,
  hasHazards: z.boolean(),
});
export type FleetPlanTenant = z.infer<typeof fleetPlanTenantSchema>;

export const rolloutRequestSchema = applyRequestSchema.extend({
  waves: z
    .array(z.number().gt(0).max(100))
    .max(100)
    .optional()
    .describe("Cumulative percentages of the tenants that change, such as [5, 50, 100]. Left out, one wave."),
});
export type RolloutRequest = z.infer<typeof rolloutRequestSchema>;

export const rolloutStatusSchema = z.enum([
  "queued",
  "running",
  "succeeded",
  "failed",
  "cancelled",
  "partial",
  "halted",
]);
export type RolloutStatus = z.infer<typeof rolloutStatusSchema>;

export const rolloutTenantStatusSchema = z.enum([...RUN_STATUSES, "skipped", "halted"]);
export type RolloutTenantStatus = z.infer<typeof rolloutTenantStatusSchema>;

export const rolloutHeadSchema = z.object({
  id: z.string(),
  fleetPlanId: z.string(),
  status: rolloutStatusSchema,
  author: z.string(),
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});

export const rolloutSchema = rolloutHeadSchema
  .extend({
    tenants: z.record(z.string(), rolloutTenantStatusSchema).describe("By slug. halted: an earlier wave failed."),
    waves: z.array(z.array(z.string())).describe("The slugs in each wave."),
    runs: z.record(z.string(), z.string()).describe("Run ids by slug."),
    reasons: z
      .record(z.string(), z.string())
      .describe("By slug: why it was skipped or failed, or what its run had done when it was cancelled."),
    ahead: z
      .array(z.string())
      .describe("Once it has ended: the tenants that follow its draft, while that is not saved."),
    finishedBy: z.string().nullable().describe("The later rollout that reached the last tenant that this one missed."),
    advice: z.string().nullable().describe("Once it has fallen short: how to reach the tenants that it missed."),
    advisesAgain: z.boolean().describe("The advice is to plan its fleet plan again."),
    progress: z.object({ done: z.int(), total: z.int() }),
  })
  .meta({ id: "Rollout" });
export type Rollout = z.infer<typeof rolloutSchema>;

export const rolloutProgressSchema = rolloutHeadSchema.extend({
  wave: z.object({ current: z.int(), total: z.int() }).describe("Counted from 1."),
  runs: z.partialRecord(z.enum(RUN_STATUSES), z.int()).describe("How many of its tenants' runs have each status."),
  tenants: z
    .partialRecord(rolloutTenantStatusSchema, z.int())
    .describe("How many of its tenants have each status, with a run or without."),
  progress: z.object({ done: z.int(), total: z.int() }),
});
export type RolloutProgress = z.infer<typeof rolloutProgressSchema>;

export const rolloutTenantSchema = z.object({
  tenant: z.string(),
  status: rolloutTenantStatusSchema,
  wave: z.int().nullable().describe("Counted from 1. Null for a tenant that needs no run, or is skipped."),
  runId: z.string().nullable(),
  reason: z
    .string()
    .nullable()
    .describe("Why it was skipped or failed, or what its run had done when it was cancelled."),
});
export type RolloutTenant = z.infer<typeof rolloutTenantSchema>;

export const driftRequestSchema = z.strictObject({
  address: z.string(),
  paths: z.array(z.string()).min(1).describe("Drifted fields, as a plan names them."),
  resolution: z
    .enum(["revert", "accept", "ignore"])
    .describe("Put the applied value back, take the live value into the definition, or leave the field to others."),
});
export type DriftRequest = z.infer<typeof driftRequestSchema>;
