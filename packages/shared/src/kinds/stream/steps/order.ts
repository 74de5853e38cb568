import { type Config, textsIn } from "../../../fields/index.ts";
import {
  type Analysis,
  countedLoss,
  creates,
  deletes,
  type Found,
  type Item,
  onlyRelabels,
  type Scheduled,
  updates,
  type Write,
} from "../../../plan/index.ts";
import { append, canonicalJson, equal, type Int, pickKeys } from "../../../values/index.ts";
import { isConsumer } from "../../consumer/behaviour.ts";
import { readsMore } from "../../consumer/steps/order.ts";
import { PHASE } from "../../phases.ts";
import { isStream, localOriginsOf, replicasOf } from "../behaviour.ts";
import { gainedSubjects, subjectIndexes } from "../checks/subjects.ts";
import { parkedSubject, takingAnyFilter, withoutIntake } from "../intake.ts";
import { Inventory } from "../inventory.ts";
import { bodyOf } from "./body.ts";
import { withKeeping } from "./snapshots.ts";
import { limitAhead, trimming } from "./trimming.ts";

/** The writes of streams and buckets, in an order that the server accepts. */
export function scheduleStreams(due: Item[], analysis: Analysis): Map<Item, Scheduled> {
  const { owner } = analysis.input;
  const inventory = Inventory.of(analysis);
  const streams = due.filter((item) => isStream(item) && item.writes);
  const awaited = awaitedReaders(due);
  const givers = subjectGivers(streams, inventory);
  const giving = new Set([...givers.values()].flat());
  const origins = new Map(streams.map((item) => [item, writtenOrigins(item, inventory)]));
  const depths = originDepths(origins);
  const scheduled = new Map<Item, Scheduled>();

  for (const item of streams) {
    const { found, target, definition } = item;
    const writes: Write[] = [];
    const needs = [...(givers.get(item) ?? []), ...(origins.get(item) ?? []).filter(creates)];
    const { place, stream } = definition;
    const write = (op: "create" | "update", phase: number, config: Config, undo?: Config) =>
      writes.push({
        place,
        stream,
        op,
        phase,
        body: bodyOf(item, config, owner),
        derived: derivedIn(item, config),
        undo,
      });
    const late = PHASE.writeStreams + (depths.get(item) ?? 0);

    const readers = awaited.get(item) ?? [];
    const version = item.account?.server.version ?? "";
    const open = (config: Config) => {
      write("update", PHASE.openStreams, config);
      needs.push(...readers);
    };

    if (found && deletes(item)) {
      const phase = outlivesOrigin(found, inventory) ? PHASE.deleteCopies : PHASE.deleteStreams;
      writes.push({ place: found.place, stream: found.stream, op: "delete", phase });
    }
    if (target && creates(item)) {
      // A stream cannot be born sealed.
      const { sealed, ...unsealed } = target.config;
      const closed = readers.length > 0 && withoutIntake(bodyOf(item, unsealed, owner), version);
      if (closed) {
        const body = takingAnyFilter(closed, version);
        writes.push({ place, stream, op: "create", phase: late, body, derived: derivedIn(item, unsealed) });
        open(target.config);
      } else {
        write("create", late, unsealed);
        if (sealed) write("update", PHASE.finishStreams, target.config);
      }
      const previous = item.account && inventory.streams(item.account).get(definition.stream)?.remover;
      if (previous && previous !== item) needs.push(previous);
    } else if (found && target) {
      const waits = givers.has(item) || takesRoom(found.config, target.config) || (origins.get(item)?.length ?? 0) > 0;
      const limit = countedLoss(item, analysis.findings) ? limitAhead(found, target.config) : undefined;
      if (waits && (giving.has(item) || dropsOrigins(found.config, target.config))) {
        const meanwhile = { ...freed(found.config, target.config, found.stream), ...limit };
        write("update", PHASE.freeStreams, meanwhile, { ...found.info.config, ...limit });
      }
      const held = readers.length > 0 ? beforeReaders(found, target.config) : undefined;
      const config = held ?? target.config;
      const halfway = beforeMoveOrScale(found.config, config);
      write("update", waits ? late : PHASE.freeStreams, halfway ?? config);
      if (halfway) write("update", PHASE.finishStreams, config);
      if (held) open(target.config);
      if (limit) writes.unshift(...trimming(found, limit, (writes[0] as Write).phase));
    }
    scheduled.set(item, withKeeping(item, { writes, needs }, analysis));
  }
  return scheduled;
}

/** The consumers that an interest stream must have before it takes more in. One from a snapshot has them from the start. */
function awaitedReaders(due: Item[]): Map<Item, Item[]> {
  const awaited = new Map<Item, Item[]>();
  for (const item of due) {
    const { parent } = item;
    if (parent?.target?.config.retention !== "interest" || parent.carried) continue;
    if (isConsumer(item) && item.writes && readsMore(item)) append(awaited, parent, item);
  }
  return awaited;
}

function outlivesOrigin({ account, config }: Found, inventory: Inventory): boolean {
  return localOriginsOf(config).some(({ name }) => {
    const origin = inventory.streams(account).get(String(name));
    return origin?.remover && origin.before?.retention === "interest";
  });
}

const DECIDES_INTAKE = ["subjects", "sources", "subject_transform", "republish", "retention", "sealed"];

/** The new config, taking in no more than today's does. Undefined if it gains nothing that a consumer could miss. */
function beforeReaders({ config: before, stream, account }: Found, after: Config): Config | undefined {
  const kept = freed(before, after, stream);
  const intake = (config: Config) => pickKeys(config, (key) => DECIDES_INTAKE.includes(key));
  if (before.mirror || after.sealed || equal(intake(kept), intake(after))) return undefined;
  const config = { ...pickKeys(after, (key) => !DECIDES_INTAKE.includes(key)), ...intake(kept) };
  return takingAnyFilter(config, account.server.version);
}

function derivedIn({ target }: Item, config: Config): string[] | undefined {
  const derived =
    config.mirror && localOriginsOf(config).length > 0
      ? [...(target?.derived ?? []), "mirror_direct"]
      : target?.derived;
  return derived?.length ? derived : undefined;
}

/** For each stream that gains subjects, the streams that must let go of them first. */
function subjectGivers(streams: Item[], inventory: Inventory): Map<Item, Item[]> {
  const givers = new Map<Item, Item[]>();
  const indexOf = subjectIndexes(inventory, "before");
  for (const item of streams) {
    if (!item.account) continue;
    for (const subject of gainedSubjects(item)) {
      for (const { owner } of indexOf(item.account).overlapping(subject)) {
        const giver = owner.remover ?? owner.item;
        if (giver && giver !== item) append(givers, item, giver);
      }
    }
  }
  return givers;
}

function writtenOrigins(item: Item, inventory: Inventory): Item[] {
  const { account } = item;
  return localOriginsOf(item.target?.config).flatMap(({ name }) => {
    const origin = account && inventory.streams(account).get(String(name))?.item;
    const matters = origin && (creates(origin) || (updates(origin) && !onlyRelabels(origin)));
    return matters && !origin.deferred && origin !== item ? [origin] : [];
  });
}

/** How many origins deep each stream is. Streams that source each other end up side by side. */
function originDepths(origins: Map<Item, Item[]>): Map<Item, number> {
  const copies = new Map<Item, Item[]>();
  const waiting = new Map<Item, number>();
  for (const [item, list] of origins) {
    waiting.set(item, list.length);
    for (const origin of list) append(copies, origin, item);
  }
  const depths = new Map<Item, number>();
  const ready = [...origins.keys()].filter((item) => waiting.get(item) === 0);
  for (const item of ready) {
    for (const copy of copies.get(item) ?? []) {
      depths.set(copy, Math.max(depths.get(copy) ?? 0, (depths.get(item) ?? 0) + 1));
      waiting.set(copy, (waiting.get(copy) ?? 0) - 1);
      if (waiting.get(copy) === 0) ready.push(copy);
    }
  }
  return depths;
}

function takesRoom(before: Config, after: Config): boolean {
  const known = new Set(localOriginsOf(before).map(canonicalJson));
  return (
    ((after.max_bytes ?? 0) as Int) > ((before.max_bytes ?? 0) as Int) ||
    replicasOf(after) > replicasOf(before) ||
    localOriginsOf(after).some((origin) => !known.has(canonicalJson(origin)))
  );
}

function keptSources(before: Config, after: Config): Config[] {
  const names = new Set(localOriginsOf(after).map(({ name }) => name));
  return ((before.sources ?? []) as Config[]).filter(({ name, external }) => external || names.has(name));
}

/** A link that is dropped late could close a cycle with one that another stream gains early. */
function dropsOrigins(before: Config, after: Config): boolean {
  return Array.isArray(before.sources) && keptSources(before, after).length < before.sources.length;
}

/** The stream as it is, less the subjects and sources that it is about to give up. */
function freed(before: Config, after: Config, name: string): Config {
  const { subjects: _, sources: __, ...config } = before;
  const wanted = new Set(textsIn(after.subjects));
  const subjects = textsIn(before.subjects).filter((subject) => wanted.has(subject));
  const sources = keptSources(before, after);
  if (sources.length > 0) config.sources = sources;
  // Left with nothing, the server would take the stream's name as its subject, which may not be free.
  if (subjects.length > 0) config.subjects = subjects;
  else if (sources.length === 0 && !config.mirror) config.subjects = [parkedSubject(name)];
  return config;
}

/** A cluster refuses to move and scale in one update. Moving the fewer replicas is the cheaper order. */
function beforeMoveOrScale(before: Config, after: Config): Config | undefined {
  if (replicasOf(before) === replicasOf(after) || equal(before.placement, after.placement)) return undefined;
  const key = replicasOf(after) < replicasOf(before) ? "placement" : "num_replicas";
  const { [key]: _, ...config } = after;
  return before[key] === undefined ? config : { ...config, [key]: before[key] };
}
