import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { parseJson, stringifyJson } from "@headgate/shared";
import pg from "pg";
import { type Db, serverConnection, type Tx } from "./database.ts";
import type { Log } from "./log.ts";

const CHANNEL = "headgate";
const RECONNECT_MS = 500;

/** Every running replica shares this advisory lock, so whoever takes it alone knows that there is none. */
export const REPLICAS_LOCK = "hashtextextended('replicas', 0)";

/** Published in this process when its listening connection is back. Other replicas' events may have been lost meanwhile. */
export const EVENTS_RESUMED = "events-resumed";

interface Notice {
  topic: string;
  payload: unknown;
  /** The replica that has already told its own subscribers. */
  from?: string;
}

/** Hints between requests, workers and replicas. One may be lost, so the database stays the truth. */
export class Events {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly replica = randomUUID();
  private listener?: pg.Client;
  private retry?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly db: Db,
    private readonly databaseUrl: string | undefined,
    private readonly log: Log,
  ) {}

  /** Tells this process at once, and other replicas soon. The payload must stay under 7 KB as JSON. */
  publish(topic: string, payload: unknown = null): void {
    this.deliver(topic, payload);
    if (!this.databaseUrl) return;
    notify(this.db, { topic, payload, from: this.replica }).catch((err) =>
      this.log.warn({ err, topic }, "Could not tell other replicas of an event"),
    );
  }

  /** Like `publish`, but a subscriber that then reads the database sees what `tx` wrote. */
  async publishOnCommit(tx: Tx, topic: string, payload: unknown = null): Promise<void> {
    if (this.databaseUrl) await notify(tx, { topic, payload });
    // On the embedded database's one session, every read waits for `tx` anyway.
    else this.deliver(topic, payload);
  }

  /** Gives a function that ends the subscription. */
  subscribe<T = unknown>(topic: string, handler: (payload: T) => unknown): () => void {
    const guarded = async (payload: T) => {
      try {
        await handler(payload);
      } catch (err) {
        this.log.error({ err, topic }, "An event's handler failed");
      }
    };
    this.emitter.on(`topic:${topic}`, guarded);
    return () => this.emitter.off(`topic:${topic}`, guarded);
  }

  async start(): Promise<void> {
    if (!this.databaseUrl || this.stopped) return;
    const client = new pg.Client(serverConnection(this.databaseUrl));
    this.listener = client;
    const reconnect = () => {
      if (this.listener !== client || this.stopped) return;
      this.listener = undefined;
      client.end().catch(() => {});
      this.retry = setTimeout(() => this.start(), RECONNECT_MS);
    };
    client.on("error", reconnect).on("end", reconnect);
    client.on("notification", (message) => {
      const { topic, payload, from } = parseJson<Notice>(message.payload ?? "{}");
      if (from !== this.replica) this.deliver(topic, payload);
    });
    try {
      await client.connect();
      await client.query(`SELECT pg_advisory_lock_shared(${REPLICAS_LOCK}); LISTEN ${CHANNEL}`);
      this.deliver(EVENTS_RESUMED, null);
    } catch {
      reconnect();
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.retry);
    await this.listener?.end();
  }

  private deliver(topic: string, payload: unknown): void {
    this.emitter.emit(`topic:${topic}`, payload);
  }
}

async function notify(tx: Tx, notice: Notice): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${stringifyJson(notice)})`;
}
