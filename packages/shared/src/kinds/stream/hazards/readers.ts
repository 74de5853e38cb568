import { type Config, textsIn } from "../../../fields/index.ts";
import { type Found, type Item, migrates, type StreamInfo } from "../../../plan/index.ts";
import { coversAll, type Int, listSome, SubjectIndex, subjectCovers, subjectsMeet } from "../../../values/index.ts";
import { filtersOf, isPerishable, isStandIn } from "../../consumer/behaviour.ts";
import { type Backlog, backlogOf, type ConsumerInfo, progressInDoubt } from "../../consumer/questions.ts";
import { localOriginsOf, originFilters, originsOf } from "../behaviour.ts";
import { type Inventory, listOf, type Member, type Members, type StreamAt } from "../inventory.ts";

type Consumer = Member<ConsumerInfo>;
type Counts = (reader: Consumer) => boolean;

/** It is there from before the plan. */
export const isPresent: Counts = ({ info }) => info !== undefined;
/** It is new, and starts at the first message, so it keeps what is stored on its subjects. */
export const keepsStored: Counts = ({ info, after }) => !info && !after?.deliver_policy;

/** Cache. Key: a stream's consumers in one plan. Each of them would otherwise index all the others. */
const known = new WeakMap<Members<ConsumerInfo>, Readers>();

/** The consumers of an interest stream, where a message lives only as long as one of them needs it. */
export class Readers {
  /** The filters that hold throughout the run, or from early in it, and for good. */
  readonly #lasting = new SubjectIndex<Consumer>();
  readonly #all = new SubjectIndex<Consumer>();
  /** How many are deleted and made again. */
  readonly replaced: number = 0;

  /** Undefined for any other stream, for one that the plan deletes, and until the server has listed them. */
  static of(at: StreamAt, asker: Item, inventory: Inventory): Readers | undefined {
    const stream = inventory.streams(at.account).get(at.stream);
    const isInterest = [stream?.before, stream?.after].some((config) => config?.retention === "interest");
    if (!stream?.info || !isInterest || (stream.remover && !migrates(stream.remover))) return undefined;
    const consumers = inventory.everyConsumer(at, asker);
    if (!consumers) return undefined;
    const readers = known.get(consumers) ?? new Readers(stream, consumers);
    known.set(consumers, readers);
    return readers;
  }

  private constructor(
    readonly stream: Member<StreamInfo>,
    readonly consumers: Members<ConsumerInfo>,
  ) {
    for (const consumer of consumers.values()) {
      if (isStandIn(consumer.name)) continue;
      if (consumer.item?.action === "replace") this.replaced++;
      for (const filter of lastingFilters(consumer, this.lastSeq)) this.#lasting.add(filter, consumer);
      for (const config of [consumer.before, consumer.after])
        for (const filter of config ? filtersOf(config) : []) this.#all.add(filter, consumer);
    }
  }

  get messages(): number {
    return this.stream.info?.state.messages ?? 0;
  }

  /** What no consumer will deliver again. Undefined if the stream is empty, and until the server has answered. */
  stranded({ place }: Found, asker: Item, inventory: Inventory) {
    return this.messages > 0 ? inventory.ask({ ask: "stranded", place, stream: this.stream.name }, asker) : undefined;
  }

  /** What a consumer has yet to get, or to acknowledge. */
  backlog(info: ConsumerInfo, { place }: Found, asker: Item, inventory: Inventory): Backlog {
    const { name: stream, info: own } = this.stream;
    const progress = own && progressInDoubt(info, own.state);
    const counted = progress && inventory.ask({ ask: "backlog", place, stream, ...progress }, asker);
    return counted ?? { messages: backlogOf(info), exact: true };
  }

  get lastSeq(): Int {
    return this.stream.info?.state.last_seq ?? 0;
  }

  /** The part of `filters` on which messages can still arrive. */
  arriving(filters: string[]): string[] {
    return arrivingOn(this.stream.after ?? {}, filters);
  }

  /** The `subjects` that no lasting reader covers, of those that `counts`. */
  unread(subjects: string[], counts: Counts = () => true): string[] {
    return subjects.filter((subject) => {
      for (const { subject: filter, owner } of this.#lasting.overlapping(subject))
        if (counts(owner) && subjectCovers(filter, subject)) return false;
      return true;
    });
  }

  /** Whether a consumer that `counts` reads any of `subjects`, before or after the plan. */
  overlap(subjects: string[], counts: Counts): boolean {
    return subjects.some((subject) => {
      for (const { owner } of this.#all.overlapping(subject)) if (counts(owner)) return true;
      return false;
    });
  }

  /** At most how many messages a consumer has given up on, which look needed only because another has yet to finish them. */
  givenUpBehindOthers({ name, config, delivered, num_redelivered }: ConsumerInfo): number {
    if (config.ack_policy === "none" || !this.overlap(filtersOf(config), (other) => other.name !== name)) return 0;
    // The server counts them as redelivered, but not where there is no second delivery.
    return config.max_deliver === 1 ? (delivered?.consumer_seq ?? 0) : num_redelivered;
  }

  filtersOf(counts: Counts): string[] {
    return [...this.consumers.values()].filter(counts).flatMap((consumer) => lastingFilters(consumer, this.lastSeq));
  }
}

/** What a consumer needs of the messages that follow `lastSeq`. One that starts further on needs none for a while. */
export function filtersAfter(config: Config, lastSeq: Int): string[] {
  return (config.opt_start_seq as Int) > BigInt(lastSeq) + 1n ? [] : filtersOf(config);
}

function lastingFilters({ info, before, after, item }: Consumer, lastSeq: Int): string[] {
  if (!after || item?.deferred || (info && !info.config.durable_name)) return [];
  if (isPerishable(after) && !(before && isPerishable(before))) return [];
  const filters = filtersAfter(after, lastSeq);
  const isLate = item?.action === "replace" || (before && !coversAll(filters, filtersOf(before)));
  if (!isLate) return filters;
  // It changes along with those that leave, so only what it read already can be relied on.
  return before ? filters.filter((filter) => coversAll(filtersOf(before), [filter])) : [];
}

/**
 * For a stream that comes back as an interest stream: a sentence on the subjects that are read or kept today, and that
 * none of its consumers will read. `restored` are those that come from a snapshot, and it goes on from `lastSeq`.
 * Its copies take a while to find it again.
 */
export function droppedAfterRecreation(item: Item, restored: Config[], lastSeq: Int, inventory: Inventory): string {
  const { found, account, target, definition } = item;
  if (!found || !account || target?.config.retention !== "interest") return "";
  const configsOf = (at: StreamAt, when: "before" | "after") =>
    listOf(inventory.consumers(at, item)).flatMap(({ [when]: config }) => (config ? [config] : []));
  const copied = [...inventory.streams(found.account).values()].flatMap(({ before }) =>
    localOriginsOf(before).flatMap((origin) => (origin.name === found.stream ? originFilters(origin) : [])),
  );
  const today =
    found.config.retention === "interest" ? [...copied, ...configsOf(found, "before").flatMap(filtersOf)] : [">"];
  const after = configsOf({ account, stream: definition.stream }, "after");
  const coming = [...restored, ...after].flatMap((config) => filtersAfter(config, lastSeq));
  const unread = arrivingOn(target.config, today).filter((subject) => !coversAll(coming, [subject]));
  return unread.length > 0 ? ` ${droppedOn(unread)}` : "";
}

export const droppedOn = (subjects: string[]) =>
  `New messages on ${listSome([...new Set(subjects)])} that no consumer reads are acknowledged and dropped.`;

/** The part of `filters` on which messages can arrive in a stream. */
function arrivingOn(stream: Config, filters: string[]): string[] {
  if (stream.subject_transform || originsOf(stream).length > 0) return filters;
  return filters.flatMap((filter) =>
    textsIn(stream.subjects).flatMap((subject) => subjectsMeet(filter, subject) ?? []),
  );
}
