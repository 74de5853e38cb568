import type { Info, RequestWrite } from "@headgate/shared";
import { isNotFound, readInfo } from "./read.ts";
import type { Session } from "./session.ts";

/** Longer than a read's: deleting or trimming a large stream takes a while. */
const WRITE_TIMEOUT_MS = 10_000;

/** Sends one write, and gives the object as it is afterwards; null after a delete. Throws `NatsFailure`. */
export async function sendWrite(session: Session, write: RequestWrite): Promise<Info | null> {
  const { stream, consumer } = write;
  const request = (api: string, body?: unknown) => session.request<Info>(api, body, { timeoutMs: WRITE_TIMEOUT_MS });
  if (write.op === "delete") {
    await request(consumer === undefined ? `STREAM.DELETE.${stream}` : `CONSUMER.DELETE.${stream}.${consumer}`).catch(
      (error) => {
        if (!isNotFound(error)) throw error;
      },
    );
    return null;
  }
  if (write.op === "read") return request(`CONSUMER.INFO.${stream}.${consumer}`);
  if (write.op === "pause") {
    await request(`CONSUMER.PAUSE.${stream}.${consumer}`, write.until ? { pause_until: write.until } : {});
    return readInfo(session, write);
  }
  if (consumer === undefined) return request(`STREAM.${write.op.toUpperCase()}.${stream}`, write.body);
  return request(`CONSUMER.CREATE.${stream}.${consumer}`, {
    stream_name: stream,
    config: write.body,
    action: write.op,
  });
}
