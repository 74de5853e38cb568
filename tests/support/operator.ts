// Servers in operator mode, and what `nsc` would do to them. It uses only NATS's own libraries.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, NatsServer, type Series } from "@headgate/nats-server";
import { jetstreamManager } from "@nats-io/jetstream";
import {
  createAccount,
  createOperator,
  createUser,
  encodeAccount,
  encodeOperator,
  encodeUser,
  fmtCreds,
} from "@nats-io/jwt";
import { connect, credsAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { outwaitingRoutes } from "./cluster-publish.ts";
import { type Http, ok, uniqueSlug } from "./headgate.ts";
import { natsBinary, rawRequests, until } from "./nats.ts";

export const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();
export const claimsOf = (jwt: string) => JSON.parse(Buffer.from(jwt.split(".")[1], "base64url").toString());

export const NO_LIMITS = {
  conn: -1,
  leaf: -1,
  subs: -1,
  data: -1,
  payload: -1,
  imports: -1,
  exports: -1,
  wildcards: true,
};
export const JETSTREAM = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };

export interface OperatorOptions {
  version?: Series;
  nodes?: number;
  /** Laid over each server's `jetstream` and `resolver`. */
  jetstream?: object;
  resolver?: object | "MEMORY";
}

export type TestOperator = Awaited<ReturnType<typeof startOperator>>;

export async function startOperator({ version, nodes: count = 1, jetstream, resolver }: OperatorOptions = {}) {
  const [identity, signer, spareSigner] = [createOperator(), createOperator(), createOperator()];
  const [systemAccount, systemUser] = [createAccount(), createUser()];
  const systemKey = systemAccount.getPublicKey();
  const systemCreds = text(fmtCreds(await encodeUser("sys", systemUser, systemAccount), systemUser));
  const systemJwt = await encodeAccount("SYS", systemAccount, { limits: NO_LIMITS }, { signer: identity });
  const [folder, binary] = [await mkdtemp(join(tmpdir(), "headgate-nats-")), await natsBinary(version)];
  const routes = [];
  for (let index = 0; index < count; index++) routes.push(await freePort());

  const configOf = async (index, signers = [signer, spareSigner]) => ({
    server_name: `n${index + 1}`,
    operator: await encodeOperator("test", identity, { signing_keys: signers.map((key) => key.getPublicKey()) }),
    system_account: systemKey,
    resolver:
      resolver === "MEMORY"
        ? resolver
        : { type: "full", dir: join(folder, `jwt${index}`), allow_delete: true, ...resolver },
    resolver_preload: { [systemKey]: systemJwt },
    jetstream: { ...jetstream },
    authorization: { timeout: 30 },
    ...(count > 1 && {
      cluster: {
        name: "test",
        listen: `127.0.0.1:${routes[index]}`,
        routes: routes.filter((_, other) => other !== index).map((port) => `nats://127.0.0.1:${port}`),
      },
    }),
  });
  const nodes: NatsServer[] = [];
  for (const index of routes.keys())
    nodes.push(
      new NatsServer({
        binary,
        folder: join(folder, `n${index}`),
        port: await freePort(),
        config: await configOf(index),
      }),
    );
  await Promise.all(nodes.map((node) => node.start()));
  const servers = nodes.map(({ url }) => url);
  const clients: NatsConnection[] = [];

  /** An application. It stays down once the server closes it, unless `options` say otherwise. */
  async function logIn(creds: string, options = {}) {
    const authenticator = credsAuthenticator(Buffer.from(creds));
    const client = await connect({ servers, authenticator, reconnect: false, noAsyncTraces: true, ...options });
    clients.push(client);
    const jsm = await jetstreamManager(client, { checkAPI: false, timeout: 20_000 });
    const js = count > 1 ? outwaitingRoutes(jsm.jetstream()) : jsm.jetstream();
    return { client, jsm, js, request: rawRequests(client) };
  }

  const { client: system } = await logIn(systemCreds, RECONNECTING);
  const ask = (subject, body?) => until(() => system.request(subject, body, { timeout: 3000 }), subject);
  const ready = () =>
    until(async () => {
      const { data } = (await ask("$SYS.REQ.SERVER.PING.JSZ", "{}")).json();
      return count === 1 || data.meta_cluster?.leader;
    }, "the cluster to have a leader");
  await ready();
  const jwtOf = async (key) => (await ask(`$SYS.REQ.ACCOUNT.${key}.CLAIMS.LOOKUP`)).string();
  const push = async (jwt) => void (await ask("$SYS.REQ.CLAIMS.UPDATE", jwt));
  const document = { servers, systemCreds, signingKey: text(signer.getSeed()) };

  return {
    nodes,
    folder,
    system,
    systemKey,
    signer,
    spareSigner,
    /** The body of `PUT /operators/NAME`. */
    document,
    logIn,
    ready,
    jwtOf,
    push,
    claims: async (key) => claimsOf(await jwtOf(key)),
    accountKeys: async () => (await ask("$SYS.REQ.CLAIMS.LIST")).json().data,
    /** Saves it in a Headgate, under a name of its own. */
    async register(api: Http) {
      const name = uniqueSlug("op");
      await ok(api.put(`/operators/${name}`, document));
      return name;
    },
    /** An account as `nsc` makes it, with a user that its identity key signs. */
    async addAccount(name, claims = {}) {
      const [account, user] = [createAccount(), createUser()];
      const nats = { limits: { ...NO_LIMITS, ...JETSTREAM }, ...claims };
      const jwt = await encodeAccount(name, account, nats, { signer });
      await push(jwt);
      return {
        key: account.getPublicKey(),
        account,
        jwt,
        creds: text(fmtCreds(await encodeUser("app", user, account), user)),
      };
    },
    /** Restarts the servers with an operator JWT that lists only these signing keys. */
    async trustOnly(...signers) {
      for (const [index, node] of nodes.entries()) {
        await node.stop();
        await node.reconfigure(await configOf(index, signers));
        await node.start();
      }
    },
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await Promise.all(nodes.map((node) => node.kill()));
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export const RECONNECTING = {
  reconnect: true,
  maxReconnectAttempts: -1,
  reconnectTimeWait: 50,
  reconnectJitter: 0,
  ignoreAuthErrorAbort: true,
};
