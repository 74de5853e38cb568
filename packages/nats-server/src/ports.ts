import { randomInt } from "node:crypto";
import { createServer } from "node:net";

/** Below the ports that systems hand out, so that no other socket takes one while its server is stopped. */
const RANGE = [12_000, 32_000] as const;
const TRIES = 100;
const given = new Set<number>();

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < TRIES; tries++) {
    const port = randomInt(...RANGE);
    if (given.has(port)) continue;
    given.add(port);
    const free = await new Promise<boolean>((resolve) => {
      const probe = createServer().once("error", () => resolve(false));
      probe.listen(port, "127.0.0.1", () => probe.close(() => resolve(true)));
    });
    if (free) return port;
  }
  throw new Error(`No port between ${RANGE.join(" and ")} can be opened on 127.0.0.1.`);
}
