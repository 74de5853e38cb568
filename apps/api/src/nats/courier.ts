import { setTimeout as sleep } from "node:timers/promises";
import {
  does,
  type Failure,
  type Info,
  type Int,
  isIntakeWrite,
  isNamesake,
  placeKey,
  type RequestWrite,
  type Step,
  type Write,
} from "@headgate/shared";
import { Overtaken } from "./drivers/driver.ts";
import { DRIVERS, readObject } from "./drivers/index.ts";
import { NatsFailure } from "./failure.ts";
import type { Servers } from "./observer.ts";
import { mayPass, PASSING, PATIENCE_MS, RETRY_MS } from "./patience.ts";

/** A cluster may answer before every part of it shows the change, and a restarted server with a consumer's old config. */
const READ_BACK_TRIES = 4;
/** A cluster refuses a stream's next change while it still copies data for the last move or scaling. */
const STILL_MOVING = new Set([10124, 10226]);
const MOVE_PATIENCE_MS = 120_000;
const NAME_TAKEN = new Set([10058, 10148]);
/** After this many steps in a row got no answer from a place, its other steps fail at once. */
const SILENT_STEPS = 16;

export type Outcome =
  /** `faults` are desired values that the read-back lacks. */
  | { result: "written"; info: Info | null; faults: string[] }
  | { result: "cancelled" }
  | { result: "stale"; detail: string }
  /** `unsure` if it may have taken effect all the same. */
  | { result: "failed"; error: Failure; unsure: boolean };

export interface Attempt {
  step: Step;
  write: RequestWrite;
  /** An earlier worker may have sent it. */
  unsure: boolean;
  /** Check the object against the plan first. */
  guarded: boolean;
  /** The last sequence in the snapshot of the stream that it deletes. */
  savedTo?: Int;
  /** It is tried even where the server has left other steps unanswered. */
  insists?: boolean;
  /** Called once the server has room for it, and before the check. */
  prepare?(): Promise<void>;
}

/** Gets writes to their servers at most once each, and finds out what became of those that got no answer. */
export class Courier {
  readonly #silences = new Map<string, { count: number; error: Failure }>();

  constructor(
    private readonly servers: Servers,
    private readonly inRollout: boolean,
    private readonly beforeWrite: () => Promise<void>,
  ) {}

  async deliver(attempt: Attempt): Promise<Outcome> {
    const { write } = attempt;
    const key = placeKey(write.place);
    const silence = this.#silences.get(key);
    if (silence && silence.count >= SILENT_STEPS && !attempt.insists)
      return { result: "failed", error: silence.error, unsure: attempt.unsure };
    const outcome = await this.#persist(attempt);
    if (outcome.result === "failed" && PASSING.has(outcome.error.code)) {
      this.#silences.set(key, { count: (this.#silences.get(key)?.count ?? 0) + 1, error: outcome.error });
    } else this.#silences.delete(key);
    return outcome;
  }

  async #persist({ step, write, guarded, savedTo, ...attempt }: Attempt): Promise<Outcome> {
    const driver = DRIVERS[step.kind];
    const read = () => readObject(this.servers, step.kind, write);
    let { unsure } = attempt;
    let giveUpAt: number | undefined;
    let unanswered: NatsFailure | undefined;
    let isRepeat = false;
    for (;;) {
      let sent = false;
      try {
        if (unsure) {
          const info = await read();
          if (driver.hasLanded(step, write, info)) {
            await driver.outwait?.(write, read);
            return await this.#readBack(step, write, does(write, "removes") ? null : info, read);
          }
          // A request that timed out may still be on its way, so it is never sent a second time.
          if (unanswered && !isIntakeWrite(write)) return failed(unanswered, true);
          [unsure, isRepeat] = [false, true];
        }
        // A step that has begun may have stopped publishers.
        const canWait = this.inRollout && write === step.writes[0];
        const reply = await this.servers.write(
          write.place,
          canWait,
          async (session) => {
            // Only now, so that no wait for a busy server comes between the look and the write.
            await attempt.prepare?.();
            const stale = guarded ? await driver.guard?.(this.servers, step, write, savedTo) : undefined;
            if (stale) return stale;
            await this.beforeWrite();
            sent = true;
            return driver.send(session, write, this.servers);
          },
          driver.through,
        );
        if (typeof reply === "string") return { result: "stale", detail: reply };
        // The first may have arrived just ahead of it.
        if (isRepeat) await driver.outwait?.(write, read);
        return await this.#readBack(step, write, reply, read);
      } catch (error) {
        if (error instanceof Overtaken) return { result: "stale", detail: `${step.address} ${error.message}` };
        if (!(error instanceof NatsFailure)) throw error;
        const isMoving = STILL_MOVING.has(error.natsCode ?? 0);
        // A cluster may confirm a delete before its leader has freed the name.
        const lingers = NAME_TAKEN.has(error.natsCode ?? 0) && followsItsDelete(step, write);
        if (!PASSING.has(error.code) && !isMoving && !lingers) return failed(error, unsure);
        unsure ||= sent && !lingers;
        if (sent && error.code === "timeout") unanswered = error;
        giveUpAt ??= performance.now() + (isMoving ? MOVE_PATIENCE_MS : PATIENCE_MS);
        if (performance.now() > giveUpAt) return failed(unanswered ?? error, unsure);
        await sleep(RETRY_MS);
      }
    }
  }

  async #readBack(
    step: Step,
    write: RequestWrite,
    reply: Info | null,
    read: () => Promise<Info | null>,
  ): Promise<Outcome> {
    let info = reply;
    for (let tries = 1; ; tries++) {
      const faults = info ? DRIVERS[step.kind].shortfall(step, write, info) : [];
      if (faults.length === 0 || tries === READ_BACK_TRIES) return { result: "written", info, faults };
      await sleep(RETRY_MS);
      // The reply may be out of date, so it is not the outcome just because the server has gone since.
      info = (await read().catch((error) => (mayPass(error) ? Promise.reject(error) : null))) ?? info;
    }
  }

  /** Puts back what a step's first write took away. False if that fails too, which the next plan then shows. */
  async undo({ kind }: Step, write: Write): Promise<boolean> {
    if (write.op !== "update" || !write.undo) return false;
    const body = write.undo;
    await this.beforeWrite();
    try {
      await this.servers.use(write.place, (session) => DRIVERS[kind].send(session, { ...write, body }, this.servers));
      return true;
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
      return false;
    }
  }
}

function followsItsDelete({ writes }: Step, write: RequestWrite): boolean {
  return write.op === "create" && writes.some((other) => other.op === "delete" && isNamesake(other, write));
}

function failed({ code, message, natsCode }: NatsFailure, unsure: boolean): Outcome {
  return { result: "failed", error: { code: code === "api" ? "rejected" : code, detail: message, natsCode }, unsure };
}
