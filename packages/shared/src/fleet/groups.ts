import type { Blocker, Change, FleetChange, FleetGroup, PlanStatus } from "../contract/index.ts";
import { type Json, mapLeaves, stringifyJson } from "../values/index.ts";

export const SLUG = "${tenant.slug}";
const NAME = "${tenant.name}";

/** One tenant's plan, reduced to what it is grouped by. */
export interface GroupablePlan {
  slug: string;
  status: PlanStatus;
  /** Its changes as planned, and again with placeholders for the tenant's slug and name if those occur. */
  forms: { key: string; changes: FleetChange[] }[];
  blockers: Blocker[];
}

export function groupablePlan(
  slug: string,
  name: string,
  status: PlanStatus,
  planned: Change[],
  blockers: Blocker[],
): GroupablePlan {
  const changes = planned.map(({ address, action, deferred, fields, hazards, recoversFrom }) => ({
    address,
    action,
    deferred,
    fields,
    hazards,
    recoversFrom,
  }));
  const keyOf = (list: FleetChange[]) =>
    stringifyJson([
      status,
      [...new Set(blockers.map(({ code }) => code))].sort(),
      // Counts differ by tenant, but losing something is not the same as losing nothing.
      list.map(({ address, action, deferred, fields, hazards }) => [
        address,
        action,
        deferred,
        fields,
        hazards.map(({ code, messages }) => [code, Boolean(messages)]),
      ]),
    ]);
  const forms = [{ key: keyOf(changes), changes }];
  const lower = forms[0]?.key.toLowerCase() ?? "";
  if (lower.includes(slug) || lower.includes(name.toLowerCase())) {
    const withPlaceholders = placeholdersFor(slug, name);
    const generic = changes.map((change) => ({
      ...change,
      address: withPlaceholders(change.address) as string,
      fields: change.fields.map((field) => ({
        ...field,
        before: withPlaceholders(field.before),
        after: withPlaceholders(field.after),
      })),
    }));
    forms.push({ key: keyOf(generic), changes: generic });
  }
  return { slug, status, forms, blockers: blockers.slice(0, 20) };
}

function placeholdersFor(slug: string, name: string): (value: Json) => Json {
  const word = (text: string) => `(?<![A-Za-z0-9])${text.replace(/[^\w\s]/g, "\\$&")}(?![A-Za-z0-9])`;
  const pattern = new RegExp(
    [slug, name, slug.toUpperCase()]
      .sort((a, b) => b.length - a.length)
      .map(word)
      .join("|"),
    "g",
  );
  const placeholder = (found: string) => (found === name && name !== slug && name !== slug.toUpperCase() ? NAME : SLUG);
  return (value) => mapLeaves(value, (leaf) => (typeof leaf === "string" ? leaf.replace(pattern, placeholder) : leaf));
}

/** Groups tenants with identical changes. Blocked and hazardous groups come first, then the small ones. */
export function groupTenants(tenants: GroupablePlan[]): FleetGroup[] {
  const sizes = new Map<string, number>();
  for (const { forms } of tenants)
    for (const key of new Set(forms.map((form) => form.key))) sizes.set(key, (sizes.get(key) ?? 0) + 1);

  const groups = new Map<string, FleetGroup>();
  for (const { slug, status, forms, blockers } of tenants) {
    // A slug such as "eu" may occur in everyone's names, so a tenant takes the form that more tenants share.
    const { key, changes } = forms.reduce((best, form) =>
      (sizes.get(form.key) ?? 0) > (sizes.get(best.key) ?? 0) ? form : best,
    );
    const group = groups.get(key);
    if (group) join(group, slug, changes);
    else groups.set(key, { tenants: [slug], status, changes: changes.map(withOwnHazards), blockers });
  }
  const rank = ({ status, changes }: FleetGroup) =>
    status === "blocked" ? 0 : changes.some(({ hazards }) => hazards.length > 0) ? 1 : status === "ready" ? 2 : 3;
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || a.tenants.length - b.tenants.length);
}

/** `join` adds to a group's hazards, which must leave the tenant's plan as it is. */
const withOwnHazards = (change: FleetChange) => ({ ...change, hazards: change.hazards.map((each) => ({ ...each })) });

function join(group: FleetGroup, slug: string, changes: FleetChange[]): void {
  group.tenants.push(slug);
  for (const [index, { hazards, recoversFrom: own }] of changes.entries()) {
    const shown = group.changes[index];
    if (own && shown?.recoversFrom) {
      const { asOf, messages } = shown.recoversFrom;
      shown.recoversFrom = { ...(own.asOf < asOf ? own : shown.recoversFrom), messages: messages + own.messages };
    }
    for (const [at, hazard] of hazards.entries()) {
      const sum = group.changes[index]?.hazards[at];
      if (!sum) continue;
      if (group.tenants.length === 2 && (sum.messages || sum.connections || sum.copies))
        sum.detail = `For ${group.tenants[0]}: ${sum.detail}`;
      for (const count of ["messages", "connections", "copies"] as const)
        if (sum[count] !== undefined) sum[count] += hazard[count] ?? 0;
      if (hazard.accuracy !== "exact") sum.accuracy = hazard.accuracy;
      if (hazard.recoverable === false) sum.recoverable = false;
    }
  }
}

/** Acknowledgements of a group's addresses, with one tenant's slug and name for the placeholders. */
export function fillPlaceholders(acknowledgements: readonly string[], slug: string, name: string): string[] {
  return acknowledgements.flatMap((text) =>
    text.includes("${tenant.")
      ? [slug, slug.toUpperCase()].map((each) => text.replaceAll(SLUG, each).replaceAll(NAME, () => name))
      : text,
  );
}
