// Whose messages a definition gets at. The caller may read its own streams, so nothing else may flow into them.
import type { Change } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { originsOf } from "../kinds/planning.ts";
import { lookUpStream } from "../kinds/stream/questions.ts";
import { type Asking, Observation, Outage, type Pair, type StreamInfo } from "../plan/index.ts";
import { type Definition, type Desired, placeKey } from "../resolve/index.ts";
import { canonicalJson } from "../values/index.ts";
import { definitionsOf, describeOwned, type Holdings, isStream, type Owns } from "./owners.ts";

type StreamName = Pick<Definition, "place" | "stream">;
type Defined = Pick<Desired, "definition"> & Partial<Pick<Desired, "adopt">>;

/** One way in which a definition may get at messages that are not the caller's. */
interface Tap {
  /** A tap that was there before is not judged again, so a login for all manifests can grant one. */
  key: string;
  /** Why it is refused, if it is. `live` asks the server about the stream. */
  refusal(live: () => StreamInfo | Outage | null | undefined): string | undefined;
  on: StreamName;
}

const keyOf = ({ place, stream }: StreamName) => `${stream} ${placeKey(place)}`;

/** Why an edit of the documents would get at others' messages, if it would. */
export function* editTapsOthers(before: Holdings, after: Holdings, owns: Owns): Asking<string | undefined> {
  // Another profile may lead to the same account, so until it is applied a namesake of theirs may be their stream.
  const theirs = new Set(
    definitionsOf(after).flatMap((each) => (isStream(each) && !owns(each.document) ? each.stream : [])),
  );
  const willExist = ({ stream }: Definition) => !theirs.has(stream);
  const [was, is] = [tapFinder(before, owns, willExist), tapFinder(after, owns, willExist)];
  const known = [...before.records.values(), ...before.resolved.desired.values()].flatMap(was);
  return yield* firstRefusal([...after.resolved.desired.values()].flatMap(is), known);
}

/** The same for a plan, which covers `pairs`. A `select` may have picked another's stream since it was saved. */
export function* planTapsOthers(
  holdings: Holdings,
  pairs: Pair[],
  changes: Change[],
  owns: Owns,
): Asking<string | undefined> {
  const addresses = new Set(changes.map(({ address, parent }) => parent ?? address));
  const changed = pairs.flatMap(({ address, desired }) => (desired && addresses.has(address) ? desired : []));
  const tapsOf = tapFinder(holdings, owns, ({ address }) => addresses.has(address));
  return yield* firstRefusal(changed.flatMap(tapsOf), [...holdings.records.values()].flatMap(tapsOf));
}

function firstRefusal(taps: Tap[], known: Tap[]): Asking<string | undefined> {
  const granted = new Set(known.map(({ key }) => key));
  const fresh = taps.filter(({ key }) => !granted.has(key));
  const servers = new Observation();
  return servers.settle(() => fresh.map(({ refusal, on }) => refusal(() => lookUpStream(on, servers))).find(Boolean));
}

/** `willExist` says which of the caller's streams that were never applied count as its own. */
function tapFinder({ resolved, records }: Holdings, owns: Owns, willExist: (stream: Definition) => boolean) {
  const mine = new Set<string>();
  const theirs = new Map<string, { definition: Definition; retentions: unknown[] }>();
  const applied = new Set<string>();
  for (const { definition, readBack } of records.values()) {
    if (!isStream(definition)) continue;
    const key = keyOf(definition);
    applied.add(key);
    if (!owns(definition.document)) theirs.set(key, { definition, retentions: [readBack.retention] });
    // An error hides a definition, and removes nothing.
    else if (resolved.unresolved.has(definition.address)) mine.add(key);
  }
  for (const { definition, adopt } of resolved.desired.values()) {
    if (!isStream(definition)) continue;
    const key = keyOf(definition);
    if (owns(definition.document)) {
      if (applied.has(key) || willExist(definition)) mine.add(key);
    } else if (applied.has(key) || !adopt) {
      theirs.set(key, { definition, retentions: [...(theirs.get(key)?.retentions ?? []), definition.named.retention] });
    }
  }

  const describe = (name: StreamName) => {
    const owned = theirs.get(keyOf(name))?.definition;
    return owned ? describeOwned(owned) : `${name.stream}, which belongs to none of them`;
  };
  const isForeign = ({ name, external }: Config, { place }: Definition) =>
    Boolean(external) || !mine.has(keyOf({ place, stream: String(name) }));
  const describeOrigin = ({ name, external }: Config, { place }: Definition) =>
    external ? `${name}, which is in another account or domain` : describe({ place, stream: String(name) });

  const copying = (on: Definition, address: string, origin: Config): Tap => ({
    key: `copy ${keyOf(on)} ${canonicalJson(origin)}`,
    on,
    refusal: () => `${address} would copy the messages of ${describeOrigin(origin, on)}.`,
  });

  /** An import keeps the origins that its definition does not name. */
  const adopting = (on: Definition): Tap => ({
    key: `adopt ${keyOf(on)}`,
    on,
    refusal(live) {
      const info = live();
      const origin = originsOf(info instanceof Outage ? undefined : info?.config).find((each) => isForeign(each, on));
      return origin && `${on.address} would adopt a copy of ${describeOrigin(origin, on)}.`;
    },
  });

  const consuming = (on: Definition): Tap => {
    const { filter_subject = null, filter_subjects = null, deliver_subject = null } = on.named;
    return {
      key: `consume ${keyOf(on)} ${on.consumer} ${canonicalJson([filter_subject, filter_subjects, deliver_subject])}`,
      on,
      refusal(live) {
        // Any stream could listen on that subject.
        if (deliver_subject)
          return `${on.address} would push the messages of ${describe(on)}. Make it a pull consumer.`;
        let retentions = theirs.get(keyOf(on))?.retentions;
        if (!retentions) {
          const info = live();
          if (!info || info instanceof Outage)
            return `${on.address} reads ${describe(on)} and may be a work queue. ${info?.detail ?? "It is not on the server."}`;
          retentions = [info.config.retention];
        }
        const retention = retentions.find((each) => each && each !== "limits");
        if (!retention) return undefined;
        return `${on.address} would take messages out of the ${retention === "interest" ? "interest stream" : "work queue"} ${describe(on)}.`;
      },
    };
  };

  const writing = (on: Definition): Tap => ({
    key: `write ${keyOf(on)} ${on.member}`,
    on,
    refusal: () => `${on.address} would write into ${describe(on)}.`,
  });

  return ({ definition, adopt }: Defined): Tap[] => {
    const { address, document, kind, named, joined = [] } = definition;
    const feeds = [...originsOf(named).map((entry) => ({ address, document, entry })), ...joined];
    const taps = feeds
      .filter((feed) => owns(feed.document) && isForeign(feed.entry, definition))
      .map((feed) => copying(definition, feed.address, feed.entry));
    if (!owns(document)) return taps;
    if (kind === "consumer" && !mine.has(keyOf(definition))) taps.push(consuming(definition));
    if (kind === "kv-entry" && !mine.has(keyOf(definition))) taps.push(writing(definition));
    if (adopt && isStream(definition) && !applied.has(keyOf(definition))) taps.push(adopting(definition));
    return taps;
  };
}
