import { z } from "zod";
import { documentNameSchema, jsonObjectSchema } from "./documents.ts";

const MAX_RULES = 100;

const conditionSchema = z.union([z.string(), z.boolean()], {
  error: ({ input }) => (input === undefined ? "This is required." : "Expected a CEL expression, as text."),
});
const enforceSchema = z.enum(["block", "warn"], { error: 'Expected "block" or "warn".' });

export const policyRuleSchema = z.strictObject({
  name: documentNameSchema,
  where: conditionSchema
    .optional()
    .describe("CEL over resource and tenant: what the rule is for. Left out, everything."),
  require: conditionSchema.describe("CEL over resource and tenant: what must be true of it."),
  message: z.string().max(1000, "A message has at most 1,000 characters.").optional().describe("Shown with a breach."),
  enforce: enforceSchema.optional().describe("block, the default, stops a change that newly breaks the rule."),
  except: z
    .array(
      z
        .string()
        .max(700)
        .regex(/^[^:/]+:./, 'Write it as TENANT:ADDRESS, such as "acme:stream/SCRATCH*" or "*:kv/cache".'),
    )
    .max(1000, "A rule has at most 1,000 exceptions. Use globs, or a tag in its where.")
    .optional()
    .describe("Globs over TENANT:ADDRESS that the rule leaves alone."),
});
export type PolicyRule = z.infer<typeof policyRuleSchema>;

/** The shape of a policy. `parsePolicy` also checks its expressions. */
export const policySchema = z.strictObject({
  $schema: z.string().optional(),
  description: z.string().optional(),
  rules: z.array(policyRuleSchema).max(MAX_RULES, `A policy has at most ${MAX_RULES} rules. Split it.`),
});
export type Policy = z.infer<typeof policySchema>;

const writtenPolicySchema = z.union([jsonObjectSchema, z.string()]);

export const draftedPoliciesSchema = z
  .record(documentNameSchema, writtenPolicySchema.nullable())
  .describe(
    "By name: a policy, its YAML text, or null to delete it. They judge the plan in place of the saved ones, and are saved when the rollout starts.",
  );

export const policyTrialSchema = z.strictObject({
  policies: z.record(documentNameSchema, writtenPolicySchema).describe("By name: a policy, or its YAML text."),
});

export const breachSchema = z
  .object({
    tenant: z.string(),
    address: z.string(),
    connection: z.string().describe("The profile that leads to it."),
    managed: z.boolean(),
    policy: z.string(),
    rule: z.string(),
    enforce: enforceSchema,
    detail: z.string().describe("The rule's message, and why it failed to evaluate if it did."),
    document: z.string().optional().describe("Where it is defined, such as manifest/orders."),
    pointer: z.string().optional(),
    line: z.int().optional(),
  })
  .meta({ id: "Breach" });
export type Breach = z.infer<typeof breachSchema>;

export const tenantComplianceSchema = z.object({
  tenant: z.string(),
  status: z
    .enum(["compliant", "breaking", "unknown"])
    .describe("unknown: some of it could not be read, so it may have more breaches than are listed."),
  resources: z.int().describe("How many were judged."),
  breaches: z.int(),
  detail: z.string().optional().describe("Why it is unknown."),
});
export type TenantCompliance = z.infer<typeof tenantComplianceSchema>;

export const complianceSchema = z
  .object({
    items: z.array(breachSchema).describe("By tenant, then address. A page may have none, and still not be the last."),
    tenants: z
      .array(tenantComplianceSchema)
      .describe("Those that begin on this page. With no rules, none is looked at."),
    rules: z.int().describe("How many rules judged them."),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: "Compliance" });
export type Compliance = z.infer<typeof complianceSchema>;
