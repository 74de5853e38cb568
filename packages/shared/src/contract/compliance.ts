// How the console and the command put the fleet's breaches into words.
import { compareText, formatCount } from "../values/index.ts";
import type { Breach, Compliance } from "./policies.ts";

export type BrokenRule = Pick<Breach, "policy" | "rule" | "enforce" | "detail"> & { breaches: Breach[] };

/** A rule that fails to evaluate has other words, and so a group of its own. */
export function byRule(breaches: readonly Breach[]): BrokenRule[] {
  const groups = new Map<string, BrokenRule>();
  for (const breach of breaches) {
    const { policy, rule, enforce, detail } = breach;
    const key = `${policy} ${rule} ${detail}`;
    const group = groups.get(key) ?? { policy, rule, enforce, detail, breaches: [] };
    group.breaches.push(breach);
    groups.set(key, group);
  }
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, group]) => group);
}

interface ComplianceVerdict {
  tone: "success" | "warning" | "danger" | "neutral";
  headline: string;
  detail: string;
}

export function complianceVerdict({ items, tenants, rules }: Omit<Compliance, "nextCursor">): ComplianceVerdict {
  if (rules === 0) return { tone: "neutral", headline: "No rules", detail: "Nothing was checked." };
  const resources = tenants.reduce((sum, tenant) => sum + tenant.resources, 0);
  const unknown = tenants.filter(({ status }) => status === "unknown").length;
  const detail = [
    `Checked ${formatCount(resources, "resource")} in ${formatCount(tenants.length, "tenant")} against ${formatCount(rules, "rule")}.`,
    ...(unknown > 0 ? [`${formatCount(unknown, "tenant")} could not be read in full, and may have more.`] : []),
  ].join(" ");
  if (items.length === 0)
    return unknown > 0
      ? { tone: "warning", headline: "No known breaches", detail }
      : { tone: "success", headline: "No breaches", detail };
  const caught = formatCount(new Set(items.map(({ tenant }) => tenant)).size, "tenant");
  return {
    tone: "danger",
    headline: `${formatCount(items.length)} ${items.length === 1 ? "breach" : "breaches"} in ${caught}`,
    detail,
  };
}
