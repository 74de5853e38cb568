import {
  bytesOfValue,
  type Config,
  configOfValue,
  equal,
  formatSize,
  type Info,
  type Int,
  type LocalName,
  type Question,
  type Questions,
  serverDoes,
  stringifyJson,
  subjectOfEntry,
  toInt,
} from "@headgate/shared";
import { errors, headers, type Msg } from "@nats-io/nats-core";
import pLimit from "p-limit";
import { apiFailure, NatsFailure } from "../failure.ts";
import { getMessage, readInfo, type StoredMessage } from "../read.ts";
import { headerOf } from "../scan.ts";
import { REQUEST_TIMEOUT_MS, replyIn, type Session } from "../session.ts";
import { isDenied } from "../snapshot-access.ts";
import { type Driver, Overtaken } from "./driver.ts";
import { WRITE_TIMEOUT_MS } from "./request.ts";

const WRONG_REVISION = new Set([10071, 10164]);
/** A server answers for at most 1,024 subjects at once. */
const KEYS_AT_ONCE = 1000;
const MOST_BULK_BYTES = 16 * 1024 * 1024;
const SINGLES_IN_FLIGHT = 64;

type Revision = NonNullable<Questions["entry"]["answer"]>;

export const kvEntryDriver: Driver = {
  answers: { entry: { inBulk: readEntries } },
  read,
  async send(session, write) {
    if (write.op === "erase") return publish(session, write, write.revision, undefined).then(() => null);
    if (write.op !== "put" && write.op !== "create") return read(session, write);
    const { created } = await session.request<Info>(`STREAM.INFO.${write.stream}`);
    await publish(
      session,
      write,
      write.op === "put" ? write.revision : await vacantRevision(session, write),
      write.body,
    );
    // Reading it back could give an application's later value.
    return { config: write.body, created };
  },
  hasLanded: (_step, write, info) =>
    "body" in write ? equal(info?.config, write.body) : write.op === "erase" && !info,
  // The server stores a value whole or not at all.
  shortfall: () => [],
};

const lastMessage = (session: Session, name: LocalName) =>
  getMessage(session, name.stream, { last_by_subj: subjectOfEntry(name) });

function revisionOf(message: StoredMessage | undefined): Revision | null {
  if (!message || isDeleteMarker((name) => headerOf(message, name))) return null;
  const { seq: revision, time, data = "" } = message;
  return { config: configOfValue(Buffer.from(data, "base64")), revision, time };
}

const isDeleteMarker = (header: (name: string) => string | undefined) =>
  ["DEL", "PURGE"].includes(header("KV-Operation") ?? "") || Boolean(header("Nats-Marker-Reason"));

async function read(session: Session, name: LocalName): Promise<Info | null> {
  const bucket = await readInfo(session, { stream: name.stream });
  const entry = bucket && revisionOf(await lastMessage(session, name));
  return entry && { ...entry, created: bucket.created };
}

/** A deleted key leaves a marker, which is then the revision to name. */
async function vacantRevision(session: Session, name: LocalName): Promise<Int> {
  const last = await lastMessage(session, name);
  if (revisionOf(last)) throw overtaken();
  return last?.seq ?? 0;
}

const overtaken = () => new Overtaken("has been written by an application since it was planned.");

/** Puts `config`, or without one a delete marker. */
async function publish(
  session: Session,
  name: LocalName,
  revision: Int | undefined,
  config: Config | undefined,
): Promise<void> {
  const { connection, apiPrefix, server } = session;
  // As the official clients reach a bucket in another domain or account.
  const subject = (apiPrefix === "$JS.API" ? "" : `${apiPrefix}.`) + subjectOfEntry(name);
  const sent = headers();
  if (revision !== undefined) sent.set("Nats-Expected-Last-Subject-Sequence", String(revision));
  if (!config) sent.set("KV-Operation", "DEL");
  const reply = await connection
    .request(subject, bytesOfValue(config ?? {}), { headers: sent, timeout: WRITE_TIMEOUT_MS })
    .catch((error) => {
      if (isDenied(error))
        throw new NatsFailure(
          "permission",
          `The login may not publish to ${subject}. Allow that in the NATS user's permissions.`,
        );
      if (error instanceof errors.InvalidArgumentError)
        throw new NatsFailure(
          "api",
          `${server.address} takes messages of ${formatSize(server.maxPayload)} (max_payload). Shorten the value.`,
        );
      if (error instanceof errors.RequestError && error.isNoResponders())
        throw new NatsFailure("not-ready", `No bucket takes ${subject}.`);
      const code = error instanceof errors.TimeoutError ? "timeout" : "closed";
      throw new NatsFailure(code, `${server.address} did not confirm the write to ${subject}.`);
    });
  const { error, stream } = replyIn(reply);
  if (WRONG_REVISION.has(error?.err_code ?? 0)) throw overtaken();
  if (error) throw apiFailure(error);
  if (stream !== name.stream)
    throw new NatsFailure("timeout", `Something other than ${name.stream} answered on ${subject}.`);
}

/** Sessions whose login or server has no direct reads. */
const withoutBulk = new WeakSet<Session>();

async function readEntries(session: Session, stream: string, questions: Question<"entry">[]) {
  const limit = pLimit(SINGLES_IN_FLIGHT);
  const answers: (Revision | null)[] = [];
  for (let at = 0; at < questions.length; at += KEYS_AT_ONCE) {
    const some = questions.slice(at, at + KEYS_AT_ONCE);
    const names = some.map(({ key }) => ({ stream, member: key }));
    const found =
      some.length > 1 ? await readInBulk(session, stream, names.map(subjectOfEntry), some[0]?.asOf ?? 0) : undefined;
    if (found) answers.push(...names.map((name) => found.get(subjectOfEntry(name)) ?? null));
    else answers.push(...(await Promise.all(names.map((name) => limit(lastMessage, session, name).then(revisionOf)))));
  }
  return answers;
}

/**
 * One direct read. A replica or a mirror may answer that, so the answer counts only if it is the bucket's own, whole,
 * and has reached `asOf`. Undefined if the leader has to be asked key by key.
 */
async function readInBulk(session: Session, stream: string, subjects: string[], asOf: Int) {
  if (withoutBulk.has(session) || !serverDoes(session.server.version, "readsLastOfMany")) return undefined;
  const found = new Map<string, Revision | null>();
  const request = stringifyJson({ multi_last: subjects, max_bytes: MOST_BULK_BYTES });
  try {
    const api = `${session.apiPrefix}.DIRECT.GET.${stream}`;
    for await (const message of await session.connection.requestMany(api, request, {
      maxWait: REQUEST_TIMEOUT_MS / 2,
    })) {
      const header = (name: string) => message.headers?.last(name);
      const isWhole = message.headers?.code === 204 && header("Nats-Num-Pending") === "0";
      if (isWhole && BigInt(header("Nats-UpTo-Sequence") ?? 0) >= asOf) return found;
      if (header("Nats-Stream") !== stream) return undefined;
      found.set(header("Nats-Subject") ?? "", isDeleteMarker(header) ? null : revisionInBulk(message));
    }
  } catch (error) {
    if (isDenied(error)) withoutBulk.add(session);
  }
  return undefined;
}

const revisionInBulk = ({ data, headers }: Msg): Revision => ({
  config: configOfValue(data),
  revision: toInt(BigInt(headers?.last("Nats-Sequence") ?? 0)),
  time: headers?.last("Nats-Time-Stamp") ?? "",
});
