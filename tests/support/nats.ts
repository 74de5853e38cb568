import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  findNatsServer,
  freePort,
  NatsServer,
  natsServerAt,
  SERIES,
  type Series,
  type ServerConfig,
} from "@headgate/nats-server";
import { parseJson, stringifyJson } from "@headgate/shared";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect, type NatsConnection } from "@nats-io/transport-node";
import { outwaitingRoutes } from "./cluster-publish.ts";

export { freePort } from "@headgate/nats-server";
export { connect } from "@nats-io/transport-node";
export { startProxy, startSilentListener } from "./nats-faults.ts";

export interface NatsOptions {
  /** Default: HEADGATE_TEST_NATS, else the newest. */
  version?: Series;
  /** How many accounts are ready at the start. More are added when they run out. */
  accounts?: number;
  /** Laid over each server's configuration. */
  config?: ServerConfig;
  /** false: only reserve the port; `start()` comes later. */
  start?: boolean;
}

export interface AccountOptions {
  /** The account's `jetstream` block, such as `{max_streams: 2, max_file: 1048576}`; false turns JetStream off. */
  limits?: Record<string, unknown> | false;
  /** For the profile's user. The plain client may do anything. */
  permissions?: Record<string, unknown>;
}

export type TestAccount = Awaited<ReturnType<TestNats["account"]>>;

/** HEADGATE_TEST_NATS is a series or a program's path. It stands in wherever a test asks for no series itself. */
export function natsBinary(version = process.env.HEADGATE_TEST_NATS || undefined) {
  if (version && /[/\\]/.test(version)) return natsServerAt(version);
  const series = SERIES.find((known) => known === version);
  if (version && !series) {
    throw new Error(
      `HEADGATE_TEST_NATS is "${version}". Use the path of a nats-server, or one of ${SERIES.join(", ")}.`,
    );
  }
  return findNatsServer({ series });
}

/** Asks again until `probe` gives something truthy without throwing. */
export async function until<T>(probe: () => T | Promise<T>, what = "a condition", timeoutMs = 60_000) {
  let last: unknown;
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(25)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause: last });
}

/** Raw JetStream API calls with exact integers. A reply's `error` is thrown, with its `code`. */
export function rawRequests(client: NatsConnection, prefix = "$JS.API") {
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever the server sent
  return async (api: string, body?: unknown, timeout = 20_000): Promise<any> => {
    const payload = body === undefined ? undefined : stringifyJson(body);
    const message = await client.request(`${prefix}.${api}`, payload, { timeout });
    const reply = parseJson<{ error?: { description: string; err_code: number } }>(message.string());
    if (!reply.error) return reply;
    throw Object.assign(new Error(`${api}: ${reply.error.description}`), { code: reply.error.err_code });
  };
}

const accountName = (index: number) => `A${index}`;
const passwordOf = (name: string) => `password-of-${name}`;

function accountConfig(name: string, { limits, permissions }: AccountOptions = {}) {
  const password = passwordOf(name);
  return {
    jetstream: limits === false ? "disabled" : (limits ?? "enabled"),
    users: [
      { user: name, password, permissions },
      { user: `${name}-plain`, password },
    ],
  };
}

/** One server or a cluster, with an account for each test. */
export class TestNats {
  readonly nodes: NatsServer[];
  readonly url: string;
  readonly port: number;
  readonly version: string;
  readonly #configs: ServerConfig[];
  readonly #folder: string;
  readonly #accounts: Record<string, unknown> = {};
  readonly #unused: string[] = [];
  readonly #clients: NatsConnection[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  static async create(configs: ServerConfig[], { version, accounts = 64, config, start = true }: NatsOptions) {
    const binary = await natsBinary(version);
    const folder = await mkdtemp(join(tmpdir(), "headgate-nats-"));
    const nodes = [];
    for (const index of configs.keys()) {
      nodes.push(new NatsServer({ binary, folder: join(folder, `n${index}`), port: await freePort(), config: {} }));
    }
    // A busy machine can take longer over a login than the two seconds that the server allows.
    const merged = configs.map((own) => ({ jetstream: {}, authorization: { timeout: 30 }, ...own, ...config }));
    const nats = new TestNats(nodes, merged, folder);
    await nats.#addAccounts(accounts);
    if (start) await nats.start();
    return nats;
  }

  private constructor(nodes: NatsServer[], configs: ServerConfig[], folder: string) {
    const [first] = nodes as [NatsServer];
    this.nodes = nodes;
    this.url = first.url;
    this.port = first.port;
    this.version = first.version;
    this.#configs = configs;
    this.#folder = folder;
  }

  /** A fresh account, with a plain client that is connected to it. */
  async account(options?: AccountOptions) {
    return (await this.login(options)).connect();
  }

  /** A fresh account's profile, also while the server is not running. `connect()` gives the rest. */
  async login(options?: AccountOptions) {
    const taking = this.#turn.then(() => this.#takeAccount(options));
    this.#turn = taking.catch(() => {});
    const name = await taking;
    const servers = this.nodes.map((node) => node.url);
    const profile = { servers, auth: { type: "user" as const, user: name, password: passwordOf(name) } };
    const connectPlain = async () => {
      const client = await connect({
        servers,
        user: `${name}-plain`,
        pass: passwordOf(name),
        maxReconnectAttempts: -1,
        reconnectTimeWait: 50,
        reconnectJitter: 0,
        noAsyncTraces: true,
      });
      this.#clients.push(client);
      const jsm = await jetstreamManager(client, { checkAPI: false, timeout: 20_000 });
      const js = servers.length > 1 ? outwaitingRoutes(jsm.jetstream()) : jsm.jetstream();
      return { name, profile, client, jsm, js, request: rawRequests(client) };
    };
    return { name, profile, connect: connectPlain };
  }

  async changeAccount(name: string, options: AccountOptions) {
    this.#accounts[name] = accountConfig(name, options);
    await this.#reload();
  }

  /** Starts the nodes that are not running, on their ports and stores. Plain clients are back when it returns. */
  async start() {
    await Promise.all(this.nodes.map((node) => node.start()));
    for (const client of this.#clients) {
      await until(async () => client.isClosed() || (await client.rtt()) >= 0, "a client to reconnect");
    }
    if (this.nodes.length > 1) await this.ready();
  }

  /** Waits until a cluster can place a stream on every node that is running. */
  async ready() {
    const client = await connect({ servers: this.nodes.map((node) => node.url), user: "probe", pass: "probe" });
    const request = rawRequests(client);
    const config = { name: "PROBE", storage: "memory", num_replicas: this.nodes.filter((node) => node.pid).length };
    try {
      await until(() => request("STREAM.CREATE.PROBE", config, 1_000), "the cluster to have a leader");
      await until(() => request("STREAM.DELETE.PROBE", undefined, 1_000).catch((error) => error.code === 10059));
    } finally {
      await client.close();
    }
  }

  /** Stops the server and keeps its store. `close()` is the one that cleans up. */
  async stop() {
    this.resume();
    await Promise.all(this.nodes.map((node) => node.stop()));
  }

  async kill() {
    await Promise.all(this.nodes.map((node) => node.kill()));
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Kills the servers and erases their stores. `start()` then gives empty ones, with the same logins. */
  async lose() {
    await this.kill();
    for (const index of this.nodes.keys()) await rm(join(this.#folder, `n${index}`, "store"), { recursive: true });
  }

  /** Freezes the server: its port stays open, and nothing answers. */
  pause() {
    for (const node of this.nodes) node.signal("SIGSTOP");
  }

  resume() {
    for (const node of this.nodes) node.signal("SIGCONT");
  }

  async close() {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.kill();
    await rm(this.#folder, { recursive: true, force: true });
  }

  async #takeAccount(options?: AccountOptions) {
    if (options && Object.keys(options).length > 0) await this.#addAccounts(1, options);
    else if (this.#unused.length === 0) await this.#addAccounts(64);
    return this.#unused.pop() as string;
  }

  async #addAccounts(count: number, options?: AccountOptions) {
    for (let added = 0; added < count; added++) {
      const name = accountName(Object.keys(this.#accounts).length);
      this.#accounts[name] = accountConfig(name, options);
      this.#unused.push(name);
    }
    await this.#reload();
  }

  async #reload() {
    const accounts = {
      ...this.#accounts,
      PROBE: { jetstream: "enabled", users: [{ user: "probe", password: "probe" }] },
      SYS: { users: [{ user: "sys", password: "sys" }] },
    };
    await Promise.all(
      this.nodes.map((node, index) => node.reconfigure({ ...this.#configs[index], accounts, system_account: "SYS" })),
    );
  }
}

/** A JetStream server. Take `await nats.account()` in each test, and `await nats.close()` at the end. */
export function startNats(options: NatsOptions = {}) {
  return TestNats.create([{}], options);
}

/** The cluster `test`: `nodes` are named n1 to n3, and tagged `node:1` to `node:3` and `all`. */
export async function startCluster(options: NatsOptions = {}) {
  const ports = [await freePort(), await freePort(), await freePort()];
  const configs = ports.map((port, index) => ({
    server_name: `n${index + 1}`,
    server_tags: [`node:${index + 1}`, "all"],
    cluster: {
      name: "test",
      listen: `127.0.0.1:${port}`,
      routes: ports.filter((other) => other !== port).map((other) => `nats://127.0.0.1:${other}`),
    },
  }));
  return TestNats.create(configs, { accounts: 16, ...options });
}

/** A server with exactly this configuration, for logins and TLS. `close()` cleans up. */
export async function startConfigured(config: ServerConfig, version?: Series) {
  const folder = await mkdtemp(join(tmpdir(), "headgate-nats-"));
  const server = new NatsServer({ binary: await natsBinary(version), folder, port: await freePort(), config });
  await server.start();
  const close = () => server.kill().then(() => rm(folder, { recursive: true, force: true }));
  return Object.assign(server, { close });
}

/**
 * A hub and a leaf node, each with its own JetStream, in the domains `hub` and `leaf`. Every profile dials the hub,
 * and the two that reach the leaf log in as a user who may only receive replies under `_INBOX_limited`.
 */
export async function startHubAndLeaf(version?: Series) {
  const leafPort = await freePort();
  const plain = { user: "plain", password: "plain-password" };
  const limited = { user: "limited", password: "limited-password" };
  const users = [plain, { ...limited, permissions: { subscribe: ["_INBOX_limited.>"] } }];
  const shared = (domain: string) => ({
    server_name: domain,
    jetstream: { domain },
    accounts: { APP: { jetstream: "enabled", users } },
  });
  const remotes = [{ url: `nats://${plain.user}:${plain.password}@127.0.0.1:${leafPort}`, account: "APP" }];
  const hub = await startConfigured({ ...shared("hub"), leafnodes: { listen: `127.0.0.1:${leafPort}` } }, version);
  const leaf = await startConfigured({ ...shared("leaf"), leafnodes: { remotes } }, version);
  const client = await connect({ servers: hub.url, user: plain.user, pass: plain.password });
  const onLeaf = rawRequests(client, "$JS.leaf.API");
  await until(() => onLeaf("INFO"), "the leaf to join");
  const viaHub = { servers: [hub.url], auth: { type: "user" as const, ...limited }, inboxPrefix: "_INBOX_limited" };
  return {
    hub,
    leaf,
    client,
    onHub: rawRequests(client, "$JS.hub.API"),
    onLeaf,
    profiles: {
      hub: { servers: [hub.url], auth: { type: "user" as const, ...plain } },
      leafByDomain: { ...viaHub, domain: "leaf" },
      leafByPrefix: { ...viaHub, apiPrefix: "$JS.leaf.API" },
    },
    close: () => Promise.all([client.close(), hub.close(), leaf.close()]),
  };
}
