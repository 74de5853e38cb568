import type { Place } from "../../contract/index.ts";
import { type Config, type ServerVersion, serverDoes } from "../../fields/index.ts";
import { placeKey } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";

/** What every object on a server has. */
export interface Info {
  config: Config;
  created: string;
  /** In the answer to a write: how many messages that removed, where the server says. */
  discarded?: number;
  cluster?: Raft;
}

/** The servers that hold a stream or a consumer. `replicas` are those beside the leader. */
export interface Raft {
  leader?: string;
  replicas?: Peer[];
}

export interface Peer {
  name?: string;
  current?: boolean;
  offline?: boolean;
  /** Nanoseconds since it was last heard. */
  active?: Int;
  lag?: Int;
}

/** An account is known by its listing of these, and whatever else it holds is kept in one of them. */
export interface StreamInfo extends Info {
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

const MOST_SHIFT_MS = 1000;

/** Whether two `created` times are one object's. */
export function isSameCreation(a: string, b: string, version: string): boolean {
  return a === b || (serverDoes(version, "shiftsCreated") && Math.abs(Date.parse(a) - Date.parse(b)) < MOST_SHIFT_MS);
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
    /** The caller may not dial the place, or not yet. What is managed there is judged by its record alone. */
    readonly withheld = false,
  ) {}
}

/** What a plan can ask of a place, and what each answer holds. Each kind adds its own. */
export interface Questions {
  /** `isWhole` if one server has given all of it at one moment. */
  streams: { given: object; answer: Listing<StreamInfo> & { server: Server; isWhole?: boolean } };
  /** Equal for two logins to one account on one server; null where the server does not say. */
  identity: { given: object; answer: string | null };
}

export type Question<K extends keyof Questions = keyof Questions> = {
  [P in K]: { ask: P; place: Place } & Questions[P]["given"];
}[K];
export type Answer<K extends keyof Questions = keyof Questions> = Questions[K]["answer"] | Outage;

/** A pure computation that pauses whenever it needs the servers to answer some questions. */
export type Asking<T> = Generator<Question[], T, Answer[]>;

/** Answers in a server's place. `ask` puts a question to the server after all. Undefined is "not answered yet". */
type StandIn = (question: Question, ask: (question: Question) => Answer | undefined) => Answer | undefined;

/** The answers so far. Reading one that is not there yet notes the question and gives undefined. */
export class Observation {
  readonly #answers = new Map<string, Answer>();
  readonly #open = new Map<string, Question>();
  readonly #standIns = new Map<string, StandIn>();

  read<K extends keyof Questions>(question: Question<K> & { ask: K }): Answer<K> | undefined {
    const [asked, standIn] = [question as Question, this.#standIns.get(question.place.profile)];
    return (standIn ? standIn(asked, this.#ask) : this.#ask(asked)) as Answer<K> | undefined;
  }

  /** From now on, `standIn` gets every question about that profile. */
  answerAt(profile: string, standIn: StandIn): void {
    this.#standIns.set(profile, standIn);
  }

  readonly #ask = (question: Question): Answer | undefined => {
    const given = question as Record<string, unknown>;
    let key = placeKey(question.place);
    for (const part of Object.keys(given).sort()) if (part !== "place") key += ` ${given[part]}`;
    const answer = this.#answers.get(key);
    if (answer === undefined) this.#open.set(key, question);
    return answer;
  };

  /** Repeats `compute`, which must have no effects, until everything that it reads has been answered. */
  settle<T>(compute: () => T): Asking<T> {
    return this.settleInParts(() => inOnePart(compute));
  }

  /** The same for a long computation, which yields wherever others may go first. */
  *settleInParts<T>(compute: () => Generator<[], T, unknown>): Asking<T> {
    for (;;) {
      const result = yield* compute();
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
}

// biome-ignore lint/correctness/useYield: it has no parts to pause between
function* inOnePart<T>(compute: () => T): Generator<[], T, unknown> {
  return compute();
}

/** Pages can shift and servers be late, so a name that a listing lacks gives undefined, and has to be asked for. */
export function listed<T>({ found, silent }: Listing<T>, name: string): T | Outage | undefined {
  const info = found.get(name);
  const reason = silent.get(name);
  return info || reason === undefined ? info : silence(name, reason);
}

export function silence(what: string, reason: string): Outage {
  return new Outage("unreachable", `${what} exists but ${reason}. Plan again when its server is back.`);
}
