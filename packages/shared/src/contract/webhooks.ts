import { z } from "zod";
import { slugSchema } from "./documents.ts";

export const WEBHOOK_EVENTS = [
  "run.succeeded",
  "run.failed",
  "run.stale",
  "run.cancelled",
  "run.waiting",
  "approval.requested",
  "approval.given",
  "drift.found",
  "drift.cleared",
  "health.raised",
  "health.cleared",
  "rollout.succeeded",
  "rollout.failed",
  "rollout.partial",
  "rollout.halted",
  "rollout.cancelled",
] as const;
export const webhookEventSchema = z.enum(WEBHOOK_EVENTS);
export type WebhookEvent = z.infer<typeof webhookEventSchema>;

export const webhookInputSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, normalize: true, error: "Expected a URL such as https://hooks.example.com/headgate." })
    .max(2000)
    .refine(
      (url) => !/^https?:\/\/[^/]*@/.test(url),
      "Leave the login out of the URL. The receiver checks each request's signature instead.",
    ),
  events: z
    .array(webhookEventSchema)
    .min(1, "Name an event, or leave this out for all.")
    .max(100)
    .nullish()
    .describe("Leave out, or null, for all."),
  tenants: z
    .array(slugSchema)
    .max(10_000)
    .nullish()
    .describe("Leave out, or null, for all. A rollout's own events go only to webhooks for all tenants."),
  enabled: z.boolean().optional().describe("While false, events are dropped. The default is true."),
});

export const deliverySchema = z
  .object({
    id: z.string().describe("Sent as webhook-id, the same in every attempt."),
    event: z.enum([...WEBHOOK_EVENTS, "ping"]),
    tenant: z.string().nullable(),
    status: z.enum(["pending", "delivered", "failed"]),
    attempts: z.int(),
    responseStatus: z.int().nullable().describe("Of the last attempt; null if it got no answer."),
    error: z.string().nullable().describe("Why the last attempt failed."),
    payload: z.string().describe("The body, as it is signed and sent."),
    createdAt: z.iso.datetime(),
    lastAttemptAt: z.iso.datetime().nullable(),
    nextAttemptAt: z.iso.datetime().nullable(),
  })
  .meta({ id: "WebhookDelivery" });
export type WebhookDelivery = z.infer<typeof deliverySchema>;

export const webhookSchema = z
  .object({
    name: z.string(),
    url: z.string(),
    events: z.array(webhookEventSchema).nullable().describe("null for all."),
    tenants: z.array(z.string()).nullable().describe("null for all."),
    enabled: z.boolean(),
    failure: z.string().nullable().describe("Why the latest attempt to deliver failed; null if it did not."),
    secret: z.string().optional().describe("Shown once, in the answer that creates the webhook or renews its secret."),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhookSchema>;

/** The body of a request to a webhook. */
export interface WebhookPayload {
  type: WebhookDelivery["event"];
  /** When it happened, not when it was sent. */
  timestamp: string;
  data: {
    tenant: string | null;
    actor: string;
    detail: string | null;
    /** Its page in the console, if HEADGATE_PUBLIC_URL is set. */
    url: string | null;
    runId?: string;
    planId?: string;
    fleetPlanId?: string;
    rolloutId?: string;
    ref?: string;
    /** What has drifted. */
    addresses?: string[];
    /** Of a health finding. */
    address?: string;
    code?: string;
    severity?: string;
    since?: string;
  };
}
