import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findNatsServer, type NatsServer, startNatsServer } from "@headgate/nats-server";
import { connect as dial } from "@nats-io/transport-node";
import { ADMIN_ACTOR } from "../../access/index.ts";
import { API_PREFIX } from "../../http/index.ts";
import { StartupError } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { BLUEPRINTS, type SampleTenant, SETTINGS, TENANTS } from "./documents.ts";

type Call = (method: string, path: string, body?: object | string) => Promise<void>;

export interface Sample {
  notes: string[];
  stop(): Promise<unknown>;
}

/** Runs a local NATS server with an account for each sample tenant, and fills both through the API, once. */
export async function startSample(services: Services, url: string, adminToken: string): Promise<Sample> {
  const { dataDir } = services.platform.config;
  const marker = join(dataDir, "sample-port");
  const lastPort = existsSync(marker) ? Number(await readFile(marker, "utf8")) : undefined;
  const nats = await startServer(join(dataDir, "nats"), lastPort);
  const call: Call = async (method, path, body = {}) => {
    const isYaml = typeof body === "string";
    const headers = {
      authorization: `Bearer ${adminToken}`,
      "content-type": `application/${isYaml ? "yaml" : "json"}`,
    };
    const response = await fetch(url + API_PREFIX + path, {
      method,
      headers,
      body: isYaml ? body : JSON.stringify(body),
    });
    const answer = await response.text();
    // The user may have deleted a sample tenant since the last start.
    if (!response.ok && lastPort === undefined)
      throw new StartupError(`Could not set up the sample at ${path}: ${answer}`);
  };

  try {
    if (lastPort === undefined) {
      await call("PUT", "/settings", SETTINGS);
      for (const [name, yaml] of Object.entries(BLUEPRINTS)) await call("PUT", `/blueprints/${name}`, yaml);
      await Promise.all(TENANTS.map((tenant) => fill(services, call, tenant, nats.url)));
    } else if (lastPort !== nats.port) await Promise.all(TENANTS.map(({ slug }) => connect(call, slug, nats.url)));
    await writeFile(marker, String(nats.port));
  } catch (error) {
    await nats.stop();
    throw error;
  }
  const notes = [`Sample NATS:  ${nats.url} (each tenant's slug is its user and password)`];
  return { notes, stop: () => nats.stop() };
}

async function startServer(folder: string, port: number | undefined): Promise<NatsServer> {
  const binary = await findNatsServer({ onDownload: () => console.log("Fetching nats-server for the sample…") }).catch(
    (error) => {
      throw new StartupError(error.message);
    },
  );
  const accounts = Object.fromEntries(
    TENANTS.flatMap(({ slug, dedicated }) => (dedicated ? [slug, dedicated.account] : slug)).map((name) => [
      name,
      { jetstream: "enabled", users: [{ user: name, password: name }] },
    ]),
  );
  const options = { binary, folder, config: { jetstream: {}, accounts } };
  // The same port keeps stored plans fresh, but something else may have it by now.
  return startNatsServer({ ...options, port }).catch(() => startNatsServer(options));
}

function connect(call: Call, slug: string, server: string): Promise<void> {
  return call("PUT", `/tenants/${slug}/connections/default`, {
    servers: [server],
    auth: { type: "user", user: slug, password: slug },
  });
}

async function fill(
  services: Services,
  call: Call,
  { slug, tenant, manifests, messages, waiting, dedicated }: SampleTenant,
  server: string,
) {
  const path = `/tenants/${slug}`;
  await call("PUT", path, tenant);
  await connect(call, slug, server);
  await call("POST", `${path}/apply`, { draft: { manifests }, ref: "first deploy" });

  await services
    .serversOf(await services.stateOf(ADMIN_ACTOR, slug))
    .use({ profile: "default" }, async ({ connection }) => {
      for (const [subject, count] of Object.entries(messages)) {
        const bodies = Array.from({ length: count }, (_, index) =>
          JSON.stringify({ id: 1000 + index, cents: 499 + ((index * 1237) % 9500) }),
        );
        await Promise.all(bodies.map((body) => connection.request(subject, body, { timeout: 10_000 })));
      }
    });

  if (dedicated) {
    const { account, stream } = dedicated;
    await call("PUT", `${path}/connections/dedicated`, { auth: { type: "user", user: account, password: account } });
    const application = await dial({ servers: server, user: account, pass: account });
    await application
      .request(`$JS.API.STREAM.CREATE.${stream.name}`, JSON.stringify(stream), { timeout: 10_000 })
      .finally(() => application.close());
  }
  for (const [name, yaml] of Object.entries(waiting.manifests ?? {}))
    await call("PUT", `${path}/manifests/${name}`, yaml);
  if (waiting.tenant) await call("PATCH", path, waiting.tenant);
}
