import type { Asking, Info, Int, ObjectName, Place, Question, Questions, RequestWrite, Step } from "@headgate/shared";
import type { AccountLine } from "../operator/line.ts";
import type { Session } from "../session.ts";

/** The servers of one tenant. All throw `NatsFailure`. */
export interface Places {
  use<T>(place: Place, work: (session: Session) => Promise<T>, through?: "operator"): Promise<T>;
  /** The same, with a login that may publish on one of the tenant's own subjects. */
  useToPublish<T>(place: Place, subject: string, work: (session: Session) => Promise<T>): Promise<T>;
  /** The account of a profile with an operator. With `key`, that account is the profile's from now on. */
  accountAt(place: Place, key?: string): AccountLine;
  observe<T>(computation: Asking<T>): Promise<T>;
}

/** How questions are answered: one at a time, all those of a round about one stream together, or with no login to the account. */
export type Answerers = {
  [Ask in keyof Questions]?:
    | ((session: Session, question: Question<Ask>) => Promise<Questions[Ask]["answer"]>)
    | { inBulk(session: Session, stream: string, questions: Question<Ask>[]): Promise<Questions[Ask]["answer"][]> }
    | { outside(line: AccountLine, question: Question<Ask>): Promise<Questions[Ask]["answer"]> };
};

/** All that a run knows of a kind. Its calls throw `NatsFailure`. */
export interface Driver {
  /** Its session is that of the operator's system user. */
  through?: "operator";
  answers: Answerers;
  /** null only if the server itself says that there is none. */
  read(session: Session, name: ObjectName, servers: Places): Promise<Info | null>;
  /** Gives the object as it is afterwards. Throws `Overtaken` where the server itself guards the write. */
  send(session: Session, write: RequestWrite, servers: Places): Promise<Info | null>;
  /** Whether a write that got no answer took effect all the same. */
  hasLanded(step: Step, write: RequestWrite, info: Info | null): boolean;
  /** Waits for the server to finish such a write, where the object shows it sooner. */
  outwait?(write: RequestWrite, read: () => Promise<Info | null>): Promise<void> | undefined;
  /** What a write asked for and the object does not show. */
  shortfall(step: Step, write: RequestWrite, info: Info): string[];
  /**
   * Looks once more just before a write. Gives the reason if the plan no longer holds.
   * `savedTo` is the last sequence in the snapshot of a stream that is about to be deleted.
   */
  guard?(servers: Places, step: Step, write: RequestWrite, savedTo?: Int): Promise<string | undefined>;
  /** Takes back a failed step's stand-in and stops, of which `done` writes are made. Gives what then stands, if it had any. */
  takeBack?(step: Step, done: number, line: PatientLine): Promise<string> | undefined;
}

/** Calls that outlast a server's restart. */
export interface PatientLine {
  read(name: ObjectName): Promise<Info | null>;
  send(write: RequestWrite): Promise<Info | null>;
}

/** The object is no longer as the plan saw it, so the server refused the write. */
export class Overtaken extends Error {}
