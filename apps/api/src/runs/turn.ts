import { ACTION_TYPES, type Failure, formatDuration, parseJson, type RunStatus, type Step } from "@headgate/shared";
import type { Actor, AuditEvent } from "../access/index.ts";
import {
  Foresight,
  type KeepForeseen,
  openRunnable,
  type RunnablePlan,
  replanDeferred,
  rulesOf,
} from "../plans/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { admit } from "./admit.ts";
import { Executor } from "./execute/executor.ts";
import type { Journal } from "./journal.ts";
import type { RunOptions } from "./options.ts";
import { discardedIn, failureOfRun, stepsOfRun, withChangesMade } from "./outcome.ts";
import { clearLapsedOverrides, clearSpentOverrides } from "./overrides.ts";
import type { EndStatus } from "./progress.ts";
import { withSplit } from "./split.ts";
import type { ClaimedRun, CommitResult } from "./store.ts";

/** One run's time with its tenant's lease. It ends when the run does, when it has to wait, or when the process stops. */
export class Turn {
  readonly #actor: Actor;
  readonly #options: RunOptions;

  constructor(
    private readonly services: Services,
    private readonly claim: ClaimedRun,
    private readonly journal: Journal,
    private readonly state: TenantState,
    private readonly signal: AbortSignal,
  ) {
    this.#actor = parseJson<Actor>(claim.run.author);
    this.#options = parseJson<RunOptions>(claim.run.options);
  }

  async take(keepForeseen: KeepForeseen): Promise<CommitResult> {
    const { services, journal, state, claim } = this;
    const { run } = claim;
    let plan = claim.plan && (await openRunnable(claim.plan));
    if (!run.checked || !plan) {
      if (journal.cancelRequested) return this.#end("cancelled");
      journal.update({ status: "running" });
      // A one-call apply that crashed just after its plan was refused must plan anew: that plan is free for another run.
      const own = claim.plan?.runId === run.id ? plan : undefined;
      const planner = journal.inRollout ? services.inBackground() : services;
      const admitted = await admit(
        { services: planner, journal, state, run, actor: this.#actor, options: this.#options },
        own,
      );
      if ("code" in admitted) return this.#end(admitted.code === "plan-stale" ? "stale" : "failed", admitted);
      plan = admitted;
    }
    const erases = !this.#options.snapshot;
    const steps = stepsOfRun(plan.steps, journal.progress, this.#options);
    // It has just saved the profiles that it drafts.
    const dialled = (!run.checked && rulesOf(plan.purpose).profiles && (await services.states.load(state.id))) || state;
    const { untouched, version } = plan.preconditions;
    const isForeseeable = untouched && journal.inRollout && !run.checked && version === state.version;
    const foresight = isForeseeable ? new Foresight(untouched) : undefined;
    const execution = {
      foresight,
      steps,
      journal,
      servers: services.serversOf(dialled),
      records: state.records,
      resumed: run.checked,
      signal: this.signal,
      run: {
        snapshots: services.snapshots,
        id: run.id,
        tenantId: state.id,
        author: this.#actor.name,
        erases,
      },
      timeoutMs: this.#options.timeoutMs,
    };
    const executor = new Executor(execution);
    await executor.run();
    await this.#goOnWithDeferred(plan, steps, executor);
    await clearSpentOverrides(services.platform.db, journal, state.slug, steps);
    await clearLapsedOverrides(services, state);
    const result = await this.#conclude(plan, steps, executor);
    if (foresight && steps.every((_, index) => journal.progress.ended.get(index)?.status === "succeeded"))
      keepForeseen(state, foresight, result.recordsRevision);
    return result;
  }

  #open(steps: Step[]): number[] {
    return [...steps.keys()].filter((index) => !this.journal.progress.ended.has(index));
  }

  #first(status: EndStatus) {
    return [...this.journal.progress.ended].find(([, end]) => end.status === status);
  }

  get #stopping(): boolean {
    return this.journal.cancelRequested || this.signal.aborted || this.#first("stale") !== undefined;
  }

  async #goOnWithDeferred(plan: RunnablePlan, steps: Step[], executor: Executor): Promise<void> {
    const { services, journal, claim } = this;
    for (const index of this.#stopping ? [] : this.#open(steps)) {
      const { deferred = "", needs = [] } = steps[index] ?? {};
      const lost = needs.some((needed) => (journal.progress.ended.get(needed)?.status ?? "succeeded") !== "succeeded");
      if (lost || this.#options.timeoutMs === 0) executor.end(index, "skipped", { code: "deferred", detail: deferred });
      else if (!claim.run.checked) journal.note({ waiting: [[index, deferred]] });
    }
    // On its first turn the plan has just found these steps deferred. The watcher checks them later, without the lease.
    if (!claim.run.checked || this.#stopping || this.#open(steps).length === 0) return;
    await journal.flush();
    const state = (await services.states.load(this.state.id)) ?? this.state;
    const { ready, waiting, settled, stale } = await replanDeferred(services, state, plan, steps, this.#open(steps));
    journal.note({ waiting: waiting.filter(([index, reason]) => journal.progress.waiting.get(index) !== reason) });
    for (const index of settled) executor.end(index, "succeeded");
    for (const [index, failure] of stale) executor.end(index, "stale", failure);
    if (ready.length === 0 || stale.length > 0) return;
    journal.note({ replanned: ready });
    journal.update({ status: "running" });
    for (const [index, step] of ready) steps[index] = step;
    await executor.run();
  }

  #conclude(plan: RunnablePlan, steps: Step[], executor: Executor): Promise<CommitResult> {
    const { journal, claim } = this;
    const open = this.#open(steps);
    const stale = this.#first("stale");
    const cancelled = journal.cancelRequested && (open.length > 0 || this.#first("cancelled") !== undefined);
    if (open.length > 0 && !stale && !cancelled) {
      // The next start goes on from here.
      if (this.signal.aborted) return journal.release();
      const waitsUntil = claim.run.waitsUntil ?? new Date(Date.now() + this.#options.timeoutMs);
      if (waitsUntil.getTime() > Date.now()) {
        const audit = claim.run.waitsUntil ? undefined : this.#auditEvent("waiting", undefined, undefined);
        return journal.release({ status: "waiting", waitsUntil }, audit);
      }
    }
    const waited = formatDuration(Math.round(this.#options.timeoutMs) * 1e6);
    for (const index of open) {
      if (stale || cancelled) executor.end(index, stale ? "skipped" : "cancelled");
      else
        executor.end(index, "failed", {
          code: "timeout",
          detail: `Gave up after ${waited}. ${journal.progress.waiting.get(index) ?? ""}`.trim(),
        });
    }
    if (stale) {
      const error = stale[1].error && withChangesMade(stale[1].error, steps, journal.progress);
      return this.#end("stale", error && withSplit(error, steps, journal.progress), plan);
    }
    if (cancelled) return this.#end("cancelled", undefined, plan);
    const error = failureOfRun(steps, journal.progress);
    return this.#end(error ? "failed" : "succeeded", error, plan);
  }

  #end(status: RunStatus, error?: Failure, plan?: RunnablePlan): Promise<CommitResult> {
    const unsettled = this.#first("unknown") && true;
    return this.journal.release({ status, error, unsettled }, this.#auditEvent(status, error, plan));
  }

  /** The audit log outlives plans and runs, so it keeps what was changed. */
  #auditEvent(status: RunStatus, error: Failure | undefined, plan: RunnablePlan | undefined): AuditEvent {
    const applied = (plan?.steps ?? []).flatMap((step, index) =>
      this.journal.progress.ended.get(index)?.status === "succeeded"
        ? step.changes.flatMap((change) => plan?.changes[change] ?? [])
        : [],
    );
    const side = (which: "before" | "after", absentIn: string[]) =>
      Object.fromEntries(
        applied.map(({ address, action, fields }, index) => [
          // Several actions may have one address.
          ACTION_TYPES.some((type) => type === action) ? `${index + 1}. ${action} ${address}` : address,
          absentIn.includes(action) ? null : Object.fromEntries(fields.map((field) => [field.path, field[which]])),
        ]),
      );
    return {
      actor: this.#actor,
      action: `run.${status}`,
      tenant: this.state.slug,
      target: `run/${this.claim.run.id}`,
      detail:
        [error?.detail, discardedIn(plan?.steps ?? [], this.journal.progress)].filter(Boolean).join(" ") || undefined,
      ...(applied.length > 0 && { before: side("before", ["create"]), after: side("after", ["delete", "forget"]) }),
    };
  }
}
