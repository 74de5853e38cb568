import { setTimeout as sleep } from "node:timers/promises";
import type { ConsumerInfo, ObjectName, Place, StreamInfo } from "@headgate/shared";
import { WRITE_TIMEOUT_MS } from "../../nats/drivers/request.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { patiently } from "../../nats/patience.ts";
import { isNotFound, listConsumers, readInfo } from "../../nats/read.ts";
import type { Session } from "../../nats/session.ts";
import type { SnapshotRun } from "../steps/run.ts";

const LOOK_MS = 20;
const ASK_AGAIN_MS = 250;

/** The original of an online migration, or its copy. Each call throws `NatsFailure`. */
export class Side {
  readonly place: Place;
  readonly stream: string;

  constructor(
    private readonly run: SnapshotRun,
    { place, stream }: ObjectName,
  ) {
    this.place = place;
    this.stream = stream;
  }

  /** For what does no harm the second time. */
  read<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return patiently(() => this.run.servers.use(this.place, work));
  }

  write<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.run.servers.use(this.place, async (session) => {
      await this.run.holdLease();
      return work(session);
    });
  }

  /** `api` lacks the stream's name. */
  send<T>(api: string, body?: object): Promise<T> {
    return this.write((session) => session.request<T>(`${api}.${this.stream}`, body, { timeoutMs: WRITE_TIMEOUT_MS }));
  }

  /**
   * Like `send`, for a request about a consumer that does no harm twice. A cluster drops one while that has no leader,
   * and publishers are waiting, so it is soon sent again.
   */
  insist<T>(api: string, consumer: string, body?: object): Promise<T> {
    let timeoutMs = ASK_AGAIN_MS / 2;
    return patiently(() => {
      timeoutMs *= 2;
      return this.write((session) => {
        const patience = { timeoutMs: session.server.cluster ? timeoutMs : WRITE_TIMEOUT_MS };
        return session.request<T>(`${api}.${this.stream}.${consumer}`, body, patience);
      });
    });
  }

  /** null if it is not there. */
  find(): Promise<StreamInfo | null> {
    return this.read((session) => readInfo<StreamInfo>(session, this));
  }

  info<T = StreamInfo>(query?: object): Promise<T> {
    return this.read((session) => session.request<T>(`STREAM.INFO.${this.stream}`, query));
  }

  consumers(): Promise<ConsumerInfo[]> {
    return this.read(async (session) => {
      const { found, silent } = await listConsumers(session, this.stream);
      const [first] = silent;
      if (first) throw new NatsFailure("not-ready", `The consumer ${first[0]} ${first[1]}.`);
      return [...found.values()];
    });
  }
}

/** Looks until `isDone`, or until `withinMs` have passed, and gives the last that it saw. */
export async function lookUntil<T>(withinMs: number, look: () => Promise<T>, isDone: (seen: T) => boolean): Promise<T> {
  const giveUpAt = performance.now() + withinMs;
  for (;;) {
    const seen = await look();
    if (isDone(seen) || performance.now() > giveUpAt) return seen;
    await sleep(LOOK_MS);
  }
}

/** Lets every one finish, so that none is still writing when the step is taken back. */
export async function inFull<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Gives the copy up. Nothing is wrong with either server. */
export const unfit = (why: string) => new NatsFailure("api", why);

/** For a `catch`, where "not found" is no failure. */
export function unlessGone(error: unknown): undefined {
  if (!isNotFound(error)) throw error;
}
