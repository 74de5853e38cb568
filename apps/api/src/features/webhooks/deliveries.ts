import { randomUUID } from "node:crypto";
import { stringifyJson, type WebhookDelivery, type WebhookPayload } from "@headgate/shared";
import { milliseconds, type rows, type Tx } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { type SendResult, send } from "./send.ts";
import { bodyOf, secretOf, type WebhookRow } from "./store.ts";

const QUEUE = "webhooks";
const CONCURRENCY = 64;
/** The wait after each failed attempt: ten attempts in about a day. */
const RETRY_MS = ["1s", "5s", "30s", "5m", "30m", "2h", "5h", "8h", "8h"].map(milliseconds);
const DISABLED: SendResult = { responseStatus: null, error: "The webhook has been disabled." };

type DeliveryRow = rows.WebhookDelivery;
/** A job may run twice. `attempts` tells the second time that its attempt has been made. */
type Job = Pick<DeliveryRow, "id" | "attempts">;

export function newDelivery(webhookName: string, payload: WebhookPayload) {
  const { type: event, data } = payload;
  return {
    id: randomUUID(),
    webhookName,
    event,
    tenant: data.tenant,
    payload: stringifyJson(payload),
    status: "pending",
    attempts: 0,
    nextAttemptAt: new Date(),
  };
}

export function describeDelivery({ webhookName: _, resends, ...row }: DeliveryRow): WebhookDelivery {
  return {
    ...row,
    attempts: row.attempts + resends,
    event: row.event as WebhookDelivery["event"],
    status: row.status as WebhookDelivery["status"],
    createdAt: row.createdAt.toISOString(),
    lastAttemptAt: row.lastAttemptAt?.toISOString() ?? null,
    nextAttemptAt: row.nextAttemptAt?.toISOString() ?? null,
  };
}

function afterAttempt(sent: SendResult, attempts: number, retryMs?: number) {
  const nextAttemptAt = sent.error && retryMs ? new Date(Date.now() + retryMs) : null;
  const status = nextAttemptAt ? "pending" : sent.error ? "failed" : "delivered";
  return { ...sent, status, attempts: attempts + 1, lastAttemptAt: new Date(), nextAttemptAt };
}

/** Sends each delivery at least once, and keeps what became of it. */
export class Deliveries {
  constructor(private readonly services: Services) {}

  start(): Promise<void> {
    const { jobs } = this.services.platform;
    return jobs.work<Job>(QUEUE, { concurrency: CONCURRENCY }, (job, signal) => this.#attempt(job, signal));
  }

  async queue(tx: Tx, deliveries: ReturnType<typeof newDelivery>[]): Promise<void> {
    await tx.webhookDelivery.createMany({ data: deliveries });
    for (const { id, attempts } of deliveries)
      await this.services.platform.jobs.enqueue(QUEUE, { id, attempts }, { tx });
  }

  /** One attempt for a caller who waits for it, and so is not retried. */
  async ping(webhook: WebhookRow, actor: string): Promise<DeliveryRow> {
    const data = { tenant: null, actor, detail: `A test of the webhook ${webhook.name}.`, url: null };
    const delivery = newDelivery(webhook.name, { type: "ping", timestamp: new Date().toISOString(), data });
    const outcome = afterAttempt(await this.#send(webhook, delivery), 0);
    return this.services.platform.db.webhookDelivery.create({ data: { ...delivery, ...outcome } });
  }

  /** One more attempt, now. If it fails, a pending delivery keeps to its schedule. */
  async resend(webhook: WebhookRow, delivery: DeliveryRow): Promise<DeliveryRow> {
    const { db } = this.services.platform;
    const sent = await this.#send(webhook, delivery);
    const data = sent.error
      ? { ...sent, lastAttemptAt: new Date(), resends: { increment: 1 } }
      : afterAttempt(sent, delivery.attempts);
    return db.webhookDelivery.update({ where: { id: delivery.id }, data });
  }

  async #attempt({ id, attempts }: Job, stopping: AbortSignal): Promise<void> {
    const { db, jobs } = this.services.platform;
    const where = { id, attempts, status: "pending" };
    const delivery = await db.webhookDelivery.findFirst({ where, include: { webhook: true } });
    if (!delivery) return;
    const { enabled } = bodyOf(delivery.webhook);
    const sent = enabled ? await this.#send(delivery.webhook, delivery) : DISABLED;
    // An attempt that was cut short does not count: the job comes back after the next start.
    if (sent.error) stopping.throwIfAborted();
    const delayMs = enabled ? RETRY_MS[attempts] : undefined;
    const data = afterAttempt(sent, attempts, delayMs);
    await db.$transaction(async (tx) => {
      const { count } = await tx.webhookDelivery.updateMany({ where, data });
      if (count > 0 && data.nextAttemptAt) await jobs.enqueue(QUEUE, { id, attempts: data.attempts }, { tx, delayMs });
    });
  }

  #send(webhook: WebhookRow, { id, payload }: Pick<DeliveryRow, "id" | "payload">): Promise<SendResult> {
    const { secrets, stopping } = this.services.platform;
    const message = { url: bodyOf(webhook).url, secret: secretOf(secrets, webhook), id, payload };
    return send(message, this.services.pool.allowList, stopping);
  }
}
