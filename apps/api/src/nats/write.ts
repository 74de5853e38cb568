import {
  type Config,
  type Info,
  type IntakeWrite,
  isIntakeWrite,
  type RequestWrite,
  takingAnyFilter,
  withIntake,
  withoutPublishers,
} from "@headgate/shared";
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
  if (isIntakeWrite(write)) {
    const { config } = await request(`STREAM.INFO.${stream}`);
    return request(`STREAM.UPDATE.${stream}`, withIntakeAs(write, config));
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

/** It starts from the live config, so that it undoes nobody's change, and can be sent twice. */
function withIntakeAs({ op, intake, version }: IntakeWrite, config: Config): Config {
  return op === "open" ? withIntake(config, intake) : takingAnyFilter(withoutPublishers(config, version), version);
}
