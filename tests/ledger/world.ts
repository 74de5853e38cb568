// The servers that a round of chains shares, and the faults that strike them.
import { setTimeout as sleep } from "node:timers/promises";
import { startWiretap, WRITE } from "../faults/wiretap.ts";
import type { Headgate, Reachable } from "../support/headgate.ts";
import type { TestNats } from "../support/nats.ts";
import { query } from "../support/postgres.ts";
import type { Figures } from "./figures.ts";
import type { Random } from "./random.ts";

/** A Headgate of the round's own, which may be killed. */
export interface Victim {
  headgate: Headgate;
  databaseUrl: string;
}

export const FAULTS = ["kill -9 before a write", "kill -9 after a write", "NATS stops before its reply"];
/** About how many writes an action takes. */
const WRITES = { delete: 2, replace: 4, restore: 4, forget: 0, move: 0 };

export class World {
  restarts = 0;
  readonly api: Reachable["api"];
  readonly clustered: boolean;
  #restarting: Promise<unknown> = Promise.resolve();
  #killing: Promise<unknown> | undefined;

  constructor(
    readonly nats: TestNats,
    headgate: Reachable,
    readonly figures: Figures,
    readonly victim?: Victim,
  ) {
    this.api = headgate.api;
    this.clustered = nats.nodes.length > 1;
  }

  /** Settles when NATS is not being restarted. */
  calm() {
    return this.#restarting;
  }

  restartNats() {
    this.#restarting = this.#restarting.then(async () => {
      this.restarts++;
      await this.nats.restart();
      this.restarts++;
    });
    return this.#restarting;
  }

  /** The other chains' runs die too, wherever they are. */
  killHeadgate() {
    const { headgate, databaseUrl } = this.victim;
    this.#killing ??= (async () => {
      await headgate.kill();
      // What waiting out the dead process's leases would come to.
      await query(databaseUrl, "UPDATE turns SET expires_at = 'epoch'");
      await headgate.restart();
      this.#killing = undefined;
    })();
    return this.#killing;
  }

  /** Headgate's way to a chain's accounts. In a round with faults, `arm` may set one off at some write of the next run. */
  async lineTo(accounts) {
    const wiretap = this.victim && (await startWiretap(this.nats));
    const profileOf = ({ profile }) => (wiretap ? { ...profile, servers: [wiretap.url] } : profile);
    return {
      profiles: Object.fromEntries(Object.entries(accounts).map(([place, account]) => [place, profileOf(account)])),
      close: () => wiretap?.close(),
      // A fault holds up every chain for seconds, so most are spent where there is something to lose.
      arm: (random: Random, changes) => {
        const share = changes.some(({ hazards }) => hazards.length > 0) ? 0.5 : 0.1;
        return wiretap && random.chance(share) ? this.#arm(wiretap, random, changes) : undefined;
      },
    };
  }

  #arm(wiretap, random: Random, changes) {
    // One that is armed may never strike, so chance alone can leave a kind out of a whole round.
    const unseen = FAULTS.filter((each) => !this.figures.faults[each]);
    const fault = random.pick(unseen.length > 0 ? unseen : FAULTS);
    const writes = changes.flatMap(({ action, address }) =>
      Array(Math.min(WRITES[action] ?? 1, address.startsWith("consumer/") ? 2 : 4)).fill(address),
    );
    const nth = random.pick(writes.map((_, at) => at + 1));
    let struck: Promise<string> | undefined;
    void wiretap.breakAt({ request: WRITE, nth, side: fault.includes("before a") ? "before" : "after" }).then(() => {
      struck = (async () => {
        // Time for the server to carry the write out.
        await sleep(100);
        const mended = fault.startsWith("kill") ? this.killHeadgate() : this.restartNats();
        await sleep(200);
        wiretap.mend();
        await mended;
        this.figures.count("faults", fault);
        return `${fault}, at write ${nth}`;
      })();
    });
    return {
      end() {
        wiretap.disarm();
        return struck;
      },
    };
  }
}
