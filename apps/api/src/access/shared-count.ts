import { hash, randomUUID } from "node:crypto";
import type { Events } from "../platform/index.ts";

/** Keys in one event, which must stay small. */
const AT_ONCE = 150;

/** Short, and no email or address in the database's log. */
export const digestOf = (key: string) => hash("sha256", key, "base64url").slice(0, 22);

/**
 * Tells the other replicas what this one has counted, gathered over `everyMs`, and gives theirs to `add`. A row for each
 * request would make the database the limit. Keys are digests. Gives the function that counts.
 */
export function shareCounts(
  events: Events,
  name: string,
  everyMs: number,
  add: (key: string, count: number) => unknown,
) {
  const [topic, self] = [`counted:${name}`, randomUUID()];
  const untold = new Map<string, number>();
  events.subscribe<{ from: string; counts: [string, number][] }>(topic, ({ from, counts }) =>
    Promise.all(from === self ? [] : counts.map(([key, count]) => add(key, count))),
  );
  function tell(): void {
    const counts = [...untold].filter(([, count]) => count !== 0);
    untold.clear();
    while (counts.length > 0) events.publish(topic, { from: self, counts: counts.splice(0, AT_ONCE) });
  }
  return (key: string, count: number): void => {
    if (untold.size === 0) setTimeout(tell, everyMs).unref();
    untold.set(key, (untold.get(key) ?? 0) + count);
  };
}
