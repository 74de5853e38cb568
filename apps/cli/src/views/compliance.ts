import { type Breach, byRule, type Compliance, complianceVerdict } from "@headgate/shared/contract";
import type { Style } from "../output/style.ts";
import { align } from "../output/table.ts";
import { wrap } from "../output/text.ts";

export type ShownCompliance = Omit<Compliance, "nextCursor">;

function placeOf({ managed, document, line }: Breach): string {
  if (!managed) return "unmanaged";
  return line ? `${document}:${line}` : (document ?? "");
}

/** Each broken rule with what breaks it, then the tenants that could not be checked. */
export function complianceView(compliance: ShownCompliance, style: Style): string[] {
  const rules = byRule(compliance.items).flatMap(({ policy, rule, enforce, detail, breaches }) => [
    `${style.bold(`${policy}: ${rule}`)} ${enforce === "warn" ? style.yellow("warn") : style.red("block")}`,
    ...wrap(detail, style.width - 2).map((line) => `  ${line}`),
    ...align(breaches.map((each) => [`    ${each.tenant}`, each.address, style.dim(placeOf(each))])),
    "",
  ]);
  const unknown = compliance.tenants
    .filter(({ status }) => status === "unknown")
    .map(({ tenant, detail }) => `${style.yellow("unknown:")} ${tenant}: ${detail}`);
  const { tone, headline, detail } = complianceVerdict(compliance);
  const colour = { success: style.green, warning: style.yellow, danger: style.red, neutral: style.dim }[tone];
  return [...rules, ...unknown, ...(unknown.length > 0 ? [""] : []), `${colour(style.bold(`${headline}.`))} ${detail}`];
}
