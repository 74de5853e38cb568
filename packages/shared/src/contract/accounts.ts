import { z } from "zod";
import {
  connectionSettingsSchema,
  domainSchema,
  ignoredSchema,
  NATS_FAILURE_CODES,
  secretSchema,
  serversSchema,
  tlsInputSchema,
} from "./connection.ts";
import { documentNameSchema, jsonObjectSchema } from "./documents.ts";

export const OPERATOR_SECRETS = ["systemCreds", "signingKey", "tls.key"] as const;
export type OperatorSecret = (typeof OPERATOR_SECRETS)[number];

/** An operator as it is written. */
export const operatorInputSchema = z
  .strictObject({
    servers: serversSchema
      .min(1, "Name at least one server.")
      .optional()
      .describe("Left out, the stored ones are kept."),
    tls: tlsInputSchema,
    domain: domainSchema,
    systemCreds: secretSchema("The contents of the .creds file of a user in the system account."),
    signingKey: secretSchema("The seed of one of the operator's signing keys, or the contents of its file."),
    name: ignoredSchema,
    secrets: ignoredSchema,
    signingPublicKey: ignoredSchema,
    tenants: ignoredSchema,
    updatedAt: ignoredSchema,
  })
  .meta({ id: "OperatorDocument" });
export type OperatorInput = z.infer<typeof operatorInputSchema>;

export const operatorSchema = z
  .object({
    name: z.string(),
    servers: z.array(z.string()),
    ...connectionSettingsSchema.pick({ tls: true, domain: true }).shape,
    secrets: z.array(z.enum(OPERATOR_SECRETS)).describe("The secrets that are stored."),
    signingPublicKey: z.string().describe("The public half of signingKey."),
    tenants: z.int().describe("How many tenants have a profile that names it."),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "Operator" });
export type Operator = z.infer<typeof operatorSchema>;

export const operatorCheckSchema = z
  .discriminatedUnion("ok", [
    z.object({
      ok: z.literal(true),
      server: z.string().describe("The host and port that answered."),
      version: z.string(),
      cluster: z.string().nullable(),
      servers: z.int().describe("How many servers answered."),
      operator: z.string().describe("The name in the operator's JWT."),
      systemAccount: z.string(),
      accounts: z.int().describe("How many the resolver holds."),
      warnings: z.array(z.string()),
    }),
    z.object({ ok: z.literal(false), error: z.object({ code: z.enum(NATS_FAILURE_CODES), detail: z.string() }) }),
  ])
  .meta({ id: "OperatorCheck" });
export type OperatorCheck = z.infer<typeof operatorCheckSchema>;

/** An account on an operator's servers. */
export const operatorAccountSchema = z
  .object({
    key: z.string(),
    name: z.string(),
    system: z.boolean(),
    jetstream: z.boolean(),
    tenant: z.string().nullable().describe("The tenant that has it, or whose manifest is waiting to adopt it."),
    pending: z.boolean().describe("It has a tenant, which has not applied the adoption yet."),
    managedElsewhere: z.boolean().describe("Another Headgate installation has marked it."),
    slug: z.string().nullable().describe("The tenant that adopting it would make; null if it cannot be adopted."),
  })
  .meta({ id: "OperatorAccount" });
export type OperatorAccount = z.infer<typeof operatorAccountSchema>;

export const adoptionRequestSchema = z.strictObject({
  accounts: z
    .array(z.string().max(300))
    .min(1, "Name an account, or leave accounts out.")
    .max(10_000)
    .optional()
    .describe("Public keys, or globs over names. Left out, every account that no tenant has."),
  blueprints: z.array(documentNameSchema).optional().describe("For the new tenants to follow."),
});

const storedSchema = z.object({
  streams: z.int(),
  consumer: z.int().describe("On the stream that has the most."),
  disk_storage: z.number(),
  mem_storage: z.number(),
});

/** A tenant's account, with its limits beside its use. */
export const accountUseSchema = z
  .object({
    address: z.string(),
    connection: z.string(),
    operator: z.string(),
    key: z.string(),
    name: z.string().nullable().describe("On the server; null if that cannot be read."),
    missing: z.boolean().optional().describe("The servers answered, and do not have it."),
    error: z.string().optional().describe("Why there are no limits and no use."),
    limits: jsonObjectSchema.nullable().describe("As in the live JWT, where -1 is no limit."),
    use: z
      .object({ conn: z.int(), ...storedSchema.shape })
      .nullable()
      .describe("Under the names of the limits."),
    tiers: z.record(z.string(), storedSchema).optional().describe("The use by number of replicas: R1, R3."),
  })
  .meta({ id: "AccountUse" });
export type AccountUse = z.infer<typeof accountUseSchema>;

export const credentialRequestSchema = z.strictObject({
  user: z.string().max(100).describe("The name of one of the tenant's users, which has been applied."),
  name: z
    .string()
    .regex(/^\w[-\w]{0,99}$/, 'A name has 1 to 100 letters, digits, "-" or "_".')
    .optional()
    .describe("What it is for, such as billing-2027. Left out, the user's name."),
  expiresIn: z.string().max(50).optional().describe("A duration such as 90d. Left out, it does not expire."),
  publicKey: z
    .string()
    .max(200)
    .optional()
    .describe("A user's public key whose seed you keep. The answer then has jwt."),
});
export type CredentialRequest = z.infer<typeof credentialRequestSchema>;

export const credentialSchema = z
  .object({
    id: z.string(),
    user: z.string(),
    name: z.string(),
    publicKey: z.string(),
    status: z.enum(["active", "expired", "revoked"]),
    issuedBy: z.string(),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable(),
    revokedAt: z.iso.datetime().nullable(),
    connections: z.int().nullable().describe("Open now; null if the servers did not say."),
    alsoCloses: z
      .int()
      .optional()
      .describe("In a list: other connections that revoking it closes, as they are at their subs limit."),
  })
  .meta({ id: "Credential" });
export type Credential = z.infer<typeof credentialSchema>;

export const issuedCredentialSchema = credentialSchema
  .extend({
    creds: z.string().optional().describe("The .creds file. It is shown this once, and never stored."),
    jwt: z.string().optional().describe("In place of creds, if publicKey was given."),
  })
  .meta({ id: "IssuedCredential" });
