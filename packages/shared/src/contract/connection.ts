import { z } from "zod";
import { documentNameSchema } from "./documents.ts";

const MAX_SERVERS = 32;
const MAX_PEM_LENGTH = 512 * 1024;

const SERVER_ADDRESS = /^(?:(nats|tls):\/\/)?([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(?::(\d{1,5}))?\/?$/i;
const DEFAULT_PORT = 4222;

export interface ServerAddress {
  /** In lower case, and without an IPv6 address's brackets. */
  host: string;
  port: number;
  tls: boolean;
}

/** Reads `nats://host:4222`, `tls://host` or `host:4222`. */
export function parseServerAddress(text: string): ServerAddress | undefined {
  const [, scheme, host, digits] = SERVER_ADDRESS.exec(text.trim().toLowerCase()) ?? [];
  const port = digits ? Number(digits) : DEFAULT_PORT;
  if (!host || port < 1 || port > 65_535) return undefined;
  return { host: host.replace(/^\[|\]$/g, ""), port, tls: scheme === "tls" };
}

export function hostAndPort({ host, port }: Pick<ServerAddress, "host" | "port">): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** Never quotes the text, which may hold a password. */
function serverAddressFault(text: string): string {
  if (text.includes("@"))
    return "A server's address cannot hold a login. Put the login in auth, where it is encrypted.";
  if (text.includes(",")) return "List each server on its own, without commas.";
  if (/^\s*wss?:/i.test(text))
    return "WebSocket addresses are not supported. Use the server's client port, often 4222.";
  return "This is not a server's address. Write it like nats://host:4222 or tls://host:4222.";
}

const serverSchema = z
  .string()
  .trim()
  .refine(parseServerAddress, { error: (issue) => serverAddressFault(String(issue.input)) });

const hostGlobSchema = z
  .string()
  .trim()
  .regex(
    /^([\w.*?-]{1,253}|\[[\da-fA-F:.]{2,45}\])(:\d{1,5})?$/,
    "Write a host or a glob with no scheme, such as *.example.com or nats-*.internal:4222.",
  );

const subjectPrefixSchema = (example: string) =>
  z
    .string()
    .max(255)
    .regex(
      /^[^\s\p{Cc}.*>]+(\.[^\s\p{Cc}.*>]+)*\.?$/u,
      `Write a subject with no wildcard or space, such as ${example}.`,
    );

export const secretSchema = (description: string) =>
  z
    .string({ error: "A secret is text. Put it in quotes." })
    .min(1, "A secret cannot be empty. Leave it out to keep the stored one.")
    .max(MAX_PEM_LENGTH)
    .optional()
    .meta({ description: `${description} Never returned; leave it out to keep the stored one.`, writeOnly: true });

const userSchema = z.string().min(1, "A user's name cannot be empty.").max(1024);

export const AUTH_TYPES = ["none", "user", "token", "nkey", "creds"] as const;
export const SECRET_NAMES = ["auth.password", "auth.token", "auth.seed", "auth.creds", "tls.key"] as const;
export type SecretName = (typeof SECRET_NAMES)[number];

const authSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("none") }),
    z.strictObject({ type: z.literal("user"), user: userSchema, password: secretSchema("The password.") }),
    z.strictObject({ type: z.literal("token"), token: secretSchema("The token.") }),
    z.strictObject({ type: z.literal("nkey"), seed: secretSchema("A user's seed, or the contents of its file.") }),
    z.strictObject({ type: z.literal("creds"), creds: secretSchema("The contents of a .creds file.") }),
  ],
  { error: "A login is a map whose type is none, user, token, nkey or creds." },
);

const publicTls = {
  ca: z.string().max(MAX_PEM_LENGTH).optional().describe("PEM certificates to trust, in place of the public ones."),
  cert: z.string().max(MAX_PEM_LENGTH).optional().describe("A client certificate, as PEM."),
  handshakeFirst: z.boolean().optional().describe("For a server with handshake_first."),
};

export const serversSchema = z
  .array(serverSchema, { error: 'Expected a list, such as ["nats://host:4222"].' })
  .max(MAX_SERVERS, `A profile has at most ${MAX_SERVERS} servers.`);

export const tlsInputSchema = z
  .strictObject({ ...publicTls, key: secretSchema("The client certificate's private key, as PEM.") })
  .optional()
  .describe("If present, even empty, TLS is required.");

export const domainSchema = z
  .string()
  .regex(/^[^\s\p{Cc}.*>]{1,255}$/u, "A domain is one word, with no dot, wildcard or space.")
  .optional()
  .describe("A JetStream domain, such as a leaf node's.");

const routing = {
  operator: documentNameSchema
    .optional()
    .describe("An operator, which gives the servers and the login. The profile then holds nothing else."),
  domain: domainSchema,
  apiPrefix: subjectPrefixSchema("JS.acme.API").optional().describe("Stands for $JS.API, where that is imported."),
  inboxPrefix: subjectPrefixSchema("_INBOX_headgate").optional().describe("Stands for _INBOX, for replies."),
  allowServers: z
    .array(hostGlobSchema)
    .max(256)
    .optional()
    .describe("Host globs that a resource's own servers may match."),
};

export const ignoredSchema = z
  .unknown()
  .optional()
  .meta({ description: "Ignored, so that an answer can be sent back." });

/** A profile as it is written. */
export const connectionInputSchema = z
  .strictObject({
    servers: serversSchema
      .nullish()
      .describe("Left out, a known address is kept, and a new profile is pending. null clears it."),
    auth: authSchema.optional().describe("Left out, the stored login is kept, and a new profile has none."),
    tls: tlsInputSchema,
    ...routing,
    name: ignoredSchema,
    pending: ignoredSchema,
    secrets: ignoredSchema,
    updatedAt: ignoredSchema,
  })
  .refine((profile) => !(profile.domain && profile.apiPrefix), {
    path: ["apiPrefix"],
    error: "Set domain or apiPrefix, not both: a domain D stands for the prefix $JS.D.API.",
  })
  .meta({ id: "ConnectionProfile" });
export type ConnectionInput = z.infer<typeof connectionInputSchema>;

/** A profile without its secrets. */
export const connectionSettingsSchema = z.object({
  servers: z.array(z.string()).optional().describe("Absent while the profile is pending."),
  auth: z.object({ type: z.enum(AUTH_TYPES), user: z.string().optional() }),
  tls: z.object(publicTls).optional(),
  ...routing,
});
export type ConnectionSettings = z.infer<typeof connectionSettingsSchema>;

/** A profile as it is returned. */
export const connectionSchema = z
  .object({
    name: z.string(),
    pending: z.boolean().describe("Its address is not known yet."),
    ...connectionSettingsSchema.shape,
    secrets: z.array(z.enum(SECRET_NAMES)).describe("The secrets that are stored."),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "Connection" });
export type Connection = z.infer<typeof connectionSchema>;

export const NATS_FAILURE_CODES = [
  "pending",
  "refused",
  "dns",
  "timeout",
  "closed",
  "tls",
  "unauthorized",
  "permission",
  "not-allowed",
  "no-jetstream",
  "not-ready",
  "api",
] as const;
export type NatsFailureCode = (typeof NATS_FAILURE_CODES)[number];

const accountFiguresSchema = z.object({
  memory: z.number().describe("Bytes."),
  storage: z.number().describe("Bytes."),
  streams: z.number(),
  consumers: z.number(),
});
const accountLimitsSchema = accountFiguresSchema
  .extend({ maxBytesRequired: z.boolean() })
  .describe("-1 is unlimited. The limit on consumers applies to each stream.");

export const connectionCheckSchema = z
  .discriminatedUnion("ok", [
    z.object({
      ok: z.literal(true),
      server: z.string().describe("The host and port that answered."),
      version: z.string(),
      cluster: z.string().nullable(),
      domain: z.string().nullable(),
      tls: z.boolean().describe("Whether the connection is encrypted."),
      roundTripMs: z.number(),
      account: z.string().nullable().describe("null where the server does not tell, as on NATS 2.9."),
      limits: accountLimitsSchema,
      use: accountFiguresSchema,
      tiers: z
        .record(z.string(), z.object({ limits: accountLimitsSchema, use: accountFiguresSchema }))
        .describe("Where the account's limits go by replica count: R1, R3."),
    }),
    z.object({ ok: z.literal(false), error: z.object({ code: z.enum(NATS_FAILURE_CODES), detail: z.string() }) }),
  ])
  .meta({ id: "ConnectionCheck" });
export type ConnectionCheck = z.infer<typeof connectionCheckSchema>;
