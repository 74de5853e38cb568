// The baseline: a plain NATS client that makes only the JetStream calls.
import type { TestAccount } from "../tests/support/nats.ts";

type Client = TestAccount["client"];

async function request(client: Client, api: string, body: object) {
  const message = await client.request(`$JS.API.${api}`, JSON.stringify(body), { timeout: 60_000 });
  const reply = message.json<{ error?: { description: string }; total: number; limit: number }>();
  if (reply.error) throw new Error(`${api}: ${reply.error.description}`);
  return reply;
}

export const streamKeys = (count: number) => Array.from({ length: count }, (_, index) => String(index));

export async function writeStreams(client: Client, verb: "CREATE" | "UPDATE", count: number, team: string) {
  for (const key of streamKeys(count)) {
    const config = { name: `S${key}`, subjects: [`s.${key}.>`], max_age: 2_592_000_000_000_000, metadata: { team } };
    await request(client, `STREAM.${verb}.S${key}`, config);
  }
}

export async function listStreams(client: Client): Promise<void> {
  for (let offset = 0, total = 1; offset < total; ) {
    const page = await request(client, "STREAM.LIST", { offset });
    [offset, total] = [offset + page.limit, page.total];
  }
}

/** The same streams as `writeStreams` makes. */
export const streamsManifest = (count: number) => ({
  variables: { keys: streamKeys(count) },
  resources: [
    {
      kind: "stream",
      forEach: "${vars.keys}",
      name: "S${each.key}",
      config: { subjects: ["s.${each.key}.>"], max_age: "30d" },
    },
  ],
});
