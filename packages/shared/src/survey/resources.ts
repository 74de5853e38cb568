import type { Blocker, Place, Resource, Warning } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { addressOf, addressOfStream, backingAddressOf, isBucket, parentOf, parseAddress } from "../kinds/index.ts";
import {
  checkStalled,
  isUsersConsumer,
  originsOf,
  PLANNERS,
  stalledCopiesOf,
  streamBehaviour,
} from "../kinds/planning.ts";
import {
  type Asking,
  changesOf,
  checkReach,
  compare,
  effectiveLabelsOf,
  Findings,
  type Info,
  type Item,
  labelsOnServer,
  normalOf,
  Observation,
  Outage,
  type PlanInput,
  pairUp,
} from "../plan/index.ts";
import { keptProtection, type LocalName, localKey, ownNameOf, placeKey, type Resolved } from "../resolve/index.ts";
import { compareText, equal } from "../values/index.ts";
import { mishapOf } from "./mishap.ts";
import { unreadIn } from "./unread.ts";

/** A resource, with what its detail and its messages are read from. */
export interface Surveyed {
  resource: Resource;
  item?: Item;
  live?: { place: Place; stream: string; info: Info };
}

export interface Survey {
  resources: Surveyed[];
  blockers: Blocker[];
  /** What did not answer, and may hold more than is listed. */
  unread: Blocker[];
  warnings: Warning[];
}

/** Everything that a tenant defines or manages, and whatever else its `profiles` can see. */
export function* survey(input: PlanInput, profiles: readonly string[]): Asking<Survey> {
  const observation = new Observation();
  const { resolved } = input;
  const pairs = pairUp(resolved, input.records);
  const named = [...pairs.map(({ definition }) => definition.place), ...profiles.map((profile) => ({ profile }))];
  const places = [...new Map(named.map((place) => [placeKey(place), place])).values()];
  // A host may answer for its place, so that is not dialled ahead.
  const hosted = new Set(
    pairs.flatMap(({ definition }) => (PLANNERS[definition.kind].host ? definition.place.profile : [])),
  );
  const plain = places.filter(({ profile }) => !hosted.has(profile));
  yield* observation.settle(() => plain.map((place) => observation.read({ ask: "streams", place })));
  const { items } = yield* compare(pairs, input, PLANNERS, observation);
  const others = yield* observation.settle(() => unmanaged(places, items, observation));

  const findings = new Findings();
  checkReach({ items, input, findings });
  checkStalled({ items, findings });
  const resources = [...items.flatMap((item) => managed(item, resolved)), ...others];
  linkCopies(resources);
  return {
    resources: resources.sort((a, b) => compareText(a.resource.address, b.resource.address)),
    blockers: [...resolved.errors, ...findings.blockers],
    unread: unreadIn(places, observation),
    warnings: [...resolved.warnings, ...findings.warnings],
  };
}

function stalledOf(info: Info | undefined, only?: string): Resource["stalled"] {
  const stalled = stalledCopiesOf(info).filter(({ origin }) => only === undefined || origin === only);
  return stalled.length > 0 ? stalled : undefined;
}

/** `from` holds the origin's server name until `linkCopies` has seen every resource. */
function copiesOf(config: Config | undefined): Resource["copies"] {
  return originsOf(config).map(({ name, external }) => ({
    as: config?.mirror ? "mirror" : "source",
    from: String(name),
    external: Boolean(external),
  }));
}

function linkCopies(resources: Surveyed[]): void {
  const addresses = new Map<string, string>();
  for (const { resource, item, live } of resources) {
    const stream = item?.definition.stream ?? live?.stream;
    if (!resource.parent) addresses.set(`${stream} ${placeKey(resource.connection)}`, resource.address);
  }
  for (const { resource } of resources) {
    for (const copy of resource.copies) {
      copy.from =
        (!copy.external && addresses.get(`${copy.from} ${placeKey(resource.connection)}`)) || `stream/${copy.from}`;
    }
  }
}

function managed(item: Item, resolved: Resolved): Surveyed[] {
  const { address, definition, desired, protection, record } = item;
  const mishap = mishapOf(item);
  const found = item.found ?? (mishap && item.occupant);
  // A definition with an error says nothing about what should happen to its resource.
  const known = item.action !== "unknown" && (desired !== undefined || resolved.errors.length === 0);
  const changes = known && item.action !== "none" ? changesOf(item, PLANNERS) : [];
  const status = (of: string): Pick<Resource, "state" | "action"> => {
    const change = changes.find((each) => each.address === of);
    if (!change) return { state: known ? "in-sync" : "unknown", action: null };
    return {
      state: item.missing || mishap === "remade" || change.fields.some(({ drift }) => drift) ? "drifted" : "pending",
      action: change.action,
    };
  };
  const parts = parseAddress(address);
  const parent = parts && parentOf(parts);
  const resource: Resource = {
    address,
    kind: definition.kind,
    serverName: ownNameOf(definition),
    parent: parent && addressOf(parent),
    document: definition.document,
    connection: definition.place,
    ...status(address),
    mishap,
    labels: desired?.labelling.own ?? {},
    effectiveLabels: effectiveLabelsOf(item),
    protected: protection.protected,
    protectedBy: protection.by,
    protectRule: protection.rule,
    copies: copiesOf(item.target?.config ?? found?.config ?? definition.named),
    stalled: stalledOf(found?.info),
    live: found ? PLANNERS[definition.kind].figures(found.info) : null,
  };
  const resources = [resource];
  if (isBucket(definition.kind)) {
    const backing = backingAddressOf(address) ?? "";
    const { own = {}, effective = resource.effectiveLabels } = desired?.backing?.labelling ?? {};
    resources.push({
      ...resource,
      address: backing,
      kind: "stream",
      parent: address,
      ...status(backing),
      labels: own,
      effectiveLabels: effective,
      copies: [],
    });
  }
  const sources = new Map(
    [...(record?.definition.joined ?? []), ...(definition.joined ?? [])].map((source) => [source.address, source]),
  );
  for (const source of sources.values()) {
    const entryIn = (joined = definition.joined) => joined?.find((each) => each.address === source.address)?.entry;
    const [applied, wanted] = [entryIn(record?.definition.joined ?? []), desired && entryIn()];
    const isLive = originsOf(found?.config).some((entry) => equal(entry, source.entry));
    const guard = keptProtection(resolved, source);
    const state = !known ? "unknown" : !equal(applied, wanted) ? "pending" : isLive ? "in-sync" : "drifted";
    resources.push({
      ...resource,
      address: source.address,
      kind: "source",
      serverName: String(source.entry.name),
      parent: address,
      document: source.document,
      state,
      action: state === "pending" || state === "drifted" ? "update" : null,
      mishap: undefined,
      labels: {},
      effectiveLabels: {},
      protected: guard.protected,
      protectedBy: guard.by,
      protectRule: guard.rule,
      copies: [],
      stalled: source.entry.external ? stalledOf(found?.info, String(source.entry.name)) : undefined,
      live: null,
    });
  }
  return resources.map((each) => ({ resource: each, item, live: each.kind === "source" ? undefined : found }));
}

function unmanaged(places: Place[], items: Item[], observation: Observation): Surveyed[] {
  const identity = (name: LocalName, created: string | null) => `${localKey(name)} ${created}`;
  const seen = new Set<string>();
  const managedNames = new Map<string, string>();
  for (const { found, occupant, address, record } of items) {
    for (const each of [found, occupant]) if (each) seen.add(identity(each, each.info.created));
    if (found) managedNames.set(identity(found, found.info.created), backingAddressOf(address) ?? address);
    // What is kept on removal is forgotten without a look at the server.
    if (record) seen.add(identity(record.definition, record.created));
  }

  const found: Surveyed[] = [];
  const add = (
    place: Place,
    stream: string,
    consumer: string | undefined,
    info: Info,
    resource: Pick<Resource, "address" | "kind" | "parent" | "copies">,
  ) => {
    if (seen.has(identity({ stream, consumer }, info.created))) return;
    seen.add(identity({ stream, consumer }, info.created));
    const labels = labelsOnServer(info.config);
    found.push({
      live: { place, stream, info },
      resource: {
        ...resource,
        serverName: consumer ?? stream,
        document: null,
        connection: place,
        state: "unmanaged",
        action: null,
        labels,
        effectiveLabels: {},
        protected: false,
        protectedBy: null,
        protectRule: null,
        stalled: stalledOf(info),
        live: PLANNERS[consumer === undefined ? "stream" : "consumer"].figures(info),
      },
    });
  };
  for (const place of places) {
    const listing = observation.read({ ask: "streams", place });
    for (const [stream, info] of listing && !(listing instanceof Outage) ? listing.found : []) {
      const config = normalOf(streamBehaviour, info.config);
      add(place, stream, undefined, info, { ...addressOfStream(stream, config), copies: copiesOf(config) });
      const consumers =
        info.state.consumer_count > 0 ? observation.read({ ask: "consumers", place, stream }) : undefined;
      const parent = managedNames.get(identity({ stream }, info.created)) ?? `stream/${stream}`;
      for (const [name, consumer] of consumers && !(consumers instanceof Outage) ? consumers.found : []) {
        const address = `consumer/${parent.slice("stream/".length)}.${name}`;
        if (isUsersConsumer(consumer.config))
          add(place, stream, name, consumer, { address, kind: "consumer", parent, copies: [] });
      }
    }
  }
  return found;
}
