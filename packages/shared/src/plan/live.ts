import type { Place } from "../contract/index.ts";
import { type Config, type ServerVersion, serverDoes } from "../fields/index.ts";
import { placeKey } from "../resolve/index.ts";
import type { Int } from "../values/index.ts";

/** The parts of the JetStream API's replies that a plan reads. */
export interface StreamInfo {
  config: Config;
  created: string;
  state: {
    messages: number;
    bytes: number;
    first_seq: Int;
    last_seq: Int;
    first_ts: string;
    consumer_count: number;
    num_deleted?: number;
  };
  mirror?: OriginStatus;
  sources?: OriginStatus[];
  /** When the server answered. */
  ts?: string;
}

export interface OriginStatus {
  name: string;
  external?: { api?: string };
  lag?: Int;
  /** Nanoseconds since it was last heard; -1 for never. */
  active?: Int;
  error?: { description: string };
}

export interface ConsumerInfo {
  name: string;
  config: Config;
  created: string;
  num_pending: number;
  num_ack_pending: number;
  num_redelivered: number;
  push_bound?: boolean;
  delivered?: Position;
  ack_floor?: Position;
}

interface Position {
  consumer_seq: number;
  stream_seq: Int;
}

const MOST_SHIFT_MS = 1000;

/** Whether two `created` times are one object's. */
export function isSameCreation(a: string, b: string, version: string): boolean {
  return a === b || (serverDoes(version, "shiftsCreated") && Math.abs(Date.parse(a) - Date.parse(b)) < MOST_SHIFT_MS);
}

/** The messages that a consumer has yet to get, or to acknowledge. */
export const backlogOf = (info: ConsumerInfo) => info.num_pending + info.num_ack_pending;

export type Info = StreamInfo | ConsumerInfo;

export interface TierLimits {
  max_memory: Int;
  max_storage: Int;
  max_streams: number;
  max_consumers: number;
  max_ack_pending: number;
  memory_max_stream_bytes: Int;
  storage_max_stream_bytes: Int;
  max_bytes_required: boolean;
}

export interface AccountInfo {
  limits: TierLimits;
  tiers?: Record<string, { limits: TierLimits }>;
}

export interface Server extends ServerVersion {
  clustered: boolean;
}

export interface Listing<T> {
  found: Map<string, T>;
  /** Names that exist but did not answer, with the reason. */
  silent: Map<string, string>;
}

/** A question that got no answer. That is never the same as "not there". */
export class Outage {
  constructor(
    readonly code: "unreachable" | "unauthorized" | "invalid",
    readonly detail: string,
    /** A server that is still being set up fails like this. */
    readonly notYet = false,
  ) {}
}

/** What a plan can ask of a place, and what each answer holds. null is the server's own "not found". */
export interface Questions {
  streams: { given: object; answer: Listing<StreamInfo> & { server: Server } };
  stream: { given: { stream: string }; answer: StreamInfo | null };
  consumers: { given: { stream: string }; answer: Listing<ConsumerInfo> };
  consumer: { given: { stream: string; consumer: string }; answer: ConsumerInfo | null };
  account: { given: object; answer: AccountInfo };
  /** Equal for two logins to one account on one server; null where the server does not say. */
  identity: { given: object; answer: string | null };
  /** Messages on each subject. `complete` is false if there were too many subjects to read. */
  subjects: { given: { stream: string }; answer: { counts: [string, number][]; complete: boolean } };
  /** Messages older than `age` now. */
  older: { given: { stream: string; age: Int }; answer: { messages: number; exact: boolean } };
  /** The oldest messages that must go for the rest to fit in `bytes`, if each took `extra` bytes more. */
  overflow: { given: { stream: string; bytes: Int; extra: number }; answer: { messages: number; exact: boolean } };
  /** At most how many messages carry the header. */
  carrying: { given: { stream: string; header: string }; answer: { messages: number } };
  /**
   * At most how many messages of a work queue or an interest stream are in no consumer's backlog, and on which subjects.
   * Most have used up `max_deliver`. The server drops them whenever it checks the stream against its consumers.
   */
  stranded: { given: { stream: string }; answer: { messages: number; subjects: string[] } };
  /** When a message was stored; null if it is gone. */
  time: { given: { stream: string; seq: Int }; answer: string | null };
  /** Why the login cannot take a snapshot of the stream, or restore one under its name. */
  snapshot: { given: { stream: string }; answer: { refusal?: string } };
  restore: { given: { stream: string }; answer: { refusal?: string } };
}

export type Question<K extends keyof Questions = keyof Questions> = {
  [P in K]: { ask: P; place: Place } & Questions[P]["given"];
}[K];
export type Answer<K extends keyof Questions = keyof Questions> = Questions[K]["answer"] | Outage;

/** A pure computation that pauses whenever it needs the servers to answer some questions. */
export type Asking<T> = Generator<Question[], T, Answer[]>;

const PARTS = ["ask", "stream", "consumer", "age", "seq", "bytes", "extra", "header"];

/** The answers so far. Reading one that is not there yet notes the question and gives undefined. */
export class Observation {
  readonly #answers = new Map<string, Answer>();
  readonly #open = new Map<string, Question>();

  read<K extends keyof Questions>(question: Question<K> & { ask: K }): Answer<K> | undefined {
    const given = question as Record<string, unknown>;
    const key = PARTS.reduce((text, part) => `${given[part] ?? ""} ${text}`, placeKey(question.place));
    const answer = this.#answers.get(key);
    if (answer === undefined) this.#open.set(key, question as Question);
    return answer as Answer<K> | undefined;
  }

  /** Repeats `compute`, which must have no effects, until everything that it reads has been answered. */
  *settle<T>(compute: () => T): Asking<T> {
    for (;;) {
      const result = compute();
      // Asking nothing lets the caller pause between a plan's long parts.
      if (this.#open.size === 0) {
        yield [];
        return result;
      }
      const open = [...this.#open];
      this.#open.clear();
      const answers = yield open.map(([, question]) => question);
      for (const [index, [key]] of open.entries()) this.#answers.set(key, answers[index] as Answer);
    }
  }

  /** A listing proves only presence, so a name that it lacks is asked for. */
  stream(place: Place, stream: string): Answer<"stream"> | undefined {
    const listing = this.read({ ask: "streams", place });
    if (!listing || listing instanceof Outage) return listing;
    return listed(listing, stream) ?? this.read({ ask: "stream", place, stream });
  }

  consumer(place: Place, stream: string, consumer: string): Answer<"consumer"> | undefined {
    const parent = this.stream(place, stream);
    if (!parent || parent instanceof Outage) return parent;
    const listing = this.read({ ask: "consumers", place, stream });
    if (!listing || listing instanceof Outage) return listing;
    return listed(listing, consumer) ?? this.read({ ask: "consumer", place, stream, consumer });
  }
}

function listed<T>({ found, silent }: Listing<T>, name: string): T | Outage | undefined {
  const info = found.get(name);
  const reason = silent.get(name);
  return info || reason === undefined ? info : silence(name, reason);
}

export function silence(what: string, reason: string): Outage {
  return new Outage("unreachable", `${what} exists but ${reason}. Plan again when its server is back.`);
}
