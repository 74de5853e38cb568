import type { Session } from "./session.ts";

/** More would only queue inside the server, until other requests to it time out. */
const WRITES_PER_SERVER = 64;
/** Waiting writes go once this many places are free, so that those of one connection share a packet. */
const TOGETHER = 16;
/** A write that takes longer gives its place up, so that a silent tenant does not hold its neighbours back. */
const PLACE_HELD_MS = 500;
/** How long writes may follow each other before reads get a turn, and the longest that such a turn lasts. */
const WRITING_MS = 400;
const READING_MS = 2000;

/** Bounds the writes that are on their way to each server, over all the tenants that share it. */
export class WritePace {
  readonly #lanes = new Map<string, Lane>();

  /** A rollout's writes let all others go first. */
  async run<T>(session: Session, inRollout: boolean, write: () => Promise<T>): Promise<T> {
    const { address } = session.server;
    const lane = this.#lanes.get(address) ?? new Lane(() => this.#lanes.delete(address));
    this.#lanes.set(address, lane);
    await lane.enter(inRollout);
    let held = true;
    const leave = () => {
      if (held) lane.leave();
      held = false;
    };
    const timer = setTimeout(leave, PLACE_HELD_MS);
    try {
      const result = await write();
      lane.answeredOn(session);
      return result;
    } finally {
      clearTimeout(timer);
      leave();
    }
  }
}

/** One server's writes, for as long as there are any. */
class Lane {
  #taken = 0;
  readonly #first: (() => void)[] = [];
  readonly #later: (() => void)[] = [];
  #writingSince = performance.now();
  #reading = false;

  constructor(private readonly onIdle: () => void) {}

  enter(inRollout: boolean): Promise<void> | undefined {
    const queue = inRollout ? this.#later : this.#first;
    if (this.#reading || this.#taken >= WRITES_PER_SERVER || queue.length > 0)
      return new Promise((admit) => queue.push(admit));
    this.#taken++;
    return undefined;
  }

  leave(): void {
    this.#taken--;
    this.#admit();
  }

  /**
   * Newer servers answer reads, anyone's, only while no write is queued. They do so in order,
   * so writes pause until a read that is sent now has its answer.
   */
  answeredOn(session: Session): void {
    const isAlone = this.#taken + this.#first.length + this.#later.length <= 1;
    if (isAlone || this.#reading || performance.now() - this.#writingSince < WRITING_MS) return;
    this.#reading = true;
    const resume = () => {
      this.#reading = false;
      this.#writingSince = performance.now();
      this.#admit();
    };
    session.request("INFO", undefined, { timeoutMs: READING_MS }).then(resume, resume);
  }

  #admit(): void {
    const room = WRITES_PER_SERVER - this.#taken;
    if (this.#reading || room < TOGETHER) return;
    const first = this.#first.splice(0, room);
    for (const admit of [...first, ...this.#later.splice(0, room - first.length)]) {
      this.#taken++;
      admit();
    }
    if (this.#taken === 0) this.onIdle();
  }
}
