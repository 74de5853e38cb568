import { type Change, type Hazard, saidOf } from "@headgate/shared/contract";
import { lostMessages } from "./verdict.ts";

/** What one acknowledgement covers: the hazards with one code at one address. */
export interface Risk {
  /** `CODE:ADDRESS`. */
  acknowledgement: string;
  code: Hazard["code"];
  address: string;
  hazards: Hazard[];
  lost: string | undefined;
  /** In a fleet plan, those that have it or, if some lose messages today, only those. */
  tenants: string[];
}

/** Those that lose messages come first. */
export function risksOf(changes: readonly (Pick<Change, "address" | "hazards"> & { tenants?: string[] })[]): Risk[] {
  const risks = new Map<string, Omit<Risk, "lost">>();
  for (const { address, hazards, tenants = [] } of changes) {
    for (const code of new Set(hazards.map((hazard) => hazard.code))) {
      const acknowledgement = `${code}:${address}`;
      const risk = risks.get(acknowledgement) ?? { acknowledgement, code, address, hazards: [], tenants: [] };
      const own = hazards.filter((hazard) => hazard.code === code);
      const [loses, othersLose] = [own, risk.hazards].map((each) => lostMessages(each) !== undefined);
      if (loses && !othersLose) risk.tenants = [];
      if (loses || !othersLose) risk.tenants = risk.tenants.concat(tenants);
      risk.hazards = loses && !othersLose ? own.concat(risk.hazards) : risk.hazards.concat(own);
      risks.set(acknowledgement, risk);
    }
  }
  return [...risks.values()]
    .map((risk) => ({ ...risk, lost: lostMessages(risk.hazards) }))
    .sort((a, b) => Number(b.lost !== undefined) - Number(a.lost !== undefined));
}

/** In a fleet plan, the words are those of one tenant. */
export function describeRisk({ hazards, tenants: [first, ...others] }: Risk): string {
  const details = hazards.map(({ detail }) => detail);
  if (first === undefined) return details.join(" ");
  const [detail = ""] = details;
  const isShared = new Set(details).size === 1 && !lostMessages(hazards);
  return others.length === 0 || isShared ? detail : saidOf(first, detail);
}
