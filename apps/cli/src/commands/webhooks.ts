import { dataOf } from "@headgate/client";
import type { WebhookDelivery } from "@headgate/shared/contract";
import { type Command, Option } from "commander";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { done, note } from "../output/print.ts";
import { statusText } from "../output/style.ts";
import { showTable } from "../output/table.ts";
import { shortTime } from "../output/text.ts";
import { showYaml } from "../output/yaml.ts";
import { group, limitOption, nameArgument, repeatable, subcommand } from "./options.ts";

const at = (name: string) => ({ params: { path: { name } } });

export function webhookCommands(program: Command): void {
  const webhooks = group(program, "webhooks", "Send signed events about runs, approvals and drift", [
    "headgate webhooks set alerts --to https://hooks.example.com/headgate --event run.failed --event drift.found",
    "headgate webhooks ping alerts",
  ]);
  const verb = (name: string, description: string) =>
    subcommand(webhooks, name, description).argument("<name>", "the webhook", nameArgument);

  subcommand(webhooks, "list", "List the webhooks").action(async () => {
    showTable(await listed((query) => api().GET("/webhooks", { params: { query } })), "webhooks", {
      name: (webhook) => webhook.name,
      status: ({ enabled, failure }, style) =>
        statusText(enabled ? (failure ? "failing" : "active") : "disabled", style),
      events: ({ events }) => events?.join(", ") ?? "all",
      tenants: ({ tenants }) => tenants?.join(", ") ?? "all",
      to: (webhook) => webhook.url,
    });
  });

  verb("get", "Print a webhook").action(async (name: string) =>
    showYaml(await dataOf(api().GET("/webhooks/{name}", at(name)))),
  );

  verb("set", "Create a webhook and print its secret, or change only what is given")
    .option("--to <url>", "where events are posted")
    .addOption(repeatable("--event <name>", "send only this, such as run.failed"))
    .addOption(new Option("--all-events", "lift the limit to some events").conflicts("event"))
    .addOption(repeatable("-t, --tenant <slug>", "send only this tenant's"))
    .addOption(new Option("--all-tenants", "lift the limit to some tenants").conflicts("tenant"))
    .addOption(new Option("--disable", "drop its events").conflicts("enable"))
    .option("--enable", "send them again")
    .action(async (name: string, { to, event, allEvents, tenant, allTenants, disable, enable }) => {
      const body = {
        url: to,
        events: allEvents ? null : event,
        tenants: allTenants ? null : tenant,
        enabled: disable ? false : enable,
      };
      const saved = await dataOf(api().PATCH("/webhooks/{name}", { ...at(name), body }));
      if (saved.secret) note(`Created the webhook ${name}. Its signing secret is not shown again.`);
      done(saved.secret ?? `Saved the webhook ${name}.`, saved);
    });

  verb("renew-secret", "Replace its signing secret, and print the new one").action(async (name: string) => {
    const renewed = await dataOf(api().POST("/webhooks/{name}/secret", at(name)));
    done(renewed.secret ?? "", renewed);
  });

  verb("ping", "Send a test event").action(async (name: string) =>
    showDelivery(await dataOf(api().POST("/webhooks/{name}/ping", at(name)))),
  );

  verb("deliveries", "List what was sent, newest first")
    .addOption(new Option("--status <status>", "only these").choices(["pending", "delivered", "failing", "failed"]))
    .addOption(limitOption())
    .action(async (name: string, { status, limit }) => {
      const items = await listed(
        (page) => api().GET("/webhooks/{name}/deliveries", { params: { path: { name }, query: { ...page, status } } }),
        limit,
      );
      showTable(items, "deliveries", {
        id: (delivery) => delivery.id,
        at: (delivery) => shortTime(delivery.createdAt),
        event: (delivery) => delivery.event,
        tenant: (delivery) => delivery.tenant,
        status: (delivery, style) => statusText(delivery.status, style),
        attempts: (delivery) => delivery.attempts,
        error: (delivery) => delivery.error,
      });
    });

  verb("resend", "Send a delivery again")
    .argument("<id>", "the delivery", nameArgument)
    .action(async (name: string, id: string) => {
      const call = api().POST("/webhooks/{name}/deliveries/{id}/resend", {
        params: { path: { name, id } },
      });
      showDelivery(await dataOf(call));
    });

  verb("delete", "Delete a webhook and its deliveries").action(async (name: string) => {
    await api().DELETE("/webhooks/{name}", at(name));
    done(`Deleted the webhook ${name}.`, { deleted: name });
  });
}

function showDelivery(delivery: WebhookDelivery): void {
  if (delivery.error)
    throw new Failure("not-delivered", `It was not delivered. ${delivery.error}`, { members: { delivery } });
  done(`Delivered. The receiver answered ${delivery.responseStatus}.`, delivery);
}
