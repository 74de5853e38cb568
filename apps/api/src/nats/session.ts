import { setImmediate as nextTurn } from "node:timers/promises";
import { type ConnectionSettings, parseJson, stringifyJson } from "@headgate/shared";
import { createInbox, errors, type Msg, type NatsConnection, type ServerInfo } from "@nats-io/nats-core";
import pLimit from "p-limit";
import { type ApiError, apiFailure, NatsFailure } from "./failure.ts";
import { DEFAULT_INBOX_PREFIX } from "./profile.ts";

/** Above the 4 seconds that a cluster takes to list streams while one of its servers is down. */
export const REQUEST_TIMEOUT_MS = 4_500;

const LARGE_REPLY_BYTES = 16 * 1024;
/** Many tenants' listings may arrive at once. Reading one in each turn of the event loop lets other requests through. */
const largeReplies = pLimit(1);

export interface ServerFacts {
  version: string;
  id: string;
  name?: string;
  cluster?: string;
  domain?: string;
  maxPayload: number;
  /** The host and port that answered. */
  address: string;
  tls: boolean;
}

interface Call {
  api: string;
  timer: NodeJS.Timeout;
  /** Something other than JetStream has answered. */
  stray?: NatsFailure;
  resolve(reply: unknown): void;
  reject(failure: NatsFailure): void;
}

export function replyIn(message: Msg): { type?: unknown; stream?: unknown; error?: ApiError } {
  try {
    return Object(parseJson(message.string()));
  } catch {
    return {};
  }
}

/** Matches replies to requests itself: the client's `request` builds an Error for every call, even one that succeeds. */
export class Session {
  readonly server: ServerFacts;
  /** `$JS.API`, or what stands for it; with no last dot. */
  readonly apiPrefix: string;
  readonly #settings: ConnectionSettings;
  readonly #replies: string;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;
  #suspect = false;
  /** Set once no call can be answered any more. */
  #ended: NatsFailure | undefined;

  constructor(
    readonly connection: NatsConnection,
    settings: ConnectionSettings,
    link: Pick<ServerFacts, "address" | "tls">,
  ) {
    const info: Partial<ServerInfo> & { domain?: string } = connection.info ?? {};
    const { version = "", server_id: id = "", server_name: name, cluster, domain, max_payload: maxPayload = 0 } = info;
    this.server = { version, id, name, cluster, domain, maxPayload, ...link };
    this.apiPrefix = settings.domain ? `$JS.${settings.domain}.API` : (settings.apiPrefix ?? "$JS.API");
    this.#settings = settings;
    this.#replies = `${this.inbox()}.`;
    connection.subscribe(`${this.#replies}*`, {
      callback: (error, message) => (error ? this.#end(this.#inboxDenied()) : this.#receive(message)),
    });
    void this.#watch();
  }

  /** Waits until the server has taken the subscription: with replies denied, a write would apply unseen. */
  async ready(): Promise<void> {
    await this.connection.flush();
    if (this.#ended) throw this.#ended;
  }

  /** False once it has broken, or left a call unanswered. */
  get healthy(): boolean {
    return !this.#suspect && !this.#ended && !this.connection.isClosed();
  }

  /** For a call that it did not send itself, and that got no answer. */
  distrust(): void {
    this.#suspect = true;
  }

  /** A new subject for replies, under the profile's `inboxPrefix`. */
  inbox(): string {
    return createInbox(this.#settings.inboxPrefix ?? DEFAULT_INBOX_PREFIX);
  }

  /** One JetStream API call, such as `STREAM.INFO.ORDERS`, with 64-bit integers exact. Throws `NatsFailure`. */
  request<T>(api: string, body?: unknown, { timeoutMs = REQUEST_TIMEOUT_MS } = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ended || this.connection.isClosed()) throw this.#ended ?? this.#closed();
      const id = ++this.#lastId;
      const payload = body === undefined ? undefined : stringifyJson(body);
      try {
        this.connection.publish(`${this.apiPrefix}.${api}`, payload, { reply: this.#replies + id });
      } catch (error) {
        throw new NatsFailure("api", `${api} cannot be sent: ${(error as Error).message}.`);
      }
      // Timers run before sockets are read, so after a busy spell a reply that has arrived gets its turn first.
      const timer = setTimeout(() => setImmediate(() => this.#expire(id, timeoutMs)), timeoutMs);
      this.#calls.set(id, { api, timer, resolve, reject });
    });
  }

  close(): Promise<void> {
    this.#end(this.#closed());
    return this.connection.close();
  }

  #take(id: number): Call | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    clearTimeout(call?.timer);
    return call;
  }

  #receive(message: Msg): void {
    const id = Number(message.subject.slice(this.#replies.length));
    const call = this.#calls.get(id);
    if (!call) return;
    if (message.data.length === 0 && message.headers?.code === 503) this.#take(id)?.reject(this.#noResponders());
    else if (message.data.length <= LARGE_REPLY_BYTES) this.#settle(id, call, message);
    else {
      this.#take(id);
      void largeReplies(() => nextTurn().then(() => this.#settle(id, call, message)));
    }
  }

  #settle(id: number, call: Call, message: Msg): void {
    const reply = replyIn(message);
    const isAck = typeof reply.stream === "string" && reply.type === undefined;
    if (!isAck && (reply.error || String(reply.type).startsWith("io.nats.jetstream.api."))) {
      this.#take(id);
      if (reply.error) call.reject(apiFailure(reply.error));
      else call.resolve(reply);
      return;
    }
    const detail = isAck
      ? `The stream ${reply.stream} stores ${this.apiPrefix} requests, and answers them in JetStream's place. Narrow its subjects, or set its no_ack.`
      : `What answers on ${this.apiPrefix} is not JetStream. Check the profile's domain or apiPrefix.`;
    call.stray = new NatsFailure("no-jetstream", detail);
    // Such a stream answers as well as the API, which is worth waiting for: its subjects could not be mended otherwise.
    if (isAck && this.#calls.has(id)) return;
    this.#take(id);
    call.reject(call.stray);
  }

  #expire(id: number, timeoutMs: number): void {
    const call = this.#take(id);
    if (!call) return;
    this.#suspect = true;
    const detail = `${this.server.address} did not answer ${call.api} within ${timeoutMs / 1000} s. Check the server, and try again.`;
    call.reject(new NatsFailure("timeout", call.stray?.message ?? detail));
  }

  async #watch(): Promise<void> {
    for await (const status of this.connection.status()) {
      if (status.type === "ldm") this.#suspect = true;
      if (status.type === "error" && status.error instanceof errors.PermissionViolationError) {
        this.#deny(status.error.subject);
      }
    }
    this.#end(this.#closed());
  }

  #deny(subject: string): void {
    for (const [id, call] of this.#calls) {
      if (`${this.apiPrefix}.${call.api}` !== subject) continue;
      const detail = `The login may not publish to ${subject}. Allow that in the NATS user's permissions.`;
      this.#take(id)?.reject(new NatsFailure("permission", detail));
      return;
    }
  }

  #end(failure: NatsFailure): void {
    this.#ended ??= failure;
    for (const id of this.#calls.keys()) this.#take(id)?.reject(failure);
  }

  #closed(): NatsFailure {
    return new NatsFailure(
      "closed",
      `The connection to ${this.server.address} closed. Check the server, and try again.`,
    );
  }

  #inboxDenied(): NatsFailure {
    return new NatsFailure(
      "permission",
      `The login may not subscribe to ${this.#settings.inboxPrefix ?? DEFAULT_INBOX_PREFIX}.>, where replies arrive. Allow that, or set the profile's inboxPrefix to a prefix that it may use.`,
    );
  }

  #noResponders(): NatsFailure {
    const { domain, apiPrefix } = this.#settings;
    const advice = domain
      ? `Check the domain "${domain}", and that its servers are connected.`
      : apiPrefix
        ? "Check apiPrefix, and that the account imports it."
        : "Start the server with JetStream enabled, or set the profile's domain.";
    return new NatsFailure(
      "no-jetstream",
      `No JetStream answers on ${this.apiPrefix} at ${this.server.address}. ${advice}`,
    );
  }
}
