import { z } from "zod";
import { jsonSchema, slugSchema } from "./documents.ts";
import { MIN_PASSWORD_LENGTH, ROLES } from "./roles.ts";

// These need no zod, so the console's first page can have them without it.
export * from "./roles.ts";
export * from "./sso-failures.ts";

export const roleSchema = z.enum(ROLES);

const time = z.iso.datetime();
const name = z.string().trim().min(1, "Give it a name.").max(200);
const email = z
  .string()
  .trim()
  .toLowerCase()
  .normalize("NFC")
  .max(254)
  .regex(/^[^\s@]+@[^\s@]+$/, "Expected an email address.");
const password = z.string().min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`).max(1000);
const tenants = z.array(z.string()).nullable().describe("null for all.");
const manifests = z.array(z.string()).nullable().describe("Globs of the manifests that it may change; null for all.");
const givenTenants = z
  .array(slugSchema)
  .min(1, "Name a tenant, or leave this out for all.")
  .max(10_000)
  .nullish()
  .describe("Leave out, or null, for all.");

export const identitySchema = z
  .object({
    name: z.string(),
    kind: z.enum(["admin-token", "token", "user"]),
    userId: z.string().optional(),
    tokenId: z.string().optional(),
    role: roleSchema,
    tenants,
    manifests,
    version: z.string().describe("Headgate's release."),
    sample: z.boolean().describe("Whether this is the sample installation."),
  })
  .meta({ id: "Identity" });
export type Identity = z.infer<typeof identitySchema>;

export const signInSchema = z.strictObject({
  token: z.string().trim().max(1000).optional().describe("The admin token or an API token."),
  email: email.optional(),
  password: z.string().max(1000).optional(),
});

export const signInMethodsSchema = z.object({
  password: z.boolean().describe("Whether any user has one."),
  sso: z.object({ name: z.string(), url: z.string().describe("Send the browser here, with ?next=PATH.") }).nullable(),
});

export const sessionSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    userId: z.string().nullable(),
    current: z.boolean(),
    address: z.string(),
    userAgent: z.string(),
    createdAt: time,
    lastUsedAt: time,
    expiresAt: time,
  })
  .meta({ id: "Session" });

export const newTokenSchema = z.strictObject({
  name,
  role: roleSchema,
  tenants: givenTenants,
  manifests: z
    .array(z.string().min(1).max(100))
    .min(1, "Name a manifest, or leave this out for all.")
    .max(100)
    .nullish()
    .describe("Globs of the manifests that it may change."),
  expiresIn: z.union([z.string(), z.number()]).nullish().describe("Such as 90d. Leave out for never."),
});
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    role: roleSchema,
    tenants,
    manifests,
    createdBy: z.string(),
    parentId: z.string().nullable().describe("The token that made it, and whose revocation takes it along."),
    createdAt: time,
    expiresAt: time.nullable(),
    lastUsedAt: time.nullable().describe("To the minute."),
  })
  .meta({ id: "Token" });

export const revocationSchema = z.object({
  revoked: z.array(tokenSchema).describe("The tokens that it made, also through others, which went with it."),
  kept: z.array(tokenSchema).describe("The same, if they were to be kept."),
});

export const newUserSchema = z.strictObject({ email, name: name.optional(), role: roleSchema, tenants: givenTenants });
export type NewUser = z.infer<typeof newUserSchema>;

export const userChangeSchema = z.strictObject({
  name: name.optional(),
  role: roleSchema.optional(),
  tenants: z
    .array(slugSchema)
    .max(10_000)
    .nullish()
    .describe("null for all. It may be empty only if it is so already, as after their last tenant was deleted."),
  disabled: z.boolean().optional(),
});
export type UserChange = z.infer<typeof userChangeSchema>;

export const userSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    role: roleSchema,
    tenants,
    status: z.enum(["invited", "active", "disabled"]),
    sso: z.boolean().describe("The role then comes from the provider's groups, at each sign-in."),
    ssoUntil: time.nullable().describe("Their sessions and tokens stop then, unless the provider confirms them again."),
    createdAt: time,
    lastSignInAt: time.nullable(),
  })
  .meta({ id: "User" });

export const invitationSchema = z.object({ url: z.string().describe("Shown once."), expiresAt: time });
export const acceptInvitationSchema = z.strictObject({ token: z.string().max(200), password, name: name.optional() });
export const changePasswordSchema = z.strictObject({ currentPassword: z.string().max(1000), password });

export const auditEntrySchema = z
  .object({
    id: z.string(),
    at: time,
    actor: z.string().describe("An email address, admin, headgate, or a token's name."),
    person: z.string().nullable().describe("Who stands behind it: user:ID, token:ID, admin or headgate."),
    user: z.string().nullable().describe("That person's email address, for as long as they are a user."),
    tokenId: z.string().nullable().describe("Set if the actor is an API token."),
    action: z.string().describe("Such as manifest.update, session.create or request.refuse."),
    tenant: z.string().nullable(),
    target: z.string().nullable(),
    detail: z.string().nullable(),
    before: jsonSchema,
    after: jsonSchema,
    truncated: z.boolean().describe("before and after are too large for a list: read the entry by its id."),
    address: z.string().nullable(),
    requestId: z.string().nullable(),
    ref: z.string().nullable().describe("Of the plan that saved this document."),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.infer<typeof auditEntrySchema>;
