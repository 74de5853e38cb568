import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connect, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { BLUEPRINTS, HUB, NSC_ACCOUNTS, OPERATOR, type SampleTenant, SETTINGS, TENANTS } from "./documents.ts";
import type { SampleOperator } from "./operator.ts";

export type Call = (method: string, path: string, body?: object | string) => Promise<string>;

export interface Stage {
  call: Call;
  server: string;
  operator: SampleOperator;
  /** Gets a .creds file for each account. */
  credsFolder: string;
}

const PATIENCE = { timeout: 10_000 };

export function saveOperator({ call, server, operator: { system, signingKey } }: Stage) {
  return call("PUT", `/operators/${OPERATOR}`, { servers: [server], systemCreds: system.creds, signingKey });
}

/** Fills Headgate through its API, and the accounts as their applications would. */
export async function fill(stage: Stage): Promise<void> {
  const { call, operator } = stage;
  await mkdir(stage.credsFolder, { recursive: true });
  await saveOperator(stage);
  await call("PUT", "/settings", SETTINGS);
  for (const [name, yaml] of Object.entries(BLUEPRINTS)) await call("PUT", `/blueprints/${name}`, yaml);
  // A stream must be shared before it can be copied.
  await fillTenant(stage, HUB);
  await Promise.all([
    ...TENANTS.map((tenant) => fillTenant(stage, tenant)),
    ...Object.entries(operator.accounts).map(([id, { creds }]) => {
      const { name, stream } = NSC_ACCOUNTS[id as keyof typeof NSC_ACCOUNTS];
      return asApplication(stage, name, creds, (client) =>
        client.request(`$JS.API.STREAM.CREATE.${stream.name}`, JSON.stringify(stream), PATIENCE),
      );
    }),
  ]);
}

async function fillTenant(stage: Stage, sample: SampleTenant) {
  const { slug, tenant, manifests, messages, poison, waiting, dedicated } = sample;
  const { call, operator } = stage;
  const path = `/tenants/${slug}`;
  await call("PUT", path, tenant);
  await call("PUT", `${path}/connections/default`, { operator: OPERATOR });
  await call("POST", `${path}/apply`, { draft: { manifests }, ref: "first deploy" });

  const { creds } = JSON.parse(await call("POST", `${path}/credentials`, { user: "app", name: "shop" }));
  await asApplication(stage, slug, creds, async (client) => {
    if (poison) await refuseAgainAndAgain(client, poison);
    for (const [subject, count] of Object.entries(messages)) {
      const bodies = Array.from({ length: count }, (_, index) =>
        JSON.stringify({ id: 1000 + index, cents: 499 + ((index * 1237) % 9500) }),
      );
      await Promise.all(bodies.map((body) => client.request(subject, body, PATIENCE)));
    }
  });

  if (dedicated) {
    const auth = { type: "creds", creds: operator.accounts.dedicated.creds };
    await call("PUT", `${path}/connections/dedicated`, { auth });
  }
  for (const [name, yaml] of Object.entries(waiting.manifests ?? {}))
    await call("PUT", `${path}/manifests/${name}`, yaml);
  if (waiting.tenant) await call("PATCH", path, waiting.tenant);
}

async function refuseAgainAndAgain(client: NatsConnection, poison: NonNullable<SampleTenant["poison"]>) {
  await client.request(poison.subject, poison.body, PATIENCE);
  for (let delivery = 0; delivery < 5; delivery++) {
    // A delivery keeps its own subject, so it needs an inbox to itself.
    const next = `$JS.API.CONSUMER.MSG.NEXT.${poison.consumer}`;
    const { reply = "" } = await client.request(next, "1", { ...PATIENCE, noMux: true });
    await client.request(reply, "-NAK", PATIENCE);
  }
}

/** Leaves the login in a file, for the user to try. */
async function asApplication(
  { server, credsFolder }: Stage,
  name: string,
  creds: string,
  work: (client: NatsConnection) => Promise<unknown>,
): Promise<void> {
  await writeFile(join(credsFolder, `${name}.creds`), creds, { mode: 0o600 });
  const client = await connect({ servers: server, authenticator: credsAuthenticator(Buffer.from(creds)) });
  await work(client).finally(() => client.close());
}
