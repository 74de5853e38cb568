import { setTimeout as sleep } from "node:timers/promises";
import { hasEnded, parseJson } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { type Actor, audit } from "../access/index.ts";
import { parseStored, type Tx } from "../platform/index.ts";
import { appliedEvent, newRun, type RunOptions, type RunWorker } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { announce } from "./awaiting.ts";
import { Cohorts } from "./cohorts.ts";
import { plansOf, type RolloutOptions } from "./rollout-start.ts";
import { runsOfPlans, type TenantRun } from "./rollout-view.ts";

const QUEUE = "wave-parts";
/** For the runs of one rollout in a replica. */
const PACE = { size: 64, mostQuick: 128, slowMs: 1500, most: 384 };
const POLL_MS = 250;
/** A part that waits this long for its rollout's slow runs lets another rollout's go ahead. */
const LONGEST_HOLD_MS = 30_000;

export interface WavePart {
  rolloutId: string;
  planIds: string[];
}

/** What the parts of one rollout share in this replica. */
interface Shared {
  actor: Actor;
  options: RunOptions;
  cohorts: Cohorts;
}

/** Gives some tenants of a wave their runs, and sees those to their end. Doing a part twice starts no run twice. */
export class WaveParts {
  /** Cache. Key: the rollout's id. */
  readonly #shared = new LRUCache<string, Shared>({
    max: 64,
    ignoreFetchAbort: true,
    fetchMethod: async (id) => {
      const row = await this.services.platform.db.rollout.findUnique({ where: { id } });
      if (!row) return undefined;
      const { run: options } = parseStored<RolloutOptions>("rollout", row.options);
      return { actor: parseJson<Actor>(row.author), options, cohorts: new Cohorts(PACE) };
    },
  });

  constructor(
    private readonly services: Services,
    private readonly runs: RunWorker,
  ) {}

  start(): Promise<void> {
    const { platform } = this.services;
    return platform.jobs.work<WavePart>(QUEUE, { concurrency: 2 }, async (part, signal, { makeRoom }) => {
      const timer = setTimeout(makeRoom, LONGEST_HOLD_MS);
      await this.run(part, signal, makeRoom).finally(() => clearTimeout(timer));
      announce(platform, part.rolloutId);
    });
  }

  /** Leaves the parts to whichever replicas take them. */
  share(tx: Tx, parts: WavePart[]): Promise<void> {
    return this.services.platform.jobs.enqueueParts(tx, QUEUE, parts);
  }

  /** Takes the tenants' turns itself, which spares a job for each. */
  async run(part: WavePart, signal: AbortSignal, allStarted?: () => void): Promise<TenantRun[]> {
    const { db } = this.services.platform;
    const shared = await this.#shared.fetch(part.rolloutId);
    if (!shared) return [];
    await this.#queue(part, shared);
    for (let round = 0; ; round++) {
      signal.throwIfAborted();
      const runs = await runsOfPlans(db, part.planIds);
      const open = runs.filter(({ status }) => status && !hasEnded(status));
      if (open.length === 0) return runs;
      if (round > 0) await sleep(POLL_MS, undefined, { signal });
      await shared.cohorts.run(open, ({ tenantId }) => this.runs.drain(tenantId, signal), allStarted);
    }
  }

  /** Gives each plan its run, unless it has one or the rollout has been cancelled. */
  async #queue({ rolloutId, planIds }: WavePart, { actor, options }: Shared): Promise<void> {
    const { db } = this.services.platform;
    const plans = (await plansOf(db, planIds)).filter(({ runId }) => !runId);
    if (plans.length === 0) return;
    const queued = plans.map((plan) => ({ plan, run: newRun(plan.tenantId, actor, options, plan) }));
    await db.$transaction(async (tx) => {
      // The row stays locked, so a cancel sees either none of these runs or all of them.
      const open = await tx.$queryRaw<unknown[]>`
        SELECT true FROM rollouts WHERE id = ${rolloutId}::uuid AND NOT cancel_requested AND ended_at IS NULL FOR SHARE`;
      if (open.length === 0) return;
      const inserted = await tx.$queryRaw<{ id: string; slug: string }[]>`
        WITH given AS (
          SELECT * FROM json_to_recordset(${JSON.stringify(queued.map(({ run }) => run))}::json)
            AS run (id uuid, "tenantId" uuid, "planId" uuid, status text, author text, ref text, options text, "skipsDeferred" boolean, total int)
        ), taken AS (
          UPDATE plans SET run_id = given.id FROM given WHERE plans.id = given."planId" AND plans.run_id IS NULL
            -- Postgres's planner cannot see into the JSON, and might read every plan.
            AND plans.id = ANY(${planIds}::uuid[]) RETURNING given.*
        )
        INSERT INTO runs (id, tenant_id, plan_id, status, author, ref, options, skips_deferred, total, rollout_id)
        SELECT taken.*, ${rolloutId}::uuid FROM taken
        RETURNING id::text, (SELECT slug FROM tenants WHERE tenants.id = tenant_id)`;
      const slugs = new Map(inserted.map(({ id, slug }) => [id, slug]));
      const events = queued.flatMap(({ plan, run }) => {
        const slug = slugs.get(run.id);
        return slug ? appliedEvent(actor, slug, plan, run.id, options) : [];
      });
      await audit(tx, ...events);
    });
  }
}
