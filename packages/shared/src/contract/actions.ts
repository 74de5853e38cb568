import { z } from "zod";
import { documentNameSchema } from "./documents.ts";

export const ACTION_TYPES = ["purge", "delete-message", "skip-message", "reset", "pause", "resume"] as const;
export const MOST_ACTIONS = 100;

const DIGITS = "Give a sequence number: a whole number, or its digits as text.";
export const sequenceTextSchema = z.string().regex(/^\d{1,19}$/, DIGITS);
const sequenceSchema = z.union([z.int().min(0, DIGITS), sequenceTextSchema], DIGITS);

const target = {
  address: z.string().max(600).describe("Managed or not, such as stream/ORDERS or consumer/ORDERS.billing."),
  connection: documentNameSchema
    .optional()
    .describe("For an unmanaged resource that several of the tenant's connections have: which one."),
};

export const actionRequestSchema = z
  .discriminatedUnion("type", [
    z.strictObject({
      type: z.literal("purge"),
      ...target,
      subject: z.string().max(4000).optional().describe("Only messages on this subject, which may have wildcards."),
      before: sequenceSchema.optional().describe("Only messages below this sequence."),
      keep: z.int().min(0).optional().describe("Leave this many of the newest. It excludes before."),
    }),
    z.strictObject({ type: z.literal("delete-message"), ...target, seq: sequenceSchema }),
    z.strictObject({ type: z.literal("skip-message"), ...target, seq: sequenceSchema }),
    z.strictObject({
      type: z.literal("reset"),
      ...target,
      to: z
        .union([z.int().min(0, DIGITS), z.string().max(100)])
        .describe("The next sequence to deliver, an RFC 3339 time, start or end."),
    }),
    z.strictObject({
      type: z.literal("pause"),
      ...target,
      until: z.string().max(100).describe("An RFC 3339 time, or a duration from now such as 30m."),
    }),
    z.strictObject({ type: z.literal("resume"), ...target }),
  ])
  .meta({ id: "ActionRequest" });
export type ActionRequest = z.infer<typeof actionRequestSchema>;

export const actionsSchema = z
  .array(actionRequestSchema)
  .min(1, "Name an action, or leave actions out.")
  .max(MOST_ACTIONS, `A plan holds at most ${MOST_ACTIONS} actions. Split them, or purge instead.`);
