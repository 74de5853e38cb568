import { objectsIn, textsIn } from "../fields/index.ts";
import { originsOf } from "../kinds/planning.ts";
import { type Definition, type Desired, keptProtection, localKey } from "../resolve/index.ts";
import { canonicalJson, equal, own, quote, SERVER_SUBJECTS, SubjectIndex, subjectsOverlap } from "../values/index.ts";
import {
  addressesOf,
  definitionsOf,
  describeOwned,
  type Holdings,
  isProtected,
  isStream,
  type Owns,
  streamKey,
} from "./owners.ts";

/** It yields between resources, so that a large tenant holds nobody up. */
type Finding = Generator<void, string | undefined, void>;

const ADVISORIES = "$JS.EVENT.";
const INBOXES = "_INBOX.>";

interface Edit {
  before: Holdings;
  after: Holdings;
  owns: Owns;
}

/**
 * What an edit of a tenant's documents does beyond the caller's own, if anything. It compares what they resolve to,
 * so it does not matter how the effect comes about: by shadowing, a variable, a label or an override.
 */
export function* documentsOverreach(before: Holdings, after: Holdings, owns: Owns): Finding {
  const edit = { before, after, owns };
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
  const apartFromAttached = ({ definition, adopt, protection, alerts, backup }: Desired) => {
    const { joined = [], named, ...rest } = definition;
    const sources = objectsIn(named.sources).filter(({ name }) => !ownStreams.has(String(name)));
    const theirs = joined.filter(({ document }) => !owns(document));
    return [rest, { ...named, sources }, theirs, adopt, protection, alerts, backup];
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
  if (!equal(before.resolved.defaultAlerts, after.resolved.defaultAlerts))
    return "This would change what the tenant's defaultAlerts come to.";
  if (!equal(before.resolved.defaultBackup, after.resolved.defaultBackup))
    return "This would change what the tenant's defaultBackup comes to.";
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

/** An own definition must not take another document's address, its name on the server or its subjects, nor listen in. */
function* newClaims({ before, after, owns }: Edit): Finding {
  const objectKey = (definition: Definition) => `${localKey(definition)} ${definition.place.profile}`;
  const taken = new Map<string, Pick<Definition, "address" | "document">>();
  const [subjects, published] = [new SubjectIndex<Definition>(), new SubjectIndex<Definition>()];
  for (const definition of definitionsOf(before)) {
    yield;
    for (const [address, document] of addressesOf(definition))
      if (!owns(document)) taken.set(address, { address, document });
    if (owns(definition.document)) continue;
    taken.set(objectKey(definition), definition);
    for (const subject of storedBy(definition)) subjects.add(subject, definition);
    for (const subject of publishedBy(definition)) published.add(subject, definition);
  }
  const claimsOf = (definition: Definition) => [
    ...addressesOf(definition).flatMap(([address, document]) => (owns(document) ? address : [])),
    ...(owns(definition.document) ? [objectKey(definition)] : []),
  ];
  const ownersOf = (index: SubjectIndex<Definition>, subject: string) =>
    [...index.overlapping(subject)].map(({ owner }) => owner);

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
    for (const subject of added(storedBy)) {
      const overlaps = `The subject ${quote(subject)} of ${address} overlaps`;
      const owner = ownersOf(subjects, subject).find(({ place }) => place.profile === definition.place.profile);
      if (owner) return `${overlaps} one of ${describeOwned(owner)}.`;
      // From here on any profile counts, since two may lead to the same account.
      const [sender] = ownersOf(published, subject);
      if (sender) return `${overlaps} one that gets the messages of ${describeOwned(sender)}.`;
      const reserved = [...SERVER_SUBJECTS, INBOXES].find((each) => subjectsOverlap(each, subject));
      if (reserved && !subject.startsWith(ADVISORIES)) return `${overlaps} ${reserved}, where others' messages pass.`;
    }
    for (const subject of added(publishedBy)) {
      const reserved = SERVER_SUBJECTS.find((each) => subjectsOverlap(each, subject));
      if (reserved) return `${address} would publish into ${reserved}, which is the server's own.`;
      const owner = ownersOf(subjects, subject).find((each) => isProtected(before, each.address));
      if (owner) return `${address} would publish into ${describeOwned(owner)} and is protected.`;
    }
  }
  return undefined;
}

/** A stream with no subject and no origin takes its own name. */
function storedBy(definition: Definition): string[] {
  const subjects = textsIn(definition.named.subjects);
  const takesName = isStream(definition) && subjects.length === 0 && originsOf(definition.named).length === 0;
  return takesName ? [definition.stream] : subjects;
}

/** The subjects on which the server sends a stream's or a consumer's messages on. */
function publishedBy({ named }: Definition): string[] {
  const subjects = [objectsIn(named.republish)[0]?.dest, named.deliver_subject].filter(
    (each) => typeof each === "string",
  );
  // A mapping function may give any number of tokens.
  return subjects.map((subject) => subject.replace(/(^|\.)(\$\d|[^.]*\{\{).*$/, "$1>"));
}
