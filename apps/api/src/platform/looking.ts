import { isDatabaseDown } from "./database.ts";

/** Events between replicas can be lost, so whoever waits also looks now and then. */
const POLL_MS = 1000;

/**
 * Calls `look` at once and after each piece of news, until it gives true or `signal` aborts.
 * `subscribe` gives the function that ends the news.
 */
export async function lookOnNews(
  subscribe: (onNews: () => void) => () => void,
  signal: AbortSignal,
  look: () => Promise<boolean>,
): Promise<void> {
  let wake = () => {};
  const onNews = () => wake();
  const unsubscribe = subscribe(onNews);
  const poll = setInterval(onNews, POLL_MS);
  signal.addEventListener("abort", onNews);
  try {
    do {
      const news = new Promise<void>((resolve) => {
        wake = resolve;
      });
      // A database that is restarting does not end the wait.
      if (await look().catch((error) => (isDatabaseDown(error) ? false : Promise.reject(error)))) return;
      if (!signal.aborted) await news;
    } while (!signal.aborted);
  } finally {
    unsubscribe();
    clearInterval(poll);
    signal.removeEventListener("abort", onNews);
  }
}
