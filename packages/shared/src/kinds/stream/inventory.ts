import type { Config } from "../../fields/index.ts";
import {
  type Account,
  type Analysis,
  type Answer,
  creates,
  deletes,
  type Findings,
  type Item,
  normalOf,
  type Observation,
  Outage,
  type Question,
  type Questions,
  type StreamInfo,
  silence,
} from "../../plan/index.ts";
import type { LocalName } from "../../resolve/index.ts";
import { append } from "../../values/index.ts";
import { consumerBehaviour, isConsumer } from "../consumer/behaviour.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";
import { isStream, limitsFor, streamBehaviour } from "./behaviour.ts";

/** A stream or consumer as it is and as the plan leaves it, whether Headgate manages it or not. */
export interface Member<T> {
  name: string;
  info?: T;
  before?: Config;
  after?: Config;
  /** What writes or keeps it. */
  item?: Item;
  /** What deletes today's object. */
  remover?: Item;
}

export type Members<T> = Map<string, Member<T>>;

/** A stream, by its account and its name there. */
export interface StreamAt {
  account: Account;
  stream: string;
}

export const listOf = <T>(members: Members<T> | undefined) => [...(members?.values() ?? [])];

/** How a member is called in a message. */
export function nameOf({ name, item, remover }: Member<unknown>, noun = "stream"): string {
  return (item ?? remover)?.address ?? `the ${noun} ${name}`;
}

/** The accounts before and after the plan, for the checks that look beyond one resource. */
export class Inventory {
  readonly #items = new Map<Account, Item[]>();
  readonly #streams = new Map<Account, Members<StreamInfo>>();
  readonly #consumerItems = new Map<Account, Map<string, Item[]>>();
  readonly #consumers = new Map<Member<StreamInfo>, Members<ConsumerInfo>>();
  /** Those of the pass that is under way. */
  #findings!: Findings;

  static of({ items, changed, observation, findings, notes }: Analysis): Inventory {
    if (!notes.has(Inventory)) notes.set(Inventory, new Inventory(changed.length > 0 ? items : [], observation));
    const inventory = notes.get(Inventory) as Inventory;
    inventory.#findings = findings;
    return inventory;
  }

  private constructor(
    items: Item[],
    private readonly observation: Observation,
  ) {
    for (const item of items) {
      for (const account of new Set([item.account, item.found?.account])) {
        if (!account) continue;
        if (isStream(item)) append(this.#items, account, item);
        else if (isConsumer(item)) {
          const byStream = this.#consumerItems.get(account) ?? new Map();
          this.#consumerItems.set(account, byStream);
          for (const stream of new Set([item.definition.stream, item.found?.stream])) append(byStream, stream, item);
        }
      }
    }
  }

  get accounts(): Iterable<Account> {
    return this.#items.keys();
  }

  streams(account: Account): Members<StreamInfo> {
    let members = this.#streams.get(account);
    if (!members) {
      members = existing(account.streams, (config) => normalOf(streamBehaviour, config));
      const items = this.#items.get(account) ?? [];
      for (const { unfinished } of items) if (unfinished?.account === account) members.delete(unfinished.stream);
      overlay(members, items, account, ({ stream }) => stream);
      this.#streams.set(account, members);
    }
    return members;
  }

  /** Undefined until the server has listed them. A failure to list blocks `asker`. */
  consumers({ account, stream: name }: StreamAt, asker: Item): Members<ConsumerInfo> | undefined {
    const stream = this.streams(account).get(name);
    if (!stream) return undefined;
    let members = this.#consumers.get(stream);
    if (members) return members;
    const listing = stream.info?.state.consumer_count
      ? this.ask({ ask: "consumers", place: account.place, stream: stream.name }, asker)
      : { found: new Map() };
    if (!listing) return undefined;
    members = existing<ConsumerInfo>(listing.found, (config) => normalOf(consumerBehaviour, config));
    if (stream.remover) for (const member of members.values()) member.after = undefined;
    const items = this.#consumerItems.get(account)?.get(stream.name) ?? [];
    overlay(members, items, account, (where) => (where.stream === stream.name ? where.consumer : undefined));
    this.#consumers.set(stream, members);
    return members;
  }

  /** For telling what is lost, which a consumer that did not answer would be left out of. One blocks `asker`. */
  everyConsumer(at: StreamAt, asker: Item): Members<ConsumerInfo> | undefined {
    const members = this.consumers(at, asker);
    const { account, stream } = at;
    if (!members || !this.streams(account).get(stream)?.info?.state.consumer_count) return members;
    const [silent] = this.ask({ ask: "consumers", place: account.place, stream }, asker)?.silent ?? [];
    if (silent) {
      const { code, detail } = silence(`The consumer ${silent[0]} of ${stream}`, silent[1]);
      this.#findings.block(asker, code, detail, { connection: account.place.profile });
    }
    return members;
  }

  /** Whether a stream has no room for its new consumers, and `more`, until its old ones have gone. A check has listed them. */
  isFull(account: Account, stream: Member<StreamInfo>, more = 0): boolean {
    const { after } = stream;
    const count = (this.#consumers.get(stream)?.size ?? 0) + more;
    if (!after || count <= (stream.info?.state.consumer_count ?? 0)) return false;
    const info = this.observation.read({ ask: "account", place: account.place });
    const limits = info && !(info instanceof Outage) ? limitsFor(info, after) : undefined;
    return [after.max_consumers, limits?.max_consumers].some((most) => Number(most) > 0 && count > Number(most));
  }

  /** An answer that a check needs. Without one the check cannot pass, so `asker` is blocked. */
  ask<K extends keyof Questions>(question: Question<K> & { ask: K }, asker: Item): Questions[K]["answer"] | undefined {
    const answer: Answer<K> | undefined = this.observation.read<K>(question);
    if (!(answer instanceof Outage)) return answer;
    this.#findings.block(asker, answer.code, answer.detail, { connection: question.place.profile });
    return undefined;
  }
}

function existing<T extends { config: Config }>(
  found: ReadonlyMap<string, T>,
  normal: (config: Config) => Config,
): Members<T> {
  const members: Members<T> = new Map();
  for (const [name, info] of found) {
    const config = normal(info.config);
    members.set(name, { name, info, before: config, after: config });
  }
  return members;
}

function overlay<T>(
  members: Members<T>,
  items: Item[],
  account: Account,
  nameIn: (where: LocalName) => string | undefined,
): void {
  const memberAt = (name: string | undefined) => {
    if (name !== undefined && !members.has(name)) members.set(name, { name });
    return name === undefined ? undefined : members.get(name);
  };
  for (const item of items) {
    const member = item.found?.account === account ? memberAt(nameIn(item.found)) : undefined;
    if (!member || !item.found) continue;
    // The listing may have missed it.
    Object.assign(member, { info: item.found.info, before: item.found.config });
    if (deletes(item)) Object.assign(member, { remover: item, after: undefined });
  }
  for (const item of items) {
    const member = item.target && item.account === account ? memberAt(nameIn(item.definition)) : undefined;
    // A create that finds its name taken is blocked; what is there stays.
    if (member && !(creates(item) && member.after)) Object.assign(member, { item, after: item.target?.config });
  }
}
