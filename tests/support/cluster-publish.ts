import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 20_000;

/**
 * In a cluster, the answer that a stream is ready can outrun the news of its subjects. So a publish that nobody
 * heard is sent again, unless it has `retries: 0`, as those do that look for a refusal.
 */
export function outwaitingRoutes(js) {
  const publish = js.publish.bind(js);
  js.publish = async (subject, body, options) => {
    for (const end = Date.now() + PATIENCE_MS; ; await sleep(50)) {
      try {
        return await publish(subject, body, options);
      } catch (error) {
        if (options?.retries === 0 || !error.cause?.isNoResponders?.() || Date.now() > end) throw error;
      }
    }
  };
  return js;
}
