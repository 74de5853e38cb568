import type { Place } from "../../contract/index.ts";
import type { Definition } from "../../resolve/index.ts";
import type { Account, Found, Pair, PlanInput } from "../item.ts";
import { BEHAVIOURS, normalOf, standInFor } from "../kinds/index.ts";
import { type Observation, Outage } from "../live.ts";
import { type ManagedRecord, metadataOf, OWNER_KEY } from "../record.ts";
import type { Accounts } from "./accounts.ts";
import { objectKey } from "./pair.ts";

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
  observation: Observation;
  accounts: Accounts;
}

type Lookup = { account: Account; found?: Found } | { outage: NonNullable<Location["outage"]> } | undefined;

function lookUp({ kind, place, stream, consumer }: Definition, { observation, accounts }: Locating): Lookup {
  const account = accounts.at(place);
  if (account instanceof Outage) return { outage: { place, cause: account } };
  const info =
    consumer === undefined ? observation.stream(place, stream) : observation.consumer(place, stream, consumer);
  if (!account || info === undefined) return undefined;
  if (info instanceof Outage) return { outage: { place, cause: info } };
  if (info === null) return { account };
  return {
    account,
    found: { account, place, stream, consumer, info, config: normalOf(BEHAVIOURS[kind], info.config) },
  };
}

/** An empty location also stands for "not answered yet"; the caller asks again. */
export function locate(pair: Pair, context: Locating): Location {
  const location = locateObject(pair, context);
  const standIn = pair.record && !location.outage && leftStandIn(pair, location, context);
  if (!standIn) return location;
  // With its consumer gone and no longer wanted, it is what holds the messages, and what the plan deletes.
  return pair.desired || location.own ? { ...location, standIn } : { ...location, own: standIn };
}

function leftStandIn({ definition, desired }: Pair, { account, own }: Location, context: Locating): Found | undefined {
  const { place, stream, consumer, onRemove } = definition;
  if (consumer === undefined || (!desired && (context.input.mode === "forget" || onRemove === "keep")))
    return undefined;
  const home = account ?? own?.account ?? context.accounts.at(place);
  if (!home || home instanceof Outage || !home.streams.get(stream)?.state.consumer_count) return undefined;
  const listing = context.observation.read({ ask: "consumers", place, stream });
  const info = listing instanceof Outage ? undefined : listing?.found.get(standInFor(consumer));
  const config = info && normalOf(BEHAVIOURS.consumer, info.config);
  return info && config && { account: home, place, stream, consumer: info.name, info, config };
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
  return plain
    ? a.stream === b.stream && a.consumer === b.consumer && a.place.profile === b.place.profile
    : objectKey(a) === objectKey(b);
}

/** Whether a new place shows the very object that the record describes. */
function showsRecord({ info, stream, consumer }: Found, record: ManagedRecord, owner: string): boolean {
  return (
    stream === record.definition.stream &&
    consumer === record.definition.consumer &&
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
