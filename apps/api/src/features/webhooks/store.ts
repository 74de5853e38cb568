import { randomBytes } from "node:crypto";
import { isIP } from "node:net";
import { checkWith, parseJson, quote, stringifyJson, type Webhook, webhookInputSchema } from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { etagOf, invalidAt, notFound, valid } from "../../http/index.ts";
import { type AllowList, refusal } from "../../nats/allow-list.ts";
import { lockName, type rows, type SecretBox, type Tx } from "../../platform/index.ts";
import { hostOf } from "./send.ts";

export type WebhookRow = rows.Webhook;
export type WebhookBody = Pick<Webhook, "url" | "events" | "tenants" | "enabled">;

export const bodyOf = (row: WebhookRow) => parseJson<WebhookBody>(row.body);
export const lockWebhook = (tx: Tx, name: string) => lockName(tx, `webhook/${name}`);
export const secretOf = (secrets: SecretBox, row: WebhookRow) => secrets.open(row.secret, `webhook/${row.name}`);
export const newSecret = (secrets: SecretBox, name: string) =>
  secrets.seal(`whsec_${randomBytes(32).toString("base64")}`, `webhook/${name}`);

/** Throws 422. A host name is checked whenever it is dialled, since what it resolves to can change. */
export function readWebhook(given: unknown, allowList: AllowList, current: WebhookRow | null): WebhookBody {
  const { url, events = null, tenants = null, enabled = true } = valid(checkWith(webhookInputSchema, given));
  // Deleting its last tenant empties the list, and the rest must stay editable.
  if (tenants?.length === 0 && (!current || bodyOf(current).tenants?.length !== 0))
    throw invalidAt("/tenants", "Name a tenant, or leave this out for all.");
  const host = hostOf(new URL(url));
  const detail = isIP(host) && refusal(allowList, host, host);
  if (detail) throw invalidAt("/url", detail);
  return { url, events, tenants, enabled };
}

export async function describeWebhook(tx: Tx, row: WebhookRow): Promise<Webhook> {
  const { name, createdAt, updatedAt } = row;
  const last = await tx.webhookDelivery.findFirst({
    where: { webhookName: name, lastAttemptAt: { not: null } },
    select: { error: true },
    orderBy: { lastAttemptAt: "desc" },
  });
  const times = { createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
  return { name, ...bodyOf(row), failure: last?.error ?? null, ...times };
}

export async function findWebhook(tx: Tx, name: string): Promise<WebhookRow> {
  const row = await tx.webhook.findUnique({ where: { name } });
  if (!row) throw notFound(`There is no webhook ${quote(name)}.`);
  return row;
}

/** Call it with the webhook locked. */
export async function saveWebhook(tx: Tx, secrets: SecretBox, actor: Actor, name: string, body: WebhookBody) {
  const before = await tx.webhook.findUnique({ where: { name } });
  const data = { body: stringifyJson(body), etag: etagOf(body), updatedAt: new Date() };
  if (before?.etag === data.etag) return before;
  const saved = before
    ? await tx.webhook.update({ where: { name }, data })
    : await tx.webhook.create({ data: { name, ...data, secret: newSecret(secrets, name) } });
  await auditWebhook(tx, actor, before ? "update" : "create", name, { before, after: saved });
  return saved;
}

export function auditWebhook(
  tx: Tx,
  actor: Actor,
  verb: string,
  name: string,
  { before, after }: { before?: WebhookRow | null; after?: WebhookRow } = {},
): Promise<void> {
  // Many receivers have a token in their path, and the audit log keeps what it is given for good.
  const shown = (row?: WebhookRow | null) => row && { ...bodyOf(row), url: new URL(bodyOf(row).url).origin };
  const event = { actor, action: `webhook.${verb}`, target: `webhook/${name}` };
  return audit(tx, { ...event, before: shown(before), after: shown(after) });
}

/** For a deleted tenant, so that a later one with its slug is not told to the same receivers. */
export async function withdrawFromWebhooks(tx: Tx, actor: Actor, slug: string): Promise<void> {
  for (const row of await tx.webhook.findMany({ orderBy: { name: "asc" } })) {
    if (!bodyOf(row).tenants?.includes(slug)) continue;
    await lockWebhook(tx, row.name);
    const before = await findWebhook(tx, row.name);
    const body = { ...bodyOf(before), tenants: bodyOf(before).tenants?.filter((each) => each !== slug) ?? null };
    const data = { body: stringifyJson(body), etag: etagOf(body), updatedAt: new Date() };
    const after = await tx.webhook.update({ where: { name: row.name }, data });
    await auditWebhook(tx, actor, "update", row.name, { before, after });
  }
}
