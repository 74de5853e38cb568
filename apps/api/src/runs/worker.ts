import { ANY_RUN_DUE, ANY_RUN_WATCHED, SYSTEM_ACTOR } from "../access/index.ts";
import { foreseenKeeper, type KeepForeseen } from "../plans/index.ts";
import { isDatabaseDown, NewerFormat, repeat, type Tx } from "../platform/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { Journal, LeaseLost } from "./journal.ts";
import { type ClaimedRun, RunStore } from "./store.ts";
import { Turn } from "./turn.ts";
import { watchWaitingRuns } from "./watcher.ts";

const QUEUE = "turns";
/** Turns mostly wait for servers, and a slow tenant must not take a place that another needs. */
const CONCURRENCY = 512;
const SWEEP_MS = 500;
/** A run that meets an unforeseen error this often in one process is given up. */
const MOST_ATTEMPTS = 3;

/** Gives each tenant's due runs their turns, one at a time. */
export class RunWorker {
  readonly store: RunStore;
  readonly #keepForeseen: KeepForeseen;
  readonly #attempts = new Map<string, number>();

  constructor(private readonly services: Services) {
    this.store = new RunStore(services.platform, services.states);
    this.#keepForeseen = foreseenKeeper(services);
  }

  async start(): Promise<void> {
    const { db, config, jobs } = this.services.platform;
    // Nobody else can be using the embedded database, so no lease in it is alive.
    if (!config.databaseUrl) await db.turn.updateMany({ data: { expiresAt: new Date(0) } });
    await jobs.work<{ tenantId: string }>(QUEUE, { concurrency: CONCURRENCY }, ({ tenantId }, signal) =>
      this.drain(tenantId, signal),
    );
    const sweeping = { pauseMs: SWEEP_MS, failure: "Could not look for runs" };
    repeat(this.services.platform, { ...sweeping, onlyIf: ANY_RUN_DUE }, () => this.#sweep());
    repeat(this.services.platform, { ...sweeping, onlyIf: ANY_RUN_WATCHED }, () =>
      watchWaitingRuns(this.services, (tenantId) => this.enqueue(tenantId)),
    );
  }

  /** The sweep finds any run whose job is lost, so a job is never retried. */
  enqueue(tenantId: string, tx?: Tx): Promise<void> {
    return this.services.platform.jobs.enqueue(QUEUE, { tenantId }, { tx, retries: 0 });
  }

  /** Runs the tenant's due runs, unless another worker is doing so. */
  async drain(tenantId: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const claim = await this.store.claim(tenantId);
      if (!claim || !(await this.#take(claim, signal))) return;
    }
  }

  /** Gives whether another run is due. */
  async #take(claim: ClaimedRun, signal: AbortSignal): Promise<boolean> {
    const { id } = claim.run;
    const journal = new Journal(this.store, claim);
    if (journal.inRollout) this.store.bulkTurns.add(claim);
    // In a busy replica, seconds pass between a run's writes.
    const letGo = this.services.pool.hold(claim.run.tenantId);
    let state: TenantState | undefined;
    try {
      state = await this.services.states.load(claim.run.tenantId);
      if (journal.inRollout) await this.services.platform.background.turn();
      const answer = state && (await new Turn(this.services, claim, journal, state, signal).take(this.#keepForeseen));
      this.#attempts.delete(id);
      return answer?.more ?? false;
    } catch (err) {
      journal.close();
      if (err instanceof LeaseLost) this.services.platform.log.warn({ run: id }, "A run has passed to another worker");
      if (err instanceof LeaseLost || signal.aborted) return false;
      this.services.platform.log.error({ err, run: id }, "A run was interrupted");
      const attempts = (this.#attempts.get(id) ?? 0) + (isDatabaseDown(err) ? 0 : 1);
      this.#attempts.set(id, attempts);
      const error = {
        code: "internal",
        detail: "Headgate met an error of its own, which is in its log. Plan again to see what is left to do.",
        ...(err instanceof NewerFormat && { code: "newer-format", detail: err.message }),
      };
      const update = attempts >= MOST_ATTEMPTS ? { status: "failed" as const, error } : undefined;
      const event = { actor: SYSTEM_ACTOR, action: "run.failed", tenant: state?.slug, target: `run/${id}` };
      const audit = update && { ...event, detail: error.detail };
      // A write that came after the release would take the turn again.
      await journal.idle();
      // With the database away this fails too, and the lease runs out by itself.
      await this.store.commit({ lease: claim.lease, runId: id, update, audit, release: true }).catch(() => undefined);
      return false;
    } finally {
      journal.close();
      letGo();
      this.store.bulkTurns.delete(claim);
    }
  }

  /** Finds runs that nobody is working on, as after a crash. */
  async #sweep(): Promise<void> {
    const stranded = await this.services.platform.db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT runs.tenant_id::text AS id FROM runs
      -- A join would read every tenant's turn.
      WHERE runs.due AND coalesce((SELECT expires_at FROM turns WHERE turns.tenant_id = runs.tenant_id), 'epoch') <= now()
        AND runs.created_at < now() - interval '1 second'
        AND NOT EXISTS (SELECT FROM rollouts WHERE rollouts.id = runs.rollout_id AND rollouts.ended_at IS NULL AND runs.status = 'queued')
      LIMIT 200`;
    for (const { id } of stranded) await this.enqueue(id);
  }
}
