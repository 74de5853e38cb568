import { isDatabaseDown, type Platform } from "../platform/index.ts";

const TOPIC = "fleet-work";
/** Events between replicas can be lost, so whoever waits also looks now and then. */
const POLL_MS = 1000;

/** Wakes whoever waits on this fleet plan or rollout, in any replica. */
export const announce = ({ events }: Platform, id: string) => events.publish(TOPIC, id);

/** Calls `look` at once and after each announcement of `id`, until it gives true or `signal` aborts. */
export async function awaitWork(
  { events }: Platform,
  id: string,
  signal: AbortSignal,
  look: () => Promise<boolean>,
): Promise<void> {
  let wake = () => {};
  const onNews = () => wake();
  const unsubscribe = events.subscribe<string>(TOPIC, (announced) => announced === id && wake());
  const poll = setInterval(onNews, POLL_MS);
  signal.addEventListener("abort", onNews);
  try {
    while (!signal.aborted) {
      const news = new Promise<void>((resolve) => {
        wake = resolve;
      });
      // A database that is restarting does not end the wait.
      if (await look().catch((error) => (isDatabaseDown(error) ? false : Promise.reject(error)))) return;
      await news;
    }
  } finally {
    unsubscribe();
    clearInterval(poll);
    signal.removeEventListener("abort", onNews);
  }
}
