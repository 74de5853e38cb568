// What the script that makes a release's samples and the test that opens them agree on.
import { join } from "node:path";
import { NatsServer } from "@headgate/nats-server";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { freePort, natsBinary } from "../support/nats.ts";

const LOGIN = { user: "sample", password: "a sample's password" };
export const PROFILE = { servers: ["nats://127.0.0.1:14222"], auth: { type: "user", ...LOGIN } };
export const KEY = Buffer.from("only for the samples in the test").toString("base64");

export const blueprint = (description: string) => ({
  variables: {},
  resources: [{ kind: "stream", name: "${tenant.slug}", config: { description } }],
});

/** NATS on the data in `folder`, with the variables that lead a Headgate to it. */
export async function startSampleNats(folder: string) {
  const port = await freePort();
  const config = { authorization: LOGIN, jetstream: { store_dir: join(folder, "data") } };
  const server = new NatsServer({ binary: await natsBinary("2.15"), folder, port, config });
  await server.start();
  const client = await connect({ port, user: LOGIN.user, pass: LOGIN.password });
  return {
    jsm: await jetstreamManager(client),
    env: {
      HEADGATE_SECRET_KEY: KEY,
      HEADGATE_RETENTION: "36500d",
      HEADGATE_SNAPSHOT_TTL: "36500d",
      NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "redirect.cjs"))}`,
      SAMPLE_NATS_PORT: String(port),
    },
    stop: () => client.close().then(() => server.stop()),
  };
}
