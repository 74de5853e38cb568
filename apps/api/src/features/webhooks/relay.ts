import type { WebhookPayload } from "@headgate/shared";
import type { Platform, Tx } from "../../platform/index.ts";
import { type Deliveries, newDelivery } from "./deliveries.ts";
import { eventsOf } from "./payloads.ts";
import { bodyOf, type WebhookBody } from "./store.ts";

/** Entries in one transaction, which on the embedded database holds up everything else. */
const BATCH = 25;

/** Empties the outbox into deliveries. An entry leaves it in the transaction that queues them, so none is lost or doubled. */
export async function relay({ db, config, stopping }: Platform, deliveries: Deliveries): Promise<void> {
  async function relayBatch(tx: Tx): Promise<number> {
    const taken = await tx.$queryRaw<{ id: bigint }[]>`
      DELETE FROM webhook_outbox WHERE audit_id = ANY(ARRAY(
        SELECT audit_id FROM webhook_outbox ORDER BY audit_id LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
      RETURNING audit_id AS id`;
    const ids = taken.map(({ id }) => id);
    const audited = await eventsOf(tx, ids, config.publicUrl);
    for (const webhook of audited.length > 0 ? await tx.webhook.findMany() : []) {
      const body = bodyOf(webhook);
      const payloads = audited.flatMap(({ payload, parts }) => (body.tenants ? [payload, ...parts] : payload));
      const wanted = payloads.filter((payload) => wants(body, payload)).map((each) => newDelivery(webhook.name, each));
      await deliveries.queue(tx, wanted);
    }
    return taken.length;
  }

  let more = (await db.webhookOutbox.findFirst()) !== null;
  while (more && !stopping.aborted) more = (await db.$transaction(relayBatch)) === BATCH;
}

function wants({ enabled, events, tenants }: WebhookBody, { type, data }: WebhookPayload): boolean {
  return enabled && (events?.some((event) => event === type) ?? true) && (tenants?.includes(data.tenant ?? "") ?? true);
}
