import {
  type ConsumerInfo,
  type Info,
  madeAgain,
  type ObjectName,
  type RequestWrite,
  type Step,
  type Write,
} from "@headgate/shared";
import { errors } from "@nats-io/nats-core";
import { NatsFailure } from "../failure.ts";
import { countRange, findKept, findSince } from "../ranges.ts";
import { getMessage, readInfo } from "../read.ts";
import { republish } from "../republish.ts";
import type { Session } from "../session.ts";
import { isDenied, readDenial } from "../snapshot-access.ts";
import type { Answerers, Driver, Places } from "./driver.ts";
import { requestWrite, WRITE_TIMEOUT_MS } from "./request.ts";

type Op = "purge" | "drop" | "skip" | "reset" | "republish";

interface Operation<W> {
  /** Gives how many messages went, where the server says. */
  send(session: Session, write: W, servers: Places): Promise<number | undefined>;
  /** Whether it is still to be done, where the object's info does not tell. */
  isDue?(session: Session, write: W): Promise<boolean>;
  hasLanded(info: Looked, write: W, step: Step): boolean;
}

type Looked = Info & { isDue?: boolean };

/** Purging a large subject rewrites many blocks. */
const PURGE_TIMEOUT_MS = 120_000;

const isStored = async (session: Session, { stream, seq, time }: Write<"drop">) =>
  (await getMessage(session, stream, { seq }))?.time === time;

const OPERATIONS: { [Each in Op]: Operation<Write<Each>> } = {
  purge: {
    async send(session, { stream, subject: filter, before: seq }) {
      // NATS 2.10 takes the sequence 1 for everything.
      if (seq <= 1) return 0;
      const options = { timeoutMs: PURGE_TIMEOUT_MS };
      return (await session.request<{ purged: number }>(`STREAM.PURGE.${stream}`, { filter, seq }, options)).purged;
    },
    async isDue(session, { stream, subject = ">", before }) {
      const oldest = await getMessage(session, stream, { seq: 1, next_by_subj: subject });
      return oldest !== undefined && oldest.seq < before;
    },
    hasLanded: ({ isDue }) => !isDue,
  },
  drop: {
    async send(session, write) {
      if (!(await isStored(session, write))) return 0;
      await requestWrite(session, `STREAM.MSG.DELETE.${write.stream}`, { seq: write.seq });
      return 1;
    },
    isDue: isStored,
    hasLanded: ({ isDue }) => !isDue,
  },
  skip: {
    async send({ connection, server }, { stream, consumer, seq }) {
      const subject = `$JS.ACK.${stream}.${consumer}.1.${seq}.0.0.0`;
      await connection.request(subject, "+TERM", { timeout: WRITE_TIMEOUT_MS }).catch((error) => {
        if (isDenied(error))
          throw new NatsFailure(
            "permission",
            `The login may not publish to ${subject}. Allow $JS.ACK.> in the NATS user's permissions.`,
          );
        const isAbsent = error instanceof errors.RequestError && error.isNoResponders();
        throw new NatsFailure(isAbsent ? "not-ready" : "closed", `${server.address} did not confirm the skip.`);
      });
      return undefined;
    },
    // Where the floor does not show it, sending it twice does no harm.
    hasLanded: (info, { seq }) => ((info as ConsumerInfo).ack_floor?.stream_seq ?? 0) >= seq,
  },
  reset: {
    async send(session, { stream, consumer, seq }) {
      await requestWrite(session, `CONSUMER.RESET.${stream}.${consumer}`, { seq });
      return undefined;
    },
    // A reset counts deliveries from 0 again.
    hasLanded(info, { seq }, { position }) {
      const { stream_seq: at = 0, consumer_seq: deliveries = 0 } = (info as ConsumerInfo).delivered ?? {};
      if (!position) return false;
      const hasGoneOn = !position.replays && BigInt(at) + 1n >= seq && at > position.delivered;
      return deliveries < position.deliveries || at < position.delivered || hasGoneOn;
    },
  },
  republish: {
    async send(_session, write, servers) {
      const { message } = write;
      if (!message) throw new Error("A republish needs its message.");
      await servers.useToPublish(write.place, message.subject, (session) => republish(session, write, message));
      return undefined;
    },
    hasLanded: () => false,
  },
};

const operationOf = (write: ObjectName): Operation<ObjectName> | undefined =>
  "op" in write ? (OPERATIONS[write.op as Op] as Operation<ObjectName> | undefined) : undefined;

const answers: Answerers = {
  range: countRange,
  kept: findKept,
  since: findSince,
  async message(session, { stream, seq }) {
    const message = await getMessage(session, stream, { seq });
    if (!message) return null;
    const { subject, time, hdrs = "", data = "" } = message;
    return { subject, time, bytes: Buffer.byteLength(hdrs, "base64") + Buffer.byteLength(data, "base64") };
  },
  denied: (session, given) => readDenial(session, "api" in given ? `${session.apiPrefix}.${given.api}` : given.subject),
};

/** The driver of a stream or a consumer, which also carries out the actions on one. */
export function withActions(driver: Driver): Driver {
  return {
    ...driver,
    answers: { ...driver.answers, ...answers },
    async read(session, name, servers) {
      const info = await driver.read(session, name, servers);
      const isDue = info && (await operationOf(name)?.isDue?.(session, name));
      return info && isDue ? ({ ...info, isDue } as Looked) : info;
    },
    async send(session, write, servers) {
      const operation = operationOf(write);
      if (!operation) return driver.send(session, write, servers);
      const discarded = await operation.send(session, write, servers);
      const info = await readInfo(session, write);
      return info && { ...info, discarded };
    },
    hasLanded(step, write, info) {
      const operation = operationOf(write);
      return operation ? info !== null && operation.hasLanded(info, write, step) : driver.hasLanded(step, write, info);
    },
    guard: async (servers, step, write, savedTo) =>
      step.nth === undefined ? driver.guard?.(servers, step, write, savedTo) : guard(servers, step, write),
  };
}

/** An action names sequences, which only mean the same in the same object. */
async function guard(servers: Places, step: Step, write: RequestWrite) {
  const { address, seen, version, position } = step;
  if (!seen || write.aside || write.op === "create" || write.op === "pause") return undefined;
  const info = await servers.use(write.place, (session) => readInfo(session, write));
  if (!info) return `${address} has gone since it was planned.`;
  const namesake = madeAgain(step, info.created, version);
  if (namesake) return namesake;
  const isPast = position && !position.replays && ((info as ConsumerInfo).delivered?.stream_seq ?? 0) >= position.to;
  return isPast && position.delivered < position.to
    ? `${address} has passed the sequence ${position.to} by now, so it would be given messages again.`
    : undefined;
}
