import { describePlace, invalidAt, placeKey } from "../../resolve/index.ts";
import type { Analysis } from "../kind.ts";

const OUTAGES_LISTED = 100;

/** A managed resource that cannot be observed blocks the plan; a server still to come only warns. */
export function checkReach({ items, input, findings }: Pick<Analysis, "items" | "input" | "findings">): void {
  const { documents } = input.resolved;
  const listed = new Map<unknown, number>();
  const awaited = new Set<string>();
  for (const item of items) {
    if (item.outage) {
      const { cause, place } = item.outage;
      listed.set(cause, (listed.get(cause) ?? 0) + 1);
      if ((listed.get(cause) ?? 0) <= OUTAGES_LISTED) {
        // A place that cannot be used at all is a fault in the definition that names it.
        const site = cause.code === "invalid" && place === item.definition.place ? item.desired?.site : undefined;
        const at =
          site && invalidAt(documents, { ...site, pointer: `${site.pointer}/connection` }, cause.detail, item.address);
        findings.block(item, cause.code, cause.detail, { ...at, connection: place.profile });
      }
    }
    const { place } = item.definition;
    if (item.deferred && item.account?.assumed && !awaited.has(placeKey(place))) {
      awaited.add(placeKey(place));
      const detail =
        item.record || item.withheld
          ? `What is managed through ${describePlace(place)} was not compared with its server. ${item.deferred}`
          : `The connection ${describePlace(place)} is not there yet, so a run will wait for it, and a rollout will skip the tenant. ${item.deferred}`;
      findings.warnings.push({ code: "deferred", address: item.address, connection: place.profile, detail });
    } else if (item.deferred && !item.account?.assumed && !item.parent?.deferred)
      findings.warn(item, "deferred", `${item.deferred} A run will wait for it, and a rollout will skip the tenant.`);
  }
}
