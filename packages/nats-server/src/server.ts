import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Binary, findNatsServer } from "./find.ts";
import { freePort } from "./ports.ts";

const WAIT_MS = 60_000;
const STOP_GRACE_MS = 5_000;
const KEPT_LOG_LINES = 20;

/** nats-server's configuration, as data. `listen` is filled in, and so is `jetstream.store_dir`. */
export interface ServerConfig {
  jetstream?: Record<string, unknown>;
  [key: string]: unknown;
}

export interface ServerOptions {
  /** Holds the configuration file and the streams. */
  folder: string;
  config: ServerConfig;
  /** Default: a free one. */
  port?: number;
  binary?: Binary;
}

/** Starts nats-server on loopback, and returns once it takes connections. */
export async function startNatsServer(options: ServerOptions): Promise<NatsServer> {
  const binary = options.binary ?? (await findNatsServer());
  const server = new NatsServer({ ...options, binary, port: options.port ?? (await freePort()) });
  await server.start();
  return server;
}

/** A nats-server that can be stopped and started again on the same port and store. It never outlives this process. */
export class NatsServer {
  readonly port: number;
  readonly url: string;
  readonly version: string;
  readonly #options: Required<ServerOptions>;
  readonly #log = new EventEmitter<{ line: [string] }>();
  #running: { child: ChildProcess; ended: Promise<string> } | undefined;

  constructor(options: Required<ServerOptions>) {
    this.#options = { ...options };
    this.port = options.port;
    this.url = `nats://127.0.0.1:${options.port}`;
    this.version = options.binary.version;
  }

  get pid(): number | undefined {
    return this.#running?.child.pid;
  }

  async start(): Promise<void> {
    if (this.#running) return;
    const file = await this.#writeConfig();
    // Detached, so that Ctrl-C reaches this process first, which may still need the server to finish its work.
    const detached = process.platform !== "win32";
    const child = spawn(this.#options.binary.path, ["-c", file], { stdio: ["ignore", "ignore", "pipe"], detached });
    const watchdog = detached && child.pid ? killWithParent(child.pid) : undefined;
    const lines: string[] = [];
    createInterface({ input: child.stderr }).on("line", (line) => {
      if (lines.push(line) > KEPT_LOG_LINES) lines.shift();
      this.#log.emit("line", line);
    });
    const ended = new Promise<string>((resolve) => {
      child.once("error", (error) => lines.push(error.message));
      child.once("close", () => {
        watchdog?.kill("SIGKILL");
        this.#running = undefined;
        resolve(lines.join("\n"));
      });
    });
    this.#running = { child, ended };
    await this.#logged(/Server is ready/).catch(async (error) => {
      await this.kill();
      throw error;
    });
  }

  /** Changes the configuration, and has a running server read it again. Not on Windows. */
  async reconfigure(config: ServerConfig): Promise<void> {
    this.#options.config = config;
    if (!this.#running) return;
    await this.#writeConfig();
    this.signal("SIGHUP");
    const line = await this.#logged(/Reloaded server configuration|Failed to reload/);
    if (line.includes("Failed")) throw new Error(line);
  }

  signal(signal: NodeJS.Signals): void {
    this.#running?.child.kill(signal);
  }

  async stop(): Promise<void> {
    const timer = setTimeout(() => this.signal("SIGKILL"), STOP_GRACE_MS);
    this.signal("SIGINT");
    await this.#running?.ended;
    clearTimeout(timer);
  }

  async kill(): Promise<void> {
    this.signal("SIGKILL");
    await this.#running?.ended;
  }

  async #writeConfig(): Promise<string> {
    const { folder, config, port } = this.#options;
    const jetstream = config.jetstream && { store_dir: join(folder, "store"), ...config.jetstream };
    const file = join(folder, "nats-server.conf");
    await mkdir(folder, { recursive: true });
    await writeFile(file, JSON.stringify({ ...config, jetstream, listen: `127.0.0.1:${port}` }, null, 1), {
      mode: 0o600,
    });
    return file;
  }

  #logged(pattern: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: () => void) => {
        clearTimeout(timer);
        this.#log.off("line", onLine);
        outcome();
      };
      const fail = (detail: string) => settle(() => reject(new Error(`nats-server on port ${this.port} ${detail}`)));
      const onLine = (line: string) => pattern.test(line) && settle(() => resolve(line));
      const timer = setTimeout(() => fail(`was not ready within ${WAIT_MS / 1000} s.`), WAIT_MS);
      this.#log.on("line", onLine);
      void this.#running?.ended.then((log) => fail(`stopped:\n${log}`));
    });
  }
}

/** A shell that waits on a pipe from this process. The pipe closes however this process ends, `kill -9` included. */
function killWithParent(pid: number): ChildProcess {
  const script = 'read line; kill -9 "$0"';
  return spawn("/bin/sh", ["-c", script, String(pid)], { stdio: ["pipe", "ignore", "ignore"], detached: true });
}
