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

  /** A write that `canWait` lets others go first. */
  async run<T>(session: Session, canWait: boolean, write: () => Promise<T>): Promise<T> {
    // Through a domain or a prefix, one address leads to several servers.
    const server = `${session.server.address} ${session.apiPrefix}`;
    const lane = this.#lanes.get(server) ?? new Lane(() => this.#lanes.delete(server));
    this.#lanes.set(server, lane);
    await lane.enter(canWait);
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

  get #waiting(): number {
    return this.#first.length + this.#later.length;
  }

  enter(canWait: boolean): Promise<void> | undefined {
    if (this.#reading || this.#taken >= WRITES_PER_SERVER || this.#waiting > 0)
      return new Promise((admit) => (canWait ? this.#later : this.#first).push(admit));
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
    const isAlone = this.#taken + this.#waiting <= 1;
    if (isAlone || this.#reading || performance.now() - this.#writingSince < WRITING_MS) return;
    this.#reading = true;
    let timer: NodeJS.Timeout;
    void new Promise((resume) => {
      timer = setTimeout(resume, READING_MS);
      session.request("INFO").then(resume, resume);
    }).then(() => {
      clearTimeout(timer);
      this.#reading = false;
      this.#writingSince = performance.now();
      this.#admit();
    });
  }

  #admit(): void {
    const room = WRITES_PER_SERVER - this.#taken;
    if (this.#reading || room < TOGETHER) return;
    // Those that can wait still get a quarter of the places.
    const first = this.#first.splice(0, room - Math.min(this.#later.length, Math.floor(room / 4)));
    for (const admit of [...first, ...this.#later.splice(0, room - first.length)]) {
      this.#taken++;
      admit();
    }
    if (this.#taken === 0) this.onIdle();
  }
}
