import {
  type AccountInfo,
  type Answer,
  type Asking,
  describePlace,
  nearest,
  Outage,
  type Place,
  placeKey,
  type Question,
} from "@headgate/shared";
import { thenPause } from "../platform/pauses.ts";
import { NatsFailure } from "./failure.ts";
import type { NatsPool } from "./pool.ts";
import type { Profile } from "./profile.ts";
import { countOlder, countSubjects, getMessage, listConsumers, listStreams, readIdentity, readInfo } from "./read.ts";
import { countCarrying, countOverflow } from "./scan.ts";
import type { Session } from "./session.ts";
import { readSnapshotAccess } from "./snapshot-access.ts";
import { countStranded } from "./stranded.ts";

/** Requests in flight to one place. */
const PIPELINE = 64;

/** The servers of one tenant, by place. */
export class Servers {
  constructor(
    private readonly pool: NatsPool,
    private readonly profiles: ReadonlyMap<string, Profile>,
    private readonly afterAnswers?: () => Promise<void>,
  ) {}

  /** Throws `NatsFailure`. */
  async use<T>(place: Place, work: (session: Session) => Promise<T>): Promise<T> {
    const profile = this.profiles.get(place.profile);
    if (profile) return this.pool.use(profile, place.servers, work);
    const similar = nearest(place.profile, this.profiles.keys());
    throw new NatsFailure(
      "not-allowed",
      `The tenant has no profile of that name. Add it${similar ? `, or use "${similar}"` : ""}.`,
    );
  }

  /** Like `use`, once the server has room for one more write. */
  write<T>(place: Place, canWait: boolean, work: (session: Session) => Promise<T>): Promise<T> {
    return this.use(place, (session) => this.pool.pace.run(session, canWait, () => work(session)));
  }

  /** Runs a pure computation to its end, asking the servers whatever it wants to know, or else `answer`. */
  async observe<T>(computation: Asking<T>, answer = (questions: Question[]) => this.answer(questions)): Promise<T> {
    for (let answers: Answer[] = []; ; ) {
      const step = await thenPause(() => computation.next(answers));
      if (step.done) return step.value;
      // With no question, it only offers a pause.
      answers = step.value.length > 0 ? await answer(step.value) : [];
    }
  }

  async answer(questions: Question[]): Promise<Answer[]> {
    const answers: Answer[] = new Array(questions.length);
    const byPlace = new Map<string, { place: Place; open: [number, Question][] }>();
    for (const [index, question] of questions.entries()) {
      const group = byPlace.get(placeKey(question.place)) ?? { place: question.place, open: [] };
      byPlace.set(placeKey(question.place), group);
      group.open.push([index, question]);
    }
    await Promise.all([...byPlace.values()].map(({ place, open }) => this.#answerAt(place, open, answers)));
    await this.afterAnswers?.();
    return answers;
  }

  async #answerAt(place: Place, open: [number, Question][], answers: Answer[], mayRetry = true): Promise<void> {
    // Once a place falls silent, the questions that are left share its fate instead of each waiting.
    let fatal: NatsFailure | undefined;
    const queue = open.values();
    const worker = async (session: Session) => {
      for (const [index, question] of queue) {
        try {
          answers[index] = await ask(session, question);
        } catch (error) {
          if (!(error instanceof NatsFailure)) throw error;
          if (error.code === "timeout" || error.code === "closed") fatal = error;
          else answers[index] = outageOf(place, error);
        }
        if (fatal) return;
      }
    };
    try {
      await this.use(place, (session) =>
        Promise.all(Array.from({ length: Math.min(PIPELINE, open.length) }, () => worker(session))),
      );
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
      fatal = error;
    }
    if (!fatal) return;
    const unanswered = open.filter(([index]) => answers[index] === undefined);
    // A pooled connection may have died unnoticed.
    if (fatal.code === "closed" && mayRetry) return this.#answerAt(place, unanswered, answers, false);
    const outage = outageOf(place, fatal);
    for (const [index] of unanswered) answers[index] = outage;
  }
}

function ask(session: Session, question: Question): Promise<Answer> {
  switch (question.ask) {
    case "streams":
      return listStreams(session);
    case "consumers":
      return listConsumers(session, question.stream);
    case "stream":
    case "consumer":
      return readInfo(session, question);
    case "account":
      return session.request<AccountInfo>("INFO");
    case "identity":
      return readIdentity(session);
    case "subjects":
      return countSubjects(session, question.stream);
    case "snapshot":
    case "restore":
      return readSnapshotAccess(session, question.ask, question.stream);
    case "time":
      return getMessage(session, question.stream, { seq: question.seq }).then((message) => message?.time ?? null);
    case "overflow":
      return countOverflow(session, question);
    case "carrying":
      return countCarrying(session, question.stream, question.header);
    case "stranded":
      return countStranded(session, question.stream);
    case "older":
      return countOlder(session, question.stream, question.age);
  }
}

const NOT_YET = new Set(["pending", "refused", "dns", "timeout", "closed", "no-jetstream", "not-ready"]);

export function outageOf(place: Place, { code, message }: NatsFailure): Outage {
  const detail = `Connection ${describePlace(place)}: ${message}`;
  if (code === "unauthorized" || code === "permission") return new Outage("unauthorized", detail);
  return code === "not-allowed" ? new Outage("invalid", detail) : new Outage("unreachable", detail, NOT_YET.has(code));
}
