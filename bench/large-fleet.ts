// Many tenants that differ, on several NATS servers. Their streams are in memory, since NATS is not what is measured.
import { POOL_SIZE } from "../apps/api/src/nats/pool.ts";
import { type Headgate, ok } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { IN_FLIGHT, list } from "./fleet-work.ts";
import { inParallel } from "./measure.ts";
import { SocketClient } from "./socket-client.ts";

const SERVERS = Number(process.env.BENCH_SERVERS ?? 4);
/** For each tenant, and as many consumers. */
export const STREAMS = Number(process.env.BENCH_STREAMS ?? 2);

const BLUEPRINT = {
  defaultLabels: { customer: "${tenant.slug}" },
  resources: Array.from({ length: STREAMS }, (_, index) => `S${index}`).flatMap((name) => [
    {
      kind: "stream",
      name,
      config: { subjects: [`\${tenant.slug}.${name}.>`], max_msgs: "${vars.messages}", storage: "memory" },
    },
    { kind: "consumer", stream: name, name: "worker" },
  ]),
};

/** Saves `count` tenants through the API, each with an account of its own. */
export async function addLargeFleet(replicas: Headgate[], count: number) {
  const servers = [];
  while (servers.length < SERVERS) servers.push(await startNats({ accounts: Math.ceil(count / SERVERS) }));
  const logins = [];
  await ok(replicas[0].api.put("/blueprints/main", BLUEPRINT));
  await inParallel([...Array(count).keys()], 8 * replicas.length, async (index) => {
    const { api } = replicas[index % replicas.length];
    const { profile } = await servers[index % SERVERS].login();
    logins.push({ port: servers[index % SERVERS].port, auth: profile.auth });
    await ok(api.put(`/tenants/t${index}`, { blueprints: ["main"], variables: { messages: 100_000 + index } }));
    await ok(api.put(`/tenants/t${index}/connections/default`, profile));
  });
  return {
    natsPids: servers.map(({ nodes }) => nodes[0].pid),
    bareClient: () => bareClient(logins),
    closeServers: () => Promise.all(servers.map((server) => server.close())),
  };
}

/** Lists every tenant's streams and consumers, and dials where a replica has to. */
function bareClient(logins) {
  const kept = new Map();
  return {
    listAll: () =>
      inParallel(logins, IN_FLIGHT, async (login) => {
        const client = kept.get(login) ?? (await SocketClient.open(login.port, login.auth));
        await list(client);
        if (kept.size < POOL_SIZE) kept.set(login, client);
        if (!kept.has(login)) client.close();
      }),
    hangUp() {
      for (const client of kept.values()) client.close();
    },
  };
}
