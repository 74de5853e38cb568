import { z } from "zod";
import { HEALTH_CODES } from "./alerts.ts";
import { runHeadSchema } from "./run.ts";

export const healthCodeSchema = z.enum(HEALTH_CODES);
export const severitySchema = z.enum(["critical", "warning"]);
export type Severity = z.infer<typeof severitySchema>;

const remedySchema = z
  .enum([
    "purge",
    "stuck",
    "workers",
    "resume",
    "definition",
    "account",
    "connection",
    "credentials",
    "backups",
    "recover",
  ])
  .describe("What would mend it: an action on the resource, its workers, or the place to change.");
export type Remedy = z.infer<typeof remedySchema>;

export const findingSchema = z
  .object({
    tenant: z.string(),
    address: z.string().describe("A resource's, or connection/NAME."),
    code: healthCodeSchema,
    severity: severitySchema,
    detail: z.string(),
    since: z.iso.datetime(),
    remedy: remedySchema,
    silencedUntil: z.iso.datetime().optional(),
  })
  .meta({ id: "HealthFinding" });
export type HealthFinding = z.infer<typeof findingSchema>;

export const healthSchema = z.object({
  items: z.array(findingSchema),
  nextCursor: z.string().nullable(),
  unchecked: z
    .int()
    .describe("Tenants whose check has yet to end, and which may have other findings. Counted on the first page."),
});

export const silenceRequestSchema = z.strictObject({
  address: z
    .string()
    .max(700)
    .regex(/^[a-z-]+\/[^\s\0]+$/, "Expected a finding's address, such as stream/ORDERS or connection/default."),
  code: healthCodeSchema,
  until: z.string().max(100).describe("An RFC 3339 time, or a duration from now such as 2h. At most a year ahead."),
  reason: z.string().max(500).optional(),
});
export type SilenceRequest = z.infer<typeof silenceRequestSchema>;

export const silenceSchema = z
  .object({
    address: z.string(),
    code: healthCodeSchema,
    until: z.iso.datetime(),
    reason: z.string().nullable(),
    author: z.string(),
  })
  .meta({ id: "Silence" });
export type Silence = z.infer<typeof silenceSchema>;

export const usageDaySchema = z
  .object({
    tenant: z.string(),
    day: z.iso.date().describe("In UTC."),
    meanBytes: z.number().describe("Stored, weighted by time. A replicated message counts once."),
    peakBytes: z.number().describe("The most that a check saw."),
    messages: z.number().describe("Published to its streams and buckets that day."),
    streams: z.int().describe("The most that a check saw, with buckets."),
    consumers: z.int().describe("The most durable ones that a check saw."),
    deleted: z.boolean().describe("The tenant has been deleted since."),
  })
  .meta({ id: "UsageDay" });
export type UsageDay = z.infer<typeof usageDaySchema>;

const pointSchema = z.object({
  at: z.iso.datetime(),
  messages: z.number().optional(),
  bytes: z.number().optional(),
  intake: z.number().optional().describe("Messages a second since the point before."),
  backlog: z.number().optional().describe("A consumer's."),
});
export type Point = z.infer<typeof pointSchema>;

const forecastSchema = z.object({
  limit: z.enum(["max_bytes", "max_msgs"]),
  at: z.iso.datetime(),
  refuses: z.boolean().describe("From then on it refuses new messages. Otherwise it discards the oldest."),
});
export type Forecast = z.infer<typeof forecastSchema>;

export const samplesSchema = z
  .object({
    since: z.iso.datetime(),
    until: z.iso.datetime(),
    points: z.array(pointSchema).describe("Oldest first. The last is from now, if the server answers."),
    runs: z
      .array(runHeadSchema.pick({ id: true, status: true, ref: true, createdAt: true }))
      .describe("The latest 100 that had a step for it in this time."),
    forecast: forecastSchema.nullable().describe("The limit that it reaches first at this rate, within a year."),
  })
  .meta({ id: "Samples" });
export type Samples = z.infer<typeof samplesSchema>;
