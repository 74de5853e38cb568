import { setImmediate as nextTurn } from "node:timers/promises";
import { type ConnectionSettings, parseJson, stringifyJson } from "@headgate/shared";
import { createInbox, errors, type Msg, type NatsConnection, type ServerInfo } from "@nats-io/nats-core";
import pLimit from "p-limit";
import { type ApiError, apiFailure, NatsFailure } from "./failure.ts";
import { DEFAULT_INBOX_PREFIX } from "./profile.ts";

/** Above the 4 seconds that a cluster takes to list streams while one of its servers is down. */
export const REQUEST_TIMEOUT_MS = 4_500;

/** While a server reloads its configuration, nothing listens for a moment. Nobody has heard the call, so it is sent again. */
const UNHEARD_PAUSES_MS = [20, 80, 300, 600];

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

/** Hears what becomes of one request, until it says that it has heard enough. */
export interface Listener {
  /** Gives true once no further reply matters. */
  reply(message: Msg): boolean;
  /** Nothing listens on the subject. */
  unheard(): void;
  expired(): void;
  failed(failure: NatsFailure): void;
}

interface Call {
  subject: string;
  timer: NodeJS.Timeout;
  listener?: Listener;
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
  #isReady = false;
  #suspect = false;
  #hasEnded = false;
  /** Why it has ended, if not by closing. */
  #fault: NatsFailure | undefined;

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

  /** Does `work` once the server is known to have taken the subscription: with replies denied, a write would apply unseen. */
  whenReady<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.#isReady ? work(this) : this.#ping().then(() => work(this));
  }

  async #ping(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const hasAnswered = await new Promise<boolean>((resolve) => {
      timer = setTimeout(() => setImmediate(resolve, false), REQUEST_TIMEOUT_MS);
      this.connection.flush().then(
        () => resolve(true),
        () => resolve(false),
      );
      void this.connection.closed().then(() => resolve(false));
    });
    clearTimeout(timer);
    if (!this.#isOpen) throw this.#whyEnded();
    if (!hasAnswered) throw this.unanswered("a ping", REQUEST_TIMEOUT_MS);
    this.#isReady = true;
  }

  /** False once it has broken, or left a call unanswered. */
  get healthy(): boolean {
    return !this.#suspect && this.#isOpen;
  }

  /** A new subject for replies, under the profile's `inboxPrefix`. */
  inbox(): string {
    return createInbox(this.#settings.inboxPrefix ?? DEFAULT_INBOX_PREFIX);
  }

  /** One JetStream API call, such as `STREAM.INFO.ORDERS`, with 64-bit integers exact. Throws `NatsFailure`. */
  request<T>(api: string, body?: unknown, { timeoutMs = REQUEST_TIMEOUT_MS } = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      /** A stream has answered as well as the API, which is worth waiting for: its subjects could not be mended otherwise. */
      let stray: NatsFailure | undefined;
      const settle = (message: Msg, isLast: boolean) => {
        const reply = replyIn(message);
        if (typeof reply.stream === "string" && reply.type === undefined) {
          stray = this.#storedBy(reply.stream);
          if (isLast) reject(stray);
          return isLast;
        }
        if (reply.error) reject(apiFailure(reply.error));
        else if (String(reply.type).startsWith("io.nats.jetstream.api.")) resolve(reply as T);
        else reject(this.#notJetStream());
        return true;
      };
      const payload = body === undefined ? undefined : stringifyJson(body);
      const send = () => this.ask(`${this.apiPrefix}.${api}`, payload, timeoutMs, listener);
      let unheard = 0;
      const listener: Listener = {
        reply(message) {
          if (message.data.length <= LARGE_REPLY_BYTES) return settle(message, false);
          void largeReplies(() => nextTurn().then(() => settle(message, true)));
          return true;
        },
        unheard: () => {
          const pauseMs = UNHEARD_PAUSES_MS[unheard++];
          if (pauseMs) setTimeout(send, pauseMs);
          else reject(this.#noResponders());
        },
        expired: () => {
          const failure = this.unanswered(api, timeoutMs);
          reject(stray ? new NatsFailure("timeout", stray.message) : failure);
        },
        failed: reject,
      };
      send();
    });
  }

  /** Sends a request on any subject. Gives a function that makes it expire early. */
  ask(subject: string, payload: string | Uint8Array | undefined, timeoutMs: number, listener: Listener): () => void {
    const id = ++this.#lastId;
    // Timers run before sockets are read, so after a busy spell a reply that has arrived gets its turn first.
    const expire = () => void setImmediate(() => this.#take(id)?.expired());
    if (!this.#isOpen) listener.failed(this.#whyEnded());
    else
      try {
        this.connection.publish(subject, payload, { reply: this.#replies + id });
        this.#calls.set(id, { subject, timer: setTimeout(expire, timeoutMs), listener });
      } catch (error) {
        listener.failed(new NatsFailure("api", `${subject} cannot be sent: ${(error as Error).message}.`));
      }
    return expire;
  }

  /** The failure of a call that got no answer. The pool then replaces the connection. */
  unanswered(call: string, timeoutMs: number): NatsFailure {
    this.#suspect = true;
    const detail = `${this.server.address} did not answer ${call} within ${timeoutMs / 1000} s. Check the server, and try again.`;
    return new NatsFailure("timeout", detail);
  }

  close(): Promise<void> {
    this.#end();
    return this.connection.close();
  }

  #take(id: number): Listener | undefined {
    const call = this.#calls.get(id);
    if (!call) return undefined;
    const { timer, listener } = call;
    this.#calls.delete(id);
    clearTimeout(timer);
    // A table that the map has outgrown still holds the call, and would keep its reply until a full collection.
    call.listener = undefined;
    return listener;
  }

  #receive(message: Msg): void {
    this.#isReady = true;
    const id = Number(message.subject.slice(this.#replies.length));
    if (message.data.length === 0 && message.headers?.code === 503) this.#take(id)?.unheard();
    else if (this.#calls.get(id)?.listener?.reply(message)) this.#take(id);
  }

  async #watch(): Promise<void> {
    for await (const status of this.connection.status()) {
      if (status.type === "ldm") this.#suspect = true;
      if (status.type === "error" && status.error instanceof errors.PermissionViolationError) {
        this.#deny(status.error.subject);
      }
    }
    this.#end();
  }

  #deny(subject: string): void {
    for (const [id, call] of this.#calls) {
      if (call.subject !== subject) continue;
      const detail = `The login may not publish to ${subject}. Allow that in the NATS user's permissions.`;
      this.#take(id)?.failed(new NatsFailure("permission", detail));
      return;
    }
  }

  get #isOpen(): boolean {
    return !this.#hasEnded && !this.connection.isClosed();
  }

  #end(fault?: NatsFailure): void {
    if (!this.#hasEnded) this.#fault = fault;
    this.#hasEnded = true;
    for (const id of this.#calls.keys()) this.#take(id)?.failed(this.#whyEnded());
  }

  #whyEnded(): NatsFailure {
    const detail = `The connection to ${this.server.address} closed. Check the server, and try again.`;
    return this.#fault ?? new NatsFailure("closed", detail);
  }

  #inboxDenied(): NatsFailure {
    return new NatsFailure(
      "permission",
      `The login may not subscribe to ${this.#settings.inboxPrefix ?? DEFAULT_INBOX_PREFIX}.>, where replies arrive. Allow that, or set the profile's inboxPrefix to a prefix that it may use.`,
    );
  }

  #storedBy(stream: string): NatsFailure {
    const detail = `The stream ${stream} stores ${this.apiPrefix} requests, and answers them in JetStream's place. Narrow its subjects, or set its no_ack.`;
    return new NatsFailure("no-jetstream", detail);
  }

  #notJetStream(): NatsFailure {
    const detail = `What answers on ${this.apiPrefix} is not JetStream. Check the profile's domain or apiPrefix.`;
    return new NatsFailure("no-jetstream", detail);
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
