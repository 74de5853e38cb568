// What every action's planner is given, and what it gives back.

import type { ActionRequest, Blocker, FieldChange, Hazard, Warning } from "../../contract/index.ts";
import {
  type Asking,
  Observation,
  Outage,
  type Pair,
  type PlanInput,
  type Question,
  type Questions,
  type Server,
  type Step,
  type StreamInfo,
  type Write,
} from "../../plan/index.ts";
import { type ObjectName, placeKey } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";
import type { StreamState } from "../stream/keeping/contents.ts";

/** Undoes a `delete-message`. Only a restore of its snapshot makes one. */
export interface Republish {
  type: "restore";
  address: string;
  connection?: string;
  snapshotId: string;
  /** Its own for each plan, so that the stream drops a repeated publish, and not a later restore. */
  attempt: string;
  stream: string;
  subject: string;
  seq: Int;
  bytes: number;
}

export type AnyAction = ActionRequest | Republish;
export type ActionOf<Type extends AnyAction["type"]> = Extract<AnyAction, { type: Type }>;

declare module "../../plan/item.ts" {
  interface PlanInput {
    /** With it, the plan holds these alone. `profiles` are where an unmanaged resource is looked for. */
    actions?: { list: AnyAction[]; profiles: string[] };
  }
}

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    /** The messages on `filters` from the sequence `from` to just before `end`. Never below the truth. */
    range: { given: { stream: string; filters: string[]; from: Int; end: Int }; answer: Count };
    /** The sequence from which `keep` messages on the subject come before `end`; null if there are too many to read. */
    kept: { given: { stream: string; subject: string; keep: number; end: Int }; answer: Int | null };
    /** The first sequence that was stored at the time or later. */
    since: { given: { stream: string; time: string }; answer: Int };
    message: { given: { stream: string; seq: Int }; answer: { subject: string; time: string; bytes: number } | null };
    /** Why the login cannot publish to a subject, where the server tells. An `api` is under the JetStream prefix. */
    denied: { given: { api: string } | { subject: string }; answer: string | null };
  }
}

declare module "../../plan/order/step.ts" {
  interface Operations {
    purge: { subject?: string; before: Int };
    /** `time` tells the message from another that has come to have its sequence. */
    drop: { seq: Int; time: string };
    skip: { seq: Int };
    reset: { seq: Int };
    /** The run adds the `message`, from its snapshot. */
    republish: { snapshotId: string; attempt: string; message?: KeptMessage };
  }

  interface Step {
    /** Which of its plan's actions it carries out. Several may have one address. */
    nth?: number;
    /** What its stream held when it was planned. */
    extent?: { seq: Int; time: string };
    /** Where a reset takes the consumer, from where, and what the plan said of the messages in between. */
    position?: { to: Int; delivered: Int; deliveries: number; replays: boolean; skips: number };
  }
}

/** As the server gave it, with headers and data in base64. */
export interface KeptMessage {
  subject: string;
  seq: Int;
  time: string;
  hdrs?: string;
  data?: string;
}

export interface Count {
  messages: number;
  exact: boolean;
}

export const counting = ({ messages, exact }: Count) =>
  ({ messages, accuracy: exact || messages === 0 ? "exact" : "at-most" }) as const;

/** What an action is done to. */
export interface Target {
  address: string;
  name: ObjectName;
  server: Server;
  /** The others in its account. */
  streams: ReadonlyMap<string, StreamInfo>;
  stream: StreamInfo & { state: StreamState };
  consumer?: ConsumerInfo;
  /** Whatever defines or manages the object, and its stream. */
  pair?: Pair;
  streamPair?: Pair;
}

export interface Removals {
  purges: { subject: string; before: Int }[];
  deletions: { subject: string; seq: Int }[];
}

type Unphased<W> = W extends Write ? Omit<W, "phase"> : never;
export type ActionWrite = Unphased<Write>;

export interface Planned {
  fields: FieldChange[];
  hazards: Hazard[];
  writes: ActionWrite[];
  step?: Partial<Step>;
}

/** Blocks the action. */
export class Refused extends Error {
  constructor(
    readonly code: Blocker["code"],
    detail: string,
    readonly connection?: string,
  ) {
    super(detail);
  }
}

/** One plan's questions and warnings. */
export class Acting {
  readonly observation = new Observation();
  readonly warnings: Warning[] = [];
  readonly #removals = new Map<string, Removals>();

  constructor(
    readonly input: PlanInput,
    readonly everything: Pair[],
  ) {}

  /** For use inside `observation.settle`. Undefined is "not answered yet". */
  readonly read = <K extends keyof Questions>(question: Question<K> & { ask: K }) => {
    const answer = this.observation.read<K>(question);
    if (answer instanceof Outage) throw new Refused(answer.code, answer.detail, question.place.profile);
    return answer as Questions[K]["answer"] | undefined;
  };

  ask<K extends keyof Questions>(question: Question<K> & { ask: K }): Asking<Questions[K]["answer"]> {
    return this.observation.settle(() => this.read<K>(question) as Questions[K]["answer"]);
  }

  count({ name: { place, stream } }: Target, filters: string[], from: Int, end: Int): Asking<Count> {
    return this.ask({ ask: "range", place, stream, filters, from, end });
  }

  *requirePermission({ name: { place } }: Target, wanted: Questions["denied"]["given"]): Asking<void> {
    const denial = yield* this.ask({ ask: "denied", place, ...wanted });
    if (!denial) return;
    const way = this.isHosted(place.profile)
      ? "Apply a plan that covers its account, which gives Headgate's login that permission."
      : "Allow that in the NATS user's permissions.";
    throw new Refused("unauthorized", `${denial} ${way}`, place.profile);
  }

  /** Whether Headgate manages the profile's account, and so signs its own login. */
  isHosted(profile: string): boolean {
    return this.everything.some(
      ({ definition }) => definition.kind === "account" && definition.place.profile === profile,
    );
  }

  /** A stream's consumers. One that does not answer could be harmed unseen, so it blocks. */
  readConsumers({ name: { place, stream } }: Target): ConsumerInfo[] {
    const listing = this.read({ ask: "consumers", place, stream });
    const [[name, reason] = []] = listing?.silent ?? [];
    if (name) throw new Refused("unreachable", `The consumer ${name} of ${stream} ${reason}.`, place.profile);
    return [...(listing?.found.values() ?? [])];
  }

  consumersOf(target: Target): Asking<ConsumerInfo[]> {
    return this.observation.settle(() => this.readConsumers(target));
  }

  /** What the plan's earlier actions take out of the target's stream. */
  removalsFrom({ name: { place, stream } }: Target): Removals {
    const key = `${stream} ${placeKey(place)}`;
    const removals = this.#removals.get(key) ?? { purges: [], deletions: [] };
    this.#removals.set(key, removals);
    return removals;
  }

  warn({ address }: Target, code: string, detail: string): void {
    this.warnings.push({ code, address, detail });
  }
}
