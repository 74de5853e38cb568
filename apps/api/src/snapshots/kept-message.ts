// A snapshot of one message, which is all that deleting it needs.

import { Readable } from "node:stream";
import { type Int, type KeptMessage, parseJson, type StreamInfo, stringifyJson } from "@headgate/shared";
import type { Servers } from "../nats/observer.ts";
import { getMessage } from "../nats/read.ts";
import type { SnapshotRow, Snapshots } from "./snapshots.ts";
import { outlineOf, type TakeRequest } from "./take.ts";

/** Null if the message has gone by itself. Taking one id again gives what is there. Throws `NatsFailure` or `SnapshotFailure`. */
export async function keepMessage(
  snapshots: Snapshots,
  servers: Servers,
  request: Omit<TakeRequest, "report">,
  seq: Int,
): Promise<SnapshotRow | null> {
  const { db } = snapshots.platform;
  const { id, place, stream, version = "" } = request;
  const earlier = await db.snapshot.findUnique({ where: { id } });
  if (earlier?.status === "ready") return earlier;
  const [info, message] = await servers.use(place, (session) =>
    Promise.all([session.request<StreamInfo>(`STREAM.INFO.${stream}`), getMessage(session, stream, { seq })]),
  );
  if (!message) return null;

  await request.mayGoOn?.();
  if (earlier) await snapshots.removeObject(earlier);
  const { row, contents } = outlineOf(snapshots, request, info, version);
  await db.snapshot.upsert({ where: { id }, create: row, update: row });
  const { subject, time, hdrs, data = "" } = message;
  const text = Buffer.from(stringifyJson({ subject, seq, time, hdrs, data } satisfies KeptMessage));
  const seal = { size: 0, checksum: "" };
  await snapshots.write(row, Readable.from([text]), seal, text.length, () => {});
  const bytes = Buffer.byteLength(data, "base64") + Buffer.byteLength(hdrs ?? "", "base64");
  const state = { messages: 1, bytes, first_seq: seq, last_seq: seq, first_ts: time, last_ts: time, consumer_count: 0 };
  const ready = {
    status: "ready",
    contents: stringifyJson({ ...contents, state, entries: undefined }),
    size: BigInt(seal.size),
    checksum: seal.checksum,
  };
  await snapshots.check({ ...row, ...ready }, () => {});
  return db.snapshot.update({ where: { id }, data: ready });
}

/** Throws `SnapshotFailure`. */
export async function readKeptMessage(snapshots: Snapshots, row: SnapshotRow): Promise<KeptMessage> {
  const chunks: Buffer[] = [];
  for await (const chunk of snapshots.read(row, () => {})) chunks.push(Buffer.from(chunk));
  return parseJson<KeptMessage>(Buffer.concat(chunks).toString());
}
