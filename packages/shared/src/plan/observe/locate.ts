import type { Place } from "../../contract/index.ts";
import { type Definition, isNamesake } from "../../resolve/index.ts";
import { normalOf } from "../behaviour.ts";
import type { Account, Found, Pair, PlanInput } from "../item.ts";
import type { Kinds } from "../kind.ts";
import { objectKey } from "../pair/pair.ts";
import { type ManagedRecord, metadataOf, OWNER_KEY } from "../record.ts";
import type { Accounts } from "./accounts.ts";
import { type Observation, Outage } from "./observation.ts";

/** What the servers say about a pair. */
export interface Location {
  outage?: { place: Place; cause: Outage };
  /** Where the definition wants it. */
  account?: Account;
  /** The object that the record describes. */
  own?: Found;
  /** Some other object under the name that the definition wants. */
  other?: Found;
  /** The record's name now belongs to an object that Headgate did not make. */
  usurped?: true;
  standIn?: Found;
}

export interface Locating {
  input: PlanInput;
  kinds: Kinds;
  observation: Observation;
  accounts: Accounts;
}

type Lookup = { account: Account; found?: Found } | { outage: NonNullable<Location["outage"]> } | undefined;

function lookUp(definition: Definition, { kinds, observation, accounts }: Locating): Lookup {
  const { kind, place, stream, consumer, member } = definition;
  const { serverOf } = kinds[kind];
  const account = serverOf ? accounts.beside(place, serverOf(definition, observation)) : accounts.at(place);
  if (account instanceof Outage) return { outage: { place, cause: account } };
  const info = kinds[kind].lookUp(definition, observation);
  if (!account || info === undefined) return undefined;
  if (info instanceof Outage) return { outage: { place, cause: info } };
  if (info === null) return { account };
  const config = normalOf(kinds[kind].behaviour, info.config);
  return { account, found: { account, place, stream, consumer, member, info, config } };
}

/** An empty location also stands for "not answered yet"; the caller asks again. */
export function locate(pair: Pair, context: Locating): Location {
  const location = locateObject(pair, context);
  const standIn = pair.record && !location.outage && leftStandIn(pair, location, context);
  if (!standIn) return location;
  // With the object gone and no longer wanted, its stand-in is what the plan deletes.
  return pair.desired || location.own ? { ...location, standIn } : { ...location, own: standIn };
}

function leftStandIn({ definition, desired }: Pair, { account, own }: Location, context: Locating): Found | undefined {
  const { lookUpStandIn } = context.kinds[definition.kind];
  if (!lookUpStandIn || (!desired && (context.input.mode === "forget" || definition.onRemove === "keep")))
    return undefined;
  const home = account ?? own?.account ?? context.accounts.at(definition.place);
  return !home || home instanceof Outage ? undefined : lookUpStandIn(definition, home, context.observation);
}

function locateObject({ desired, record }: Pair, context: Locating): Location {
  const { owner, mode } = context.input;
  if (!desired && (mode === "forget" || record?.definition.onRemove === "keep")) return {};
  const wanted = desired && lookUp(desired.definition, context);
  if (desired && !wanted) return {};
  if (wanted && "outage" in wanted) return wanted;
  const account = wanted?.account;
  if (!record) return { account, other: wanted?.found };

  const stays = desired !== undefined && isSameObject(desired.definition, record.definition);
  if (!stays && wanted?.found && showsRecord(wanted.found, record, owner)) return { account, own: wanted.found };
  const held = stays ? wanted : lookUp(record.definition, context);
  if (!held || "outage" in held) return held ?? {};
  if (!held.found) return { account, other: wanted?.found };
  if (!isStillOurs(held.found, record, owner)) return { account, other: wanted?.found, usurped: true };
  // Two places can show one object whose `created` has shifted since it was recorded.
  const twice = wanted?.found?.account === held.account && wanted.found.info.created === held.found.info.created;
  return stays || twice ? { account, own: wanted?.found } : { account, own: held.found, other: wanted?.found };
}

function isSameObject(a: Definition, b: Definition): boolean {
  const plain = !a.place.servers && !b.place.servers;
  return plain ? isNamesake(a, b) && a.place.profile === b.place.profile : objectKey(a) === objectKey(b);
}

/** Whether a new place shows the very object that the record describes. */
function showsRecord(found: Found, record: ManagedRecord, owner: string): boolean {
  const { info } = found;
  return (
    isNamesake(found, record.definition) &&
    info.created === record.created &&
    (!record.marked || metadataOf(info.config)[OWNER_KEY] === owner)
  );
}

/**
 * Either sign is enough under the record's own name. A restore, and on older servers a restart after
 * an update, changes `created`; a careless update wipes the mark; NATS 2.9 has no mark to go by.
 */
function isStillOurs({ info }: Found, record: ManagedRecord, owner: string): boolean {
  return info.created === record.created || !record.marked || metadataOf(info.config)[OWNER_KEY] === owner;
}
