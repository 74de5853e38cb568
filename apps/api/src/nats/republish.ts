import type { KeptMessage, Write } from "@headgate/shared";
import { errors, MsgHdrsImpl } from "@nats-io/nats-core";
import { WRITE_TIMEOUT_MS } from "./drivers/request.ts";
import { apiFailure, NatsFailure } from "./failure.ts";
import { getMessage } from "./read.ts";
import { replyIn, type Session } from "./session.ts";
import { isDenied } from "./snapshot-access.ts";

const ID = "Nats-Msg-Id";
/** These were orders for the first publish. Obeyed again, they would refuse the message or remove others. */
const SPENT = /^Nats-(Expected-.*|Rollup|Batch-.*|Stream-Source)$/i;

/** Publishes a kept message. Its id lets the stream drop a second attempt. */
export async function republish(
  session: Session,
  { stream, attempt }: Write<"republish">,
  message: KeptMessage,
): Promise<void> {
  const { subject, hdrs, data = "" } = message;
  const headers = hdrs ? MsgHdrsImpl.decode(Buffer.from(hdrs, "base64")) : new MsgHdrsImpl();
  for (const name of headers.keys()) if (SPENT.test(name)) headers.delete(name);
  const send = async () => {
    const reply = await session.connection
      .request(subject, Buffer.from(data, "base64"), { headers, timeout: WRITE_TIMEOUT_MS })
      .catch((error) => Promise.reject(failureOf(error, session)));
    const ack = replyIn(reply) as ReturnType<typeof replyIn> & { seq?: number; duplicate?: boolean };
    if (ack.error) throw apiFailure(ack.error);
    if (ack.stream !== stream) throw new NatsFailure("timeout", `Something other than ${stream} answered the publish.`);
    return ack;
  };
  if (headers.has(ID)) {
    const { duplicate, seq } = await send();
    // The stream remembers a deleted message's id for its duplicate_window.
    if (!duplicate || (await getMessage(session, stream, { seq }))) return;
    headers.set("Headgate-Msg-Id", headers.get(ID));
  }
  headers.set(ID, `headgate-${attempt}`);
  await send();
}

/** The subject is the application's data, so no run's error names it. */
function failureOf(error: unknown, { server }: Session): NatsFailure {
  if (isDenied(error))
    return new NatsFailure(
      "permission",
      "The login may not publish on the message's subject. Allow that in the NATS user's permissions.",
    );
  if (error instanceof errors.InvalidArgumentError)
    return new NatsFailure("api", `With its id, the message is above the max_payload of ${server.address}.`);
  if (error instanceof errors.RequestError && error.isNoResponders())
    return new NatsFailure("not-ready", "No stream takes the message's subject.");
  return new NatsFailure(
    error instanceof errors.TimeoutError ? "timeout" : "closed",
    `${server.address} did not confirm the publish.`,
  );
}
