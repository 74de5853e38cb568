import { deliverySchema, documentNameSchema, webhookInputSchema, webhookSchema } from "@headgate/shared";
import { z } from "zod";
import {
  type Api,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  idParams,
  listOf,
  newestFirst,
  notFound,
  requestedDocument,
  routeGroup,
  setEtag,
  timeKey,
  toPage,
  writeDocument,
} from "../../http/index.ts";
import type { Tx } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { type Deliveries, describeDelivery } from "./deliveries.ts";
import {
  auditWebhook,
  bodyOf,
  describeWebhook,
  findWebhook,
  lockWebhook,
  newSecret,
  readWebhook,
  saveWebhook,
  secretOf,
  type WebhookRow,
} from "./store.ts";

const params = z.object({ name: documentNameSchema });
const FAILING = { status: { not: "delivered" }, error: { not: null } };
const READ_ONLY = ["name", "failure", "createdAt", "updatedAt"];

export function webhookRoutes(api: Api, { platform: { db, secrets }, pool }: Services): void {
  const routes = routeGroup(api, "Webhooks");
  const withSecret = async (row: WebhookRow, tx: Tx = db) => ({
    ...(await describeWebhook(tx, row)),
    secret: secretOf(secrets, row),
  });
  const response = { 200: webhookSchema };

  routes.get("/webhooks", {
    access: "owner",
    operationId: "listWebhooks",
    summary: "List the webhooks",
    ...listOf(webhookSchema),
    async handler({ query: { limit, cursor } }) {
      const where = { name: { gt: cursorKey(cursor, /^[\w.-]+$/) } };
      const rows = await db.webhook.findMany({ where, orderBy: { name: "asc" }, take: limit + 1 });
      const page = toPage(rows, limit, ({ name }) => name);
      return { ...page, items: await Promise.all(page.items.map((row) => describeWebhook(db, row))) };
    },
  });

  documentRoutes(routes, {
    id: "Webhook",
    noun: "a webhook",
    url: "/webhooks/:name",
    params,
    input: webhookInputSchema,
    answer: webhookSchema,
    read: {
      access: "owner",
      async handler({ params: { name } }, reply) {
        const row = await findWebhook(db, name);
        setEtag(reply, row.etag);
        return describeWebhook(db, row);
      },
    },
    write: {
      access: "owner",
      async handler(request, reply) {
        const { name } = request.params;
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockWebhook(tx, name),
          read: (tx) => tx.webhook.findUnique({ where: { name } }),
          build: (row) => readWebhook(requestedDocument(request, row && bodyOf(row), READ_ONLY), pool.allowList, row),
          save: (tx, body) => saveWebhook(tx, secrets, request.actor, name, body),
        });
        return reply.statusCode === 201 ? withSecret(saved) : describeWebhook(db, saved);
      },
    },
    remove: {
      access: "owner",
      summary: "Delete a webhook and its deliveries",
      async handler(request) {
        const { name } = request.params;
        await db.$transaction(async (tx) => {
          await lockWebhook(tx, name);
          const before = await findWebhook(tx, name);
          checkPreconditions(request, before.etag);
          await tx.webhook.delete({ where: { name } });
          await auditWebhook(tx, request.actor, "delete", name, { before });
        });
      },
    },
  });

  routes.post("/webhooks/:name/secret", {
    access: "owner",
    operationId: "renewWebhookSecret",
    summary: "Replace a webhook's secret",
    description: "Every attempt from now on is signed with the new one.",
    params,
    response,
    handler: ({ actor, params: { name } }) =>
      db.$transaction(async (tx) => {
        await lockWebhook(tx, name);
        await findWebhook(tx, name);
        await auditWebhook(tx, actor, "renew-secret", name);
        return withSecret(await tx.webhook.update({ where: { name }, data: { secret: newSecret(secrets, name) } }), tx);
      }),
  });
}

export function deliveryRoutes(api: Api, { platform: { db } }: Services, deliveries: Deliveries): void {
  const routes = routeGroup(api, "Webhooks");
  const response = { 200: deliverySchema };
  const description = "Makes one attempt, also for a disabled webhook, and answers 200 with its outcome either way.";

  routes.post("/webhooks/:name/ping", {
    access: "owner",
    operationId: "pingWebhook",
    summary: "Send a test event",
    description,
    params,
    response,
    handler: async ({ actor, params: { name } }) =>
      describeDelivery(await deliveries.ping(await findWebhook(db, name), actor.name)),
  });

  routes.get("/webhooks/:name/deliveries", {
    access: "owner",
    operationId: "listWebhookDeliveries",
    summary: "List a webhook's deliveries, newest first",
    params,
    ...listOf(deliverySchema, {
      status: z
        .enum([...deliverySchema.shape.status.options, "failing"])
        .optional()
        .describe("failing: those whose last attempt failed, whether or not another is due."),
    }),
    async handler({ params: { name }, query }) {
      await findWebhook(db, name);
      const { where, ...page } = newestFirst(query);
      const { status } = query;
      const filter = { ...where, webhookName: name, ...(status === "failing" ? FAILING : { status }) };
      const rows = await db.webhookDelivery.findMany({ ...page, where: filter });
      return toPage(rows, query.limit, timeKey, describeDelivery);
    },
  });

  routes.post("/webhooks/:name/deliveries/:id/resend", {
    access: "owner",
    operationId: "resendWebhookDelivery",
    summary: "Send a delivery again",
    description,
    params: params.extend(idParams.shape),
    response,
    async handler({ params: { name, id } }) {
      const webhook = await findWebhook(db, name);
      const delivery = await db.webhookDelivery.findFirst({ where: { id, webhookName: name } });
      if (!delivery) throw notFound(`This webhook has no delivery ${id}.`);
      return describeDelivery(await deliveries.resend(webhook, delivery));
    },
  });
}
