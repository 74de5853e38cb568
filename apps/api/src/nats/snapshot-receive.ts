import { type Archive, atLeast, type Config, type StreamState } from "@headgate/shared";
import type { Msg } from "@nats-io/nats-core";
import { release } from "../platform/garbage.ts";
import { NatsFailure } from "./failure.ts";
import type { Session } from "./session.ts";
import { ArchiveCheck } from "./snapshot-archive.ts";

const TICK_MS = 250;
const SILENCE_MS = 15_000;
/** NATS 2.9 sends on without acknowledgements, so a slow store has to be given up at some point. */
const MOST_BACKLOG_BYTES = 64 * 1024 * 1024;
/** The server gives up after 2 s without an acknowledgement, which a store's pause may outlast. */
const EARLY_BYTES_PER_TICK = 256 * 1024;

/** Half the server's own. What waits here for longer is freed only by a full collection of garbage. */
const WINDOW_BYTES = 4 * 1024 * 1024;
/** Four times the server's own, since much of a chunk's cost is the same at any size. */
const CHUNK_BYTES = 512 * 1024;

function paceFor({ server, apiPrefix }: Session) {
  // Behind a domain, the server that was dialled says nothing of the one that answers.
  if (apiPrefix !== "$JS.API" || !atLeast(server.version, "2.15")) return {};
  return { window_size: WINDOW_BYTES, chunk_size: server.maxPayload > CHUNK_BYTES ? CHUNK_BYTES : undefined };
}

export interface Received {
  config: Config;
  state: StreamState;
  archive: Archive;
}

/** The server ended it as if it were whole, and it is not. Another try may do better. */
export class IncompleteSnapshot extends NatsFailure {
  constructor(fault: string) {
    super("api", `The server sent an incomplete snapshot: ${fault}.`);
  }
}

/** Asks for a stream's snapshot and hands its bytes to `consume`, at its pace. A chunk is good until the next is asked for. Throws `NatsFailure`. */
export async function receiveSnapshot(
  session: Session,
  stream: string,
  consume: (chunks: AsyncIterable<Uint8Array>, state: StreamState) => Promise<void>,
): Promise<Received> {
  const inbox = new Inbox(session);
  try {
    const { config, state } = await session.request<Received>(
      `STREAM.SNAPSHOT.${stream}`,
      { deliver_subject: inbox.subject, ...paceFor(session) },
      { timeoutMs: SILENCE_MS },
    );
    await consume(inbox.chunks(), state);
    const result = inbox.check.finish();
    if ("fault" in result) throw new IncompleteSnapshot(result.fault);
    return { config, state, archive: result.archive };
  } finally {
    inbox.close();
  }
}

class Inbox {
  readonly subject: string;
  readonly check = new ArchiveCheck();
  readonly close: () => void;
  readonly #queue: Msg[] = [];
  /** How many at the head of the queue are acknowledged already. */
  #early = 0;
  #backlog = 0;
  #count = 0;
  #quietTicks = 0;
  #taken = false;
  #end: true | NatsFailure | undefined;
  #wake = () => {};

  constructor(private readonly session: Session) {
    if (session.connection.isClosed()) throw this.#closed();
    this.subject = session.inbox();
    const subscription = session.connection.subscribe(this.subject, {
      callback: (error, message) =>
        error ? this.#stop(new NatsFailure("permission", error.message)) : this.#receive(message),
    });
    const timer = setInterval(() => this.#tick(), TICK_MS);
    this.close = () => {
      clearInterval(timer);
      this.#stop(this.#closed());
      subscription.unsubscribe();
    };
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    for (;;) {
      if (this.#end instanceof NatsFailure) throw this.#end;
      const message = this.#queue.shift();
      if (message) {
        if (this.#early > 0) this.#early--;
        else this.#acknowledge(message);
        this.#backlog -= message.data.length;
        this.#taken = true;
        this.check.add(message.data);
        yield message.data;
        // The client gathers a long message in a buffer of its own. A short one lies behind its subject in the socket's.
        if (message.data.byteOffset === 0) release(new Uint8Array(message.data.buffer));
      } else if (this.#end) return;
      else {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
    }
  }

  #receive(message: Msg): void {
    if (this.#end) return;
    this.#quietTicks = 0;
    const { code = 0, description = "" } = message.headers ?? {};
    // The last token of the reply subject counts the chunks.
    const number = message.reply ? Number(message.reply.slice(message.reply.lastIndexOf(".") + 1)) : this.#count + 1;
    this.#backlog += message.data.length;
    if (code >= 300) this.#stop(new NatsFailure("api", `The server broke the snapshot off: ${code} ${description}.`));
    else if (message.data.length === 0) this.#stop(true);
    else if (number !== ++this.#count) this.#stop(new IncompleteSnapshot("a part got lost on the way"));
    else if (this.#backlog > MOST_BACKLOG_BYTES)
      this.#stop(new NatsFailure("timeout", "The snapshot store is too slow for the rate at which the server sends."));
    else this.#queue.push(message);
    this.#wake();
  }

  #tick(): void {
    if (this.session.connection.isClosed()) this.#stop(this.#closed());
    else if (this.#queue.length === 0 && ++this.#quietTicks > SILENCE_MS / TICK_MS) {
      const { address } = this.session.server;
      this.#stop(new NatsFailure("timeout", `${address} sent nothing more for ${SILENCE_MS / 1000} s.`));
    } else if (!this.#taken) {
      let bytes = 0;
      for (const message of this.#queue.slice(this.#early)) {
        this.#acknowledge(message);
        this.#early++;
        bytes += message.data.length;
        if (bytes >= EARLY_BYTES_PER_TICK) break;
      }
    }
    this.#taken = false;
  }

  #acknowledge(message: Msg): void {
    if (!this.session.connection.isClosed()) message.respond();
  }

  #stop(end: true | NatsFailure): void {
    this.#end ??= end;
    this.#wake();
  }

  #closed(): NatsFailure {
    return new NatsFailure("closed", `The connection to ${this.session.server.address} closed during the snapshot.`);
  }
}
