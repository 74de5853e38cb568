/** More would only queue inside the server, until other requests to it time out. */
const WRITES_PER_SERVER = 128;
/** Waiting writes go once this many places are free, so that those of one connection share a packet. */
const TOGETHER = 32;
/** A write that takes longer gives its place up, so that a silent tenant does not hold its neighbours back. */
const PLACE_HELD_MS = 500;

interface Lane {
  taken: number;
  waiting: (() => void)[];
}

/** Bounds the writes that are on their way to one server, over all the tenants that share it. */
export class WritePace {
  readonly #lanes = new Map<string, Lane>();

  async run<T>(address: string, write: () => Promise<T>): Promise<T> {
    const lane = this.#lanes.get(address) ?? { taken: 0, waiting: [] };
    this.#lanes.set(address, lane);
    if (lane.taken < WRITES_PER_SERVER && lane.waiting.length === 0) lane.taken++;
    else await new Promise<void>((admit) => lane.waiting.push(admit));
    let held = true;
    const free = () => {
      if (held) this.#free(address, lane);
      held = false;
    };
    const timer = setTimeout(free, PLACE_HELD_MS);
    try {
      return await write();
    } finally {
      clearTimeout(timer);
      free();
    }
  }

  #free(address: string, lane: Lane): void {
    if (--lane.taken > WRITES_PER_SERVER - TOGETHER) return;
    const admitted = lane.waiting.splice(0, TOGETHER);
    lane.taken += admitted.length;
    for (const admit of admitted) admit();
    if (lane.taken === 0) this.#lanes.delete(address);
  }
}
