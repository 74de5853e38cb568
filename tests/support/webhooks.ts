import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { type Http, ok, uniqueSlug } from "./headgate.ts";
import { until } from "./nats.ts";

/** A webhook, with a receiver on loopback. `answer` gives each request's status, and may wait. */
export async function addWebhook(api: Http, settings = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, body: await text(request) });
    response.writeHead(await webhook.answer(requests.length), { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const path = `/webhooks/${uniqueSlug("hook")}`;
  const url = `http://127.0.0.1:${server.address().port}/token-in-the-path`;
  const { secret, name } = await ok(api.put(path, { url, ...settings }));

  const webhook = {
    name,
    path,
    url,
    secret,
    requests,
    answer: (_count: number): number | Promise<number> => 204,
    /** The payloads so far. Throws for a wrong signature. */
    events: () => requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
    event: (type: string) => until(() => webhook.events().find((event) => event.type === type), `the event ${type}`),
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return webhook;
}
