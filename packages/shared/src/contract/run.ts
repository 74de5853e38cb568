import { z } from "zod";
import { actionSchema, planRequestSchema, RUN_STATUSES, runStatusSchema } from "./plan.ts";

export const applyRequestSchema = z.strictObject({
  acknowledge: z
    .array(z.string().max(700))
    .optional()
    .describe("CODE:ADDRESS, where the address may be a glob. A bare CODE is taken only with a stored plan's id."),
  timeout: z
    .union([z.string(), z.number()])
    .optional()
    .describe("How long deferred steps wait, such as 10m (the default). At most 1h; 0 skips them."),
  snapshot: z.boolean().optional().describe("false skips the snapshots, for erasure."),
});
export type ApplyRequest = z.infer<typeof applyRequestSchema>;

export const planAndApplyRequestSchema = z.strictObject({
  ...planRequestSchema.omit({ preview: true }).shape,
  ...applyRequestSchema.shape,
});

export const failureSchema = z.object({
  code: z.string(),
  detail: z.string(),
  natsCode: z.int().optional().describe("The server's own err_code."),
});
export type Failure = z.infer<typeof failureSchema>;

export const transferSchema = z
  .object({
    activity: z.enum(["saving", "checking", "restoring", "catching-up"]),
    bytes: z.number(),
    total: z.number().describe("While saving, the stream's size: a snapshot is compressed, so it may end sooner."),
  })
  .meta({ id: "Transfer" });
export type Transfer = z.infer<typeof transferSchema>;

export const runStepSchema = z
  .object({
    address: z.string(),
    action: actionSchema,
    status: z
      .enum([...RUN_STATUSES, "pending", "skipped", "unknown"])
      .describe("unknown: a write was sent and got no answer. The step is settled when the server is back."),
    error: failureSchema.nullable(),
    waitingFor: z.string().optional().describe("Why a waiting step cannot go on yet."),
    transfer: transferSchema.optional().describe("While the step moves a snapshot."),
    snapshotId: z
      .string()
      .optional()
      .describe(
        "The snapshot that the step took. Restoring it undoes the loss. Absent if the step left all as it was.",
      ),
    snapshotGone: z.literal(true).optional().describe("That snapshot has since expired or been deleted."),
    interruptedMs: z
      .number()
      .optional()
      .describe(
        "How long the step left publishers without an answer, over all its attempts. Not for a stream that it deletes for good.",
      ),
    discarded: z
      .number()
      .optional()
      .describe(
        "Where the plan counted a loss: how many stored messages really went. Absent where that cannot be known.",
      ),
  })
  .meta({ id: "RunStep" });
export type RunStep = z.infer<typeof runStepSchema>;
export type StepStatus = RunStep["status"];

/** A run in a list. */
export const runHeadSchema = z.object({
  id: z.string(),
  planId: z.string().nullable().describe("null while a one-call apply waits for its turn to be planned."),
  tenant: z.string(),
  status: runStatusSchema,
  error: failureSchema.nullable(),
  author: z.string(),
  ref: z.string().nullable(),
  createdAt: z.iso.datetime(),
  startedAt: z.iso.datetime().nullable(),
  endedAt: z.iso.datetime().nullable(),
  waitsUntil: z.iso.datetime().nullable().describe("When a waiting run gives up."),
  progress: z.object({ done: z.int(), total: z.int() }),
});
export type RunHead = z.infer<typeof runHeadSchema>;

export const runSchema = runHeadSchema.extend({ steps: z.array(runStepSchema) }).meta({ id: "Run" });
export type Run = z.infer<typeof runSchema>;

/**
 * The server-sent events of a run, by name. `run` comes first and whenever the status changes, and
 * the stream closes after the one in which the run has ended. `step` replaces the step at `index`.
 */
export interface RunEvents {
  run: Run;
  step: RunStep & { index: number };
}
