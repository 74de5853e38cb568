import { dataOf } from "@headgate/client";
import type { Blocker, Resource, ResourceDetail } from "@headgate/shared/contract";
import { formatValue, HIDDEN } from "@headgate/shared/fields";
import { fieldAt, parseAddress } from "@headgate/shared/kinds";
import { approximateSize, formatCount, quote } from "@headgate/shared/values";
import type { Command } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { show, warn } from "../output/print.ts";
import { type Style, statusText } from "../output/style.ts";
import { type Columns, facts, showTable, table } from "../output/table.ts";
import { blockerFaults } from "../views/plan.ts";
import { group, subcommand, tenantOption } from "./options.ts";

export function resourceCommands(program: Command): void {
  const resources = group(program, "resources", "See a tenant's streams, consumers and buckets, live", [
    "headgate resources --tenant acme",
    "headgate resources show stream/ORDERS --tenant acme",
  ]);

  resources
    .command("list", { isDefault: true })
    .description("List them, with their state")
    .addOption(tenantOption())
    .action(async ({ tenant: slug }) => {
      let blockers: Blocker[] = [];
      const items = await listed(async (query) => {
        const page = await api().GET("/tenants/{slug}/resources", { params: { path: { slug }, query } });
        const { blockers: found = [], unread = [] } = page.data ?? {};
        blockers = [...found, ...unread.filter(({ detail }) => !found.some((each) => each.detail === detail))];
        return page;
      });
      showTable(items, "resources", {
        address: (resource) => resource.address,
        state: ({ state, action, stalled }, style) =>
          statusText(state, style) + (action ? ` (${action})` : "") + (stalled ? style.yellow(", not copying") : ""),
        protected: (resource) => (resource.protected ? "yes" : null),
        messages: ({ live }) => (live?.messages === undefined ? null : formatCount(live.messages)),
        size: ({ live }) => (live?.bytes === undefined ? null : approximateSize(live.bytes)),
        document: (resource) => resource.document,
      });
      for (const item of items) if (troubleOf(item)) warn(`${item.address}: ${troubleOf(item)}`);
      for (const { detail } of blockerFaults(blockers)) warn(detail);
      for (const { address, stalled = [] } of items) for (const { detail } of stalled) warn(`${address}: ${detail}`);
    });

  subcommand(resources, "show", "Show one, with each value and label and where it comes from")
    .argument("<address>", "such as stream/ORDERS or consumer/ORDERS.billing")
    .addOption(tenantOption())
    .action(async (address: string, { tenant: slug }) => {
      const kind = parseAddress(address)?.kind;
      if (!kind) throw usage(`${quote(address)} is not an address. Write it like stream/ORDERS.`);
      const path = { slug, kind, name: address.slice(kind.length + 1) };
      const call = api().GET("/tenants/{slug}/resources/{kind}/{name}", { params: { path } });
      show((await dataOf(call)) as ResourceDetail, resourceView);
    });
}

const MISHAPS = {
  deleted: "deleted outside Headgate",
  remade: "deleted and made again outside Headgate",
  taken: "its name is taken on the server",
};

function troubleOf({ mishap, failure }: Pick<Resource, "mishap" | "failure">): string | undefined {
  return mishap ? MISHAPS[mishap] : failure && `its last step failed: ${failure.detail}`;
}

function resourceView(resource: ResourceDetail, style: Style): string[] {
  const { address, definedAt, live } = resource;
  const labels = Object.entries(resource.effectiveLabels).map(([key, label]) => ({ key, ...label }));
  const heading = {
    address,
    state: statusText(resource.state, style),
    stalled: resource.stalled?.map(({ detail }) => detail).join(" "),
    connection: resource.connection.profile,
    defined: definedAt && [definedAt.document, definedAt.line].filter(Boolean).join(":"),
    protected: resource.protected ? `yes, by the ${resource.protectedBy}` : "no",
    revision: live?.revision,
    messages: live?.messages,
    backlog: live?.backlog,
    pending: live?.pending,
    trouble: troubleOf(resource),
  };
  const values = table(
    resource.values.filter(({ desired, live, hidden }) => desired !== null || live !== null || hidden),
    {
      field: ({ path }) => path,
      desired: ({ path, desired, hidden }) => formatValue(fieldAt(address, path), desired ?? (hidden ? HIDDEN : null)),
      live: ({ path, live, drift, hidden }) =>
        formatValue(fieldAt(address, path), live ?? (hidden ? HIDDEN : null)) + (drift ? style.yellow(" (drift)") : ""),
      from: ({ origin }) => origin,
    },
    style,
  );
  const section = <T>(items: T[], columns: Columns<T>) =>
    items.length > 0 ? ["", ...table(items, columns, style)] : [];
  return [
    ...facts(heading, style),
    "",
    ...values,
    ...section(labels, { label: ({ key }) => key, value: ({ value }) => value, from: ({ origin }) => origin }),
    ...section(resource.dependents, {
      dependent: ({ address }) => address,
      as: ({ as }) => as,
      of: ({ of }) => of,
      backlog: ({ backlog }) => backlog,
    }),
  ];
}
