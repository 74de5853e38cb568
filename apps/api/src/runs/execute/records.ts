import {
  behaviourOf,
  type Config,
  does,
  type Info,
  type Int,
  isParked,
  isUnfinishedCopy,
  type ManagedRecord,
  normalOf,
  OWNER_KEY,
  ownWrites,
  pickKeys,
  restores,
  type Seen,
  type Step,
  type StreamInfo,
  seenOf,
  type Write,
} from "@headgate/shared";
import type { Journal } from "../journal.ts";

/** Keeps the managed records true after every write, so that a run that stops anywhere leaves nothing orphaned. */
export class Records {
  constructor(
    private readonly journal: Journal,
    /** As they were when the turn began. */
    private readonly before: ReadonlyMap<string, ManagedRecord>,
  ) {}

  written(step: Step, write: Write, info: Info | null): void {
    if (write.aside) {
      // All that such a step does is to remove a stand-in.
      if (ownWrites(step).length === 0) this.finished(step, step.seen);
      return;
    }
    const last = ownWrites(step).at(-1);
    if (info && (write === last || does(write, "makes"))) {
      // If it stays closed, the next plan shows that as drift.
      const isClosed = write !== last && last && "body" in last && isParked(info.config);
      this.finished(
        step,
        seenOf({ info, config: normalOf(behaviourOf(step.kind), isClosed ? last.body : info.config) }),
      );
    } else if (write === last) this.finished(step, undefined);
    // Until its copy is there, a stream is missing: no plan may create it empty as if that were all that is left to do.
    else if (does(write, "removes") && !isRefilledAfter(step, write)) this.#halfReplaced(step);
  }

  /** `seen` is the object as the step leaves it. */
  finished(step: Step, seen: Seen | undefined, verifiedTo?: Int): void {
    const { address, from, record, unmanaged } = step;
    if (unmanaged) return;
    if (from) this.journal.record(from, null);
    if (!record || !seen) {
      this.journal.record(address, null);
      return;
    }
    const previous = this.before.get(from ?? address);
    const readBack = step.partial && previous ? withFields(previous.readBack, seen.config, step.partial) : seen.config;
    const marked = step.partial && previous ? previous.marked : OWNER_KEY in seen.metadata;
    this.journal.record(address, { ...record, created: seen.created || null, readBack, marked, verifiedTo });
  }

  /** A create got no answer. If it took effect, the next plan finds it managed and not in its way. */
  perhapsCreated(step: Step, write: Write): void {
    if (!does(write, "makes") || !("body" in write) || !step.record) return;
    if (step.from) this.journal.record(step.from, null);
    const readBack = normalOf(behaviourOf(step.kind), write.body);
    this.journal.record(step.address, {
      ...step.record,
      created: null,
      readBack,
      marked: write.body.metadata !== undefined,
    });
  }

  /** A copy has taken its stream's place, and has not been given `wanted`: the next plan shows that as drift. */
  copied(step: Step, wanted: Config, info: Info): void {
    const verifiedTo = isUnfinishedCopy(info.config) ? (info as StreamInfo).state.last_seq : undefined;
    this.finished(step, seenOf({ info, config: normalOf(behaviourOf(step.kind), wanted) }), verifiedTo);
  }

  /** The original has been restored from its snapshot. */
  putBack({ address, from = address }: Step, { created }: Info): void {
    const previous = this.before.get(from);
    if (previous) this.journal.record(from, { ...previous, created });
  }

  /** The old definition stays, with its protection, until the new object exists. */
  #halfReplaced({ address, from = address }: Step): void {
    const previous = this.before.get(from);
    if (previous) this.journal.record(from, { ...previous, created: null });
  }
}

const isRefilledAfter = ({ writes }: Step, write: Write) => restores({ writes: writes.slice(writes.indexOf(write)) });

function withFields(config: Seen["config"], source: Seen["config"], keys: string[]): Seen["config"] {
  return Object.assign(
    pickKeys(config, (key) => !keys.includes(key)),
    pickKeys(source, (key) => keys.includes(key)),
  );
}
