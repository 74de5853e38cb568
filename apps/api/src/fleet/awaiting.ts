import { lookOnNews, type Platform } from "../platform/index.ts";

const TOPIC = "fleet-work";

/** Wakes whoever waits on this fleet plan or rollout, in any replica. */
export const announce = ({ events }: Platform, id: string) => events.publish(TOPIC, id);

/** Calls `look` at once and after each announcement of `id`, until it gives true or `signal` aborts. */
export function awaitWork({ events }: Platform, id: string, signal: AbortSignal, look: () => Promise<boolean>) {
  return lookOnNews(
    (onNews) => events.subscribe<string>(TOPIC, (announced) => announced === id && onNews()),
    signal,
    look,
  );
}
