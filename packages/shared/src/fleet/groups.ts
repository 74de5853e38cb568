import {
  type Blocker,
  type Change,
  type FleetChange,
  type FleetGroup,
  type Hazard,
  type PlanStatus,
  saidOf,
} from "../contract/index.ts";
import { type Json, mapLeaves, stringifyJson } from "../values/index.ts";

export const SLUG = "${tenant.slug}";
const NAME = "${tenant.name}";

/** Nobody reads more, and a fleet whose tenants all differ would have a plan of hundreds of megabytes. */
const MOST_GROUPS = 1000;

/** What a tenant is grouped by. */
export interface GroupMember {
  slug: string;
  name: string;
  status: PlanStatus;
  /** Of its changes as planned, and again with placeholders for its slug and name if those occur. Digests will do. */
  keys: string[];
}

/** What a group shows of a tenant's plan. */
export interface GroupDetails {
  changes: FleetChange[];
  blockers: Blocker[];
}

export function groupable(slug: string, name: string, status: PlanStatus, planned: Change[], blockers: Blocker[]) {
  const changes = planned.map(({ address, action, deferred, fields, hazards, migration, recoversFrom }) => ({
    address,
    action,
    deferred,
    fields,
    hazards,
    migration,
    recoversFrom,
  }));
  const keys = [keyOf(status, blockers, changes)];
  const lower = keys[0]?.toLowerCase() ?? "";
  if (lower.includes(slug) || lower.includes(name.toLowerCase()))
    keys.push(keyOf(status, blockers, withPlaceholders(changes, slug, name)));
  const member: GroupMember = { slug, name, status, keys };
  const details: GroupDetails = { changes, blockers: blockers.slice(0, 20) };
  return { member, details };
}

function keyOf(status: PlanStatus, blockers: Blocker[], changes: FleetChange[]): string {
  return stringifyJson([
    status,
    [...new Set(blockers.map(({ code }) => code))].sort(),
    // Counts differ by tenant, but losing something is not the same as losing nothing.
    changes.map(({ address, action, deferred, fields, hazards, migration }) => [
      address,
      action,
      deferred,
      fields,
      hazards.map(({ code, messages }) => [code, Boolean(messages)]),
      migration,
    ]),
  ]);
}

function withPlaceholders(changes: FleetChange[], slug: string, name: string): FleetChange[] {
  const generic = placeholdersFor(slug, name);
  return changes.map((change) => ({
    ...change,
    address: generic(change.address) as string,
    fields: change.fields.map((field) => ({ ...field, before: generic(field.before), after: generic(field.after) })),
  }));
}

const isInWord = (character = "") => /[A-Za-z0-9]/.test(character);

/** It scans for itself, since compiling a regular expression for each tenant costs more than all its matching. */
function placeholdersFor(slug: string, name: string): (value: Json) => Json {
  const words = [slug, name, slug.toUpperCase()].filter(Boolean).sort((a, b) => b.length - a.length);
  const placeholder = (found: string) => (found === name && name !== slug && name !== slug.toUpperCase() ? NAME : SLUG);
  const generic = (text: string) => {
    if (!words.some((word) => text.includes(word))) return text;
    let result = "";
    for (let at = 0; at < text.length; ) {
      const standsAlone = (word: string) => text.startsWith(word, at) && !isInWord(text[at + word.length]);
      const found = isInWord(text[at - 1]) ? undefined : words.find(standsAlone);
      result += found ? placeholder(found) : text[at];
      at += found?.length ?? 1;
    }
    return result;
  };
  return (value) => mapLeaves(value, (leaf) => (typeof leaf === "string" ? generic(leaf) : leaf));
}

const NO_DETAILS: GroupDetails = { changes: [], blockers: [] };

/** Groups tenants with identical changes. It is told of all of them first, and then of each one's changes. */
export class Grouping {
  /** How many tenants have each key. */
  readonly #sizes: Map<string, number>;
  /** The keys of the groups that list their fields. */
  readonly #inFull: Set<string>;
  readonly #groups = new Map<string, FleetGroup>();

  constructor(members: GroupMember[], mostGroups = MOST_GROUPS) {
    this.#sizes = tally(members.flatMap(({ keys }) => [...new Set(keys)]));
    const largestFirst = [...tally(members.map((member) => this.#keyOf(member)))].sort((a, b) => b[1] - a[1]);
    this.#inFull = new Set(largestFirst.slice(0, mostGroups).map(([key]) => key));
  }

  add(member: GroupMember, { changes, blockers } = NO_DETAILS): void {
    const { slug, name, status, keys } = member;
    let key = this.#keyOf(member);
    const abridged = changes.length > 0 && !this.#inFull.has(key);
    if (abridged) {
      const bare = changes.map((change) => ({ ...change, fields: [] }));
      changes = withPlaceholders(bare, slug, name);
      key = `abridged ${keyOf(status, blockers, changes)}`;
    }
    const group = this.#groups.get(key);
    if (group) join(group, slug, changes);
    else {
      const shown = (abridged || key === keys[0] ? changes : withPlaceholders(changes, slug, name)).map(withOwnHazards);
      this.#groups.set(key, { tenants: [slug], status, changes: shown, blockers, ...(abridged && { abridged }) });
    }
  }

  /** Blocked and hazardous groups come first, then the small ones. */
  groups(): FleetGroup[] {
    const rank = ({ status, changes }: FleetGroup) =>
      status === "blocked" ? 0 : changes.some(({ hazards }) => hazards.length > 0) ? 1 : status === "ready" ? 2 : 3;
    return [...this.#groups.values()].sort((a, b) => rank(a) - rank(b) || a.tenants.length - b.tenants.length);
  }

  /** A slug such as "eu" may occur in everyone's names, so a tenant takes the form that more tenants share. */
  #keyOf({ keys }: GroupMember): string {
    return keys.reduce((best, key) => ((this.#sizes.get(key) ?? 0) > (this.#sizes.get(best) ?? 0) ? key : best));
  }
}

function tally(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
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
      if (sum) addHazard(sum, hazard, group.tenants[0] ?? slug);
    }
  }
}

/** The words of a sum stay those of its `first` tenant. */
function addHazard(sum: Hazard, hazard: Hazard, first: string): void {
  if (sum.messages || sum.connections || sum.copies || sum.detail !== hazard.detail)
    sum.detail = saidOf(first, sum.detail);
  for (const count of ["messages", "connections", "copies", "redeliveries", "snapshotBytes"] as const)
    if (hazard[count] !== undefined) sum[count] = (sum[count] ?? 0) + hazard[count];
  if (hazard.expectedWaitMs) sum.expectedWaitMs = Math.max(sum.expectedWaitMs ?? 0, hazard.expectedWaitMs);
  if (hazard.online === false) sum.online = false;
  if (hazard.accuracy !== "exact") sum.accuracy = hazard.accuracy;
  if (hazard.recoverable === false && sum.recoverable !== false) {
    sum.recoverable = false;
    sum.unrecoverableReason = hazard.unrecoverableReason;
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
