import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { finished } from "node:stream/promises";
import type { TestAccount } from "../tests/support/nats.ts";

const CHUNK_BYTES = 512 * 1024;
const PATIENT = { timeout: 600_000 };

/** The protocol and no more: into a file that is flushed to the disk, neither encrypted nor read back. */
export async function bareSave({ client, request }: TestAccount, stream: string, path: string) {
  const file = createWriteStream(path, { flush: true });
  const inbox = `_INBOX.${randomUUID()}`;
  const chunks = client.subscribe(inbox);
  const { config, state } = await request(`STREAM.SNAPSHOT.${stream}`, { deliver_subject: inbox });
  for await (const chunk of chunks) {
    if ((chunk.headers?.code ?? 0) >= 300) throw new Error(`The snapshot broke off: ${chunk.headers?.description}`);
    if (chunk.data.length === 0) break;
    file.write(chunk.data, () => chunk.respond());
  }
  await finished(file.end());
  return { config, state };
}

export async function bareRestore({ client, request }: TestAccount, stream: string, path: string, saved: object) {
  const { deliver_subject: subject } = await request(`STREAM.RESTORE.${stream}`, saved);
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }))
    await client.request(subject, chunk, PATIENT);
  await client.request(subject, undefined, PATIENT);
}
