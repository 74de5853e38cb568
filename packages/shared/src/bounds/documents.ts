import { objectsIn, textsIn } from "../fields/index.ts";
import { type Definition, type Desired, keptProtection, localKey, type Resolved } from "../resolve/index.ts";
import { canonicalJson, equal, own, quote, SubjectIndex } from "../values/index.ts";
import {
  addressesOf,
  definitionsOf,
  describeOwned,
  type Holdings,
  isProtected,
  type Owns,
  streamKey,
} from "./owners.ts";

/** It yields between resources, so that a large tenant holds nobody up. */
type Finding = Generator<void, string | undefined, void>;

interface Edit {
  before: Holdings;
  after: Holdings;
  owns: Owns;
}

/**
 * What an edit of a tenant's documents does beyond the caller's own, if anything. It compares what they resolve to,
 * so it does not matter how the effect comes about: by shadowing, a variable, a label or an override.
 */
export function* documentsOverreach(before: Holdings, drafted: Resolved, owns: Owns): Finding {
  const edit = { before, after: { resolved: drafted, records: before.records }, owns };
  return (
    newErrors(edit) ?? (yield* changedDefinitions(edit)) ?? (yield* changedRules(edit)) ?? (yield* newClaims(edit))
  );
}

function newErrors({ before, after, owns }: Edit): string | undefined {
  const known = new Set(before.resolved.errors.map(({ document, pointer, key }) => `${document} ${pointer} ${key}`));
  const error = after.resolved.errors.find(
    ({ document = "", pointer, key }) => !owns(document) && !known.has(`${document} ${pointer} ${key}`),
  );
  return error && `This would block the plans of ${error.detail}`;
}

function* changedDefinitions({ before, after, owns }: Edit): Finding {
  const ownStreams = new Set(
    [before, after]
      .flatMap(definitionsOf)
      .flatMap(({ kind, document, stream }) => (kind === "stream" && owns(document) ? stream : [])),
  );
  /** Without what others may attach: their `source` resources, and their streams that its `select` picks. */
  const apartFromAttached = ({ definition, adopt, protection }: Desired) => {
    const { joined = [], named, ...rest } = definition;
    const sources = objectsIn(named.sources).filter(({ name }) => !ownStreams.has(String(name)));
    return [rest, { ...named, sources }, joined.filter(({ document }) => !owns(document)), adopt, protection];
  };
  const theirSources = (desired?: Desired) =>
    desired?.definition.joined?.filter(({ document }) => !owns(document)) ?? [];
  const feeds = ({ definition: { named, joined = [] } }: Desired) =>
    [...objectsIn(named.sources), ...joined.map(({ entry }) => entry)].map((entry) => canonicalJson(entry));
  const gainsFeed = (was: Desired, is: Desired) => {
    const known = new Set(feeds(was));
    return feeds(is).some((feed) => !known.has(feed));
  };

  for (const address of new Set([...before.resolved.desired.keys(), ...after.resolved.desired.keys()])) {
    yield;
    const [was, is] = [before.resolved.desired.get(address), after.resolved.desired.get(address)];
    const theirs = [was, is].find((each) => each && !owns(each.definition.document))?.definition;
    if (!theirs) {
      // An error of the caller's own hides the stream from this comparison, and removes nothing.
      if (after.resolved.unresolved.has(address) || before.resolved.unresolved.has(address)) continue;
      const [source] = [...theirSources(was), ...theirSources(is)];
      if (source && !equal(theirSources(was), theirSources(is))) return `This would change ${describeOwned(source)}.`;
    } else if (!was || !is || !equal(apartFromAttached(was), apartFromAttached(is))) {
      return `This would change ${describeOwned(theirs)}.`;
    } else if (isProtected(before, address) && gainsFeed(was, is)) {
      return `This would add a source to ${describeOwned(theirs)} and is protected.`;
    }
  }
  return undefined;
}

/** What reaches resources that no document defines, or not yet. */
function* changedRules({ before, after, owns }: Edit): Finding {
  if (before.resolved.defaultProtect?.value !== after.resolved.defaultProtect?.value)
    return "This would change what the tenant's defaultProtect comes to.";
  for (const { definition } of before.records.values()) {
    yield;
    const [was, is] = [before, after].map(({ resolved }) => keptProtection(resolved, definition).protected);
    if (was !== is && !owns(definition.document))
      return `This would change the protection of ${describeOwned(definition)}.`;
  }
  const [was, is] = [before.resolved.documents.tenant.overrides, after.resolved.documents.tenant.overrides];
  const overridden = Object.keys({ ...was, ...is }).filter((address) => !equal(own(was, address), own(is, address)));
  if (overridden.length === 0) return undefined;
  const held = [before, after].flatMap(definitionsOf).flatMap(addressesOf);
  const mine = new Set(held.map(([address]) => address));
  for (const [address, document] of held) if (!owns(document)) mine.delete(address);
  const other = overridden.find((address) => !mine.has(address));
  return other && `This would change the override of ${other}, which is not theirs.`;
}

/** An own definition must not take another document's address, its name on the server or its subjects. */
function* newClaims({ before, after, owns }: Edit): Finding {
  const objectKey = (definition: Definition) => `${localKey(definition)} ${definition.place.profile}`;
  const taken = new Map<string, Pick<Definition, "address" | "document">>();
  const subjects = new SubjectIndex<Definition>();
  for (const definition of definitionsOf(before)) {
    yield;
    for (const [address, document] of addressesOf(definition))
      if (!owns(document)) taken.set(address, { address, document });
    if (owns(definition.document)) continue;
    taken.set(objectKey(definition), definition);
    for (const subject of textsIn(definition.named.subjects)) subjects.add(subject, definition);
  }
  const claimsOf = (definition: Definition) => [
    ...addressesOf(definition).flatMap(([address, document]) => (owns(document) ? address : [])),
    ...(owns(definition.document) ? [objectKey(definition)] : []),
  ];
  const overlapping = (subject: string, { place }: Definition) =>
    [...subjects.overlapping(subject)]
      .map(({ owner }) => owner)
      .filter((owner) => owner.place.profile === place.profile);

  for (const [address, { definition }] of after.resolved.desired) {
    yield;
    const was = before.resolved.desired.get(address)?.definition;
    const added = (list: (definition: Definition) => string[]) => {
      const known = new Set(was && streamKey(was) === streamKey(definition) ? list(was) : []);
      return list(definition).filter((each) => !known.has(each));
    };
    const [holder] = added(claimsOf).flatMap((claim) => taken.get(claim) ?? []);
    if (holder) return `This would take the place of ${describeOwned(holder)}.`;
    if (!owns(definition.document)) continue;
    for (const subject of added(({ named }) => textsIn(named.subjects))) {
      const [owner] = overlapping(subject, definition);
      if (owner) return `The subject ${quote(subject)} of ${address} overlaps one of ${describeOwned(owner)}.`;
    }
    for (const subject of added(publishedBy)) {
      const owner = overlapping(subject, definition).find((each) => isProtected(before, each.address));
      if (owner) return `${address} would publish into ${describeOwned(owner)} and is protected.`;
    }
  }
  return undefined;
}

/** The subjects on which the server sends a stream's or a consumer's messages on. */
function publishedBy({ named }: Definition): string[] {
  const subjects = [objectsIn(named.republish)[0]?.dest, named.deliver_subject].filter(
    (each) => typeof each === "string",
  );
  // A mapping function may give any number of tokens.
  return subjects.map((subject) => subject.replace(/(^|\.)(\$\d|[^.]*\{\{).*$/, "$1>"));
}
