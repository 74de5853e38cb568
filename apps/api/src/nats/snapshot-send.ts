import { setTimeout as sleep } from "node:timers/promises";
import { type Config, parseJson, type StreamState } from "@headgate/shared";
import { type ApiError, apiFailure, NatsFailure } from "./failure.ts";
import type { Session } from "./session.ts";

const CHUNK_TIMEOUT_MS = 30_000;
/** An old server unpacks the whole archive before its last answer. */
export const SLOWEST_BYTES_PER_MS = 2000;
/** The next chunks are on their way while the server stores one. */
const BYTES_IN_FLIGHT = 2 * 1024 * 1024;
/** How long a cluster may take to tell the server that we speak to where a restore listens. */
const SPREAD_MS = 2000;
const AGAIN_MS = 50;

/** Nothing listens for the restore: the server gave it up, or it has not begun there. */
export class RestoreDropped extends NatsFailure {
  constructor() {
    super("closed", "The server stopped listening during the restore.");
  }
}

/** Restores a snapshot under `config`. It is done with a chunk when it asks for the next. Throws `NatsFailure`, or whatever reading `chunks` throws. */
export async function sendSnapshot(
  session: Session,
  config: Config,
  state: StreamState,
  chunks: AsyncIterable<Uint8Array>,
  /** How long any answer may take, where publishers may be waiting. */
  patienceMs?: number,
): Promise<void> {
  const { deliver_subject: subject } = await session.request<{ deliver_subject: string }>(
    `STREAM.RESTORE.${config.name}`,
    { config, state },
    { timeoutMs: CHUNK_TIMEOUT_MS / 2 },
  );
  const { maxPayload } = session.server;
  const unanswered: { bytes: number; answer: Promise<NatsFailure | undefined> }[] = [];
  const settle = async (left: number) => {
    while (unanswered.reduce((sum, { bytes }) => sum + bytes, 0) > left) {
      const failure = await unanswered.shift()?.answer;
      if (failure) throw failure;
    }
  };
  let begun = false;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += maxPayload) {
      const part = chunk.subarray(at, at + maxPayload);
      await settle(Math.max(0, BYTES_IN_FLIGHT - part.length));
      if (begun)
        unanswered.push({ bytes: part.length, answer: send(session, subject, part, patienceMs ?? CHUNK_TIMEOUT_MS) });
      else await sendFirst(session, subject, part);
      begun = true;
    }
    // The client copies what was published once the code that is running has ended.
    await Promise.resolve();
  }
  await settle(0);
  const unpackingMs = CHUNK_TIMEOUT_MS + Math.ceil(state.bytes / SLOWEST_BYTES_PER_MS);
  const failure = await send(session, subject, undefined, patienceMs ?? unpackingMs);
  if (failure) throw failure;
}

/** The answer that names the subject can outrun the news of its listener. A chunk that nobody got can be sent again. */
async function sendFirst(session: Session, subject: string, data: Uint8Array): Promise<void> {
  const giveUpAt = performance.now() + SPREAD_MS;
  for (;;) {
    const failure = await send(session, subject, data, CHUNK_TIMEOUT_MS);
    if (!failure) return;
    if (!(failure instanceof RestoreDropped) || performance.now() > giveUpAt) throw failure;
    await sleep(AGAIN_MS);
  }
}

/** Never rejects, so that an answer which nobody waits for any more does no harm. */
function send(session: Session, subject: string, data: Uint8Array | undefined, timeoutMs: number) {
  const { address } = session.server;
  return new Promise<NatsFailure | undefined>((resolve) =>
    session.ask(subject, data, timeoutMs, {
      reply(message) {
        resolve(refusalIn(message.string()));
        return true;
      },
      unheard: () => resolve(new RestoreDropped()),
      expired: () =>
        resolve(new NatsFailure("timeout", `${address} did not answer within ${Math.round(timeoutMs / 1000)} s.`)),
      failed: ({ code }) =>
        resolve(
          code === "permission"
            ? new NatsFailure(code, "The login may not publish to $JS.SNAPSHOT.RESTORE.>.")
            : new NatsFailure("closed", `The connection to ${address} closed during the restore.`),
        ),
    }),
  );
}

function refusalIn(text: string): NatsFailure | undefined {
  if (text && !text.startsWith("{")) return new NatsFailure("api", text);
  const { error } = parseJson<{ error?: ApiError }>(text || "{}");
  return error && apiFailure(error);
}
