import {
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
import { ANSWERERS } from "./drivers/index.ts";
import { NatsFailure, Withheld } from "./failure.ts";
import type { TenantAccounts } from "./operator/accounts.ts";
import type { AccountLine } from "./operator/line.ts";
import { loginTo } from "./operator/login.ts";
import type { NatsPool } from "./pool.ts";
import { isOperatorProfile, type Profile } from "./profile.ts";
import type { Session } from "./session.ts";

/** Requests in flight to one place. */
const PIPELINE = 64;

export type Answering = Pick<Servers, "answer" | "observe">;

/** The servers of one tenant, by place. */
export class Servers {
  constructor(
    private readonly pool: NatsPool,
    private readonly profiles: ReadonlyMap<string, Profile>,
    private readonly accounts: TenantAccounts,
    private readonly beforeGoingOn?: () => Promise<void>,
  ) {}

  /** Throws `NatsFailure`. */
  async use<T>(place: Place, work: (session: Session) => Promise<T>, through?: "operator"): Promise<T> {
    if (through) return this.accountAt(place).system(work);
    return this.pool.use(this.loginAt(place), place.servers, work);
  }

  useToPublish<T>(place: Place, subject: string, work: (session: Session) => Promise<T>): Promise<T> {
    const profile = this.profiles.get(place.profile);
    if (!profile || !isOperatorProfile(profile)) return this.use(place, work);
    return this.pool.useOnce(loginTo(this.accounts.of(profile), subject), work);
  }

  /** The profile as it is dialled. */
  loginAt(place: Place): Profile {
    const profile = this.profiles.get(place.profile);
    if (profile?.withheld) throw new Withheld(profile.withheld);
    if (profile) return isOperatorProfile(profile) ? loginTo(this.accounts.of(profile)) : profile;
    const similar = nearest(place.profile, this.profiles.keys());
    throw new NatsFailure(
      "not-allowed",
      `The tenant has no profile of that name. Add it${similar ? `, or use "${similar}"` : ""}.`,
    );
  }

  /** Equal for places that dial the same addresses, whichever tenant's they are. */
  serverAt({ profile: name, servers }: Place): string {
    const profile = this.profiles.get(name);
    return servers?.toSorted().join() ?? (profile?.operator?.system ?? profile)?.target ?? "";
  }

  accountAt(place: Place, key?: string): AccountLine {
    return this.accounts.at(place, key);
  }

  /** Like `use`, once the server has room for one more write. */
  write<T>(place: Place, canWait: boolean, work: (session: Session) => Promise<T>, through?: "operator"): Promise<T> {
    return this.use(place, (session) => this.pool.pace.run(session, canWait, () => work(session)), through);
  }

  /** Runs a pure computation to its end, asking the servers whatever it wants to know, or else `answer`. */
  async observe<T>(computation: Asking<T>, answer = (questions: Question[]) => this.answer(questions)): Promise<T> {
    for (let answers: Answer[] = []; ; ) {
      const step = await thenPause(() => computation.next(answers));
      if (step.done) return step.value;
      // With no question, it only offers a pause.
      answers = step.value.length > 0 ? await answer(step.value) : [];
      if (answers.length > 0) await this.beforeGoingOn?.();
    }
  }

  async answer(questions: Question[]): Promise<Answer[]> {
    const answers: Answer[] = new Array(questions.length);
    const byPlace = new Map<string, { place: Place; open: [number, Question][] }>();
    const outside: Promise<unknown>[] = [];
    for (const [index, question] of questions.entries()) {
      const answerer = ANSWERERS[question.ask] as Answerer | Outside;
      if ("outside" in answerer) {
        outside.push(this.#answerOutside(answerer, question).then((answer) => (answers[index] = answer)));
        continue;
      }
      const group = byPlace.get(placeKey(question.place)) ?? { place: question.place, open: [] };
      byPlace.set(placeKey(question.place), group);
      group.open.push([index, question]);
    }
    const inside = [...byPlace.values()].map(({ place, open }) => this.#answerAt(place, open, answers));
    await Promise.all([...outside, ...inside]);
    return answers;
  }

  async #answerOutside(answerer: Outside, question: Question, mayRetry = true): Promise<Answer> {
    try {
      const key = "key" in question ? question.key : undefined;
      return await answerer.outside(this.accounts.toRead(question.place, key), question);
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
      return error.code === "closed" && mayRetry
        ? this.#answerOutside(answerer, question, false)
        : outageOf(question.place, error);
    }
  }

  async #answerAt(place: Place, open: [number, Question][], answers: Answer[], mayRetry = true): Promise<void> {
    // Once a place falls silent, the questions that are left share its fate instead of each waiting.
    let fatal: NatsFailure | undefined;
    const queue = jobsOf(open).values();
    const worker = async (session: Session) => {
      for (const { indexes, ask } of queue) {
        try {
          const given = await ask(session);
          for (const [at, index] of indexes.entries()) answers[index] = given[at] as Answer;
        } catch (error) {
          if (!(error instanceof NatsFailure)) throw error;
          if (error.code === "timeout" || error.code === "closed") fatal = error;
          else for (const index of indexes) answers[index] = outageOf(place, error);
        }
        if (fatal) return;
      }
    };
    try {
      await this.pool.useToRead(this.loginAt(place), place.servers, (session) =>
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

type Outside = { outside(line: AccountLine, question: Question): Promise<Answer> };
type Answerer =
  | ((session: Session, question: Question) => Promise<Answer>)
  | { inBulk(session: Session, stream: string, questions: Question[]): Promise<Answer[]> };

/** One job for each question, but one for all of a stream's that are answered in bulk. */
function jobsOf(open: [number, Question][]) {
  const jobs: { indexes: number[]; ask(session: Session): Promise<Answer[]> }[] = [];
  const bulks = new Map<string, { indexes: number[]; questions: Question[] }>();
  for (const [index, question] of open) {
    const answerer = ANSWERERS[question.ask] as Answerer;
    if (typeof answerer === "function") {
      jobs.push({ indexes: [index], ask: async (session) => [await answerer(session, question)] });
      continue;
    }
    const stream = "stream" in question ? question.stream : "";
    const key = `${question.ask} ${stream}`;
    const bulk = bulks.get(key) ?? { indexes: [], questions: [] };
    if (!bulks.has(key))
      jobs.push({ indexes: bulk.indexes, ask: (session) => answerer.inBulk(session, stream, bulk.questions) });
    bulks.set(key, bulk);
    bulk.indexes.push(index);
    bulk.questions.push(question);
  }
  return jobs;
}

const NOT_YET = new Set(["pending", "refused", "dns", "timeout", "closed", "no-jetstream", "not-ready"]);

function outageOf(place: Place, failure: NatsFailure): Outage {
  const { code, message } = failure;
  const detail = `Connection ${describePlace(place)}: ${message}`;
  if (failure instanceof Withheld) return new Outage("unreachable", detail, true, true);
  if (code === "unauthorized" || code === "permission") return new Outage("unauthorized", detail);
  return code === "not-allowed" ? new Outage("invalid", detail) : new Outage("unreachable", detail, NOT_YET.has(code));
}
