import { setTimeout as sleep } from "node:timers/promises";
import { compareText, hasEnded, parseJson, type RolloutStatus } from "@headgate/shared";
import { type Actor, audit } from "../access/index.ts";
import { saveBlueprint } from "../documents/blueprints/index.ts";
import { remember } from "../documents/folder/index.ts";
import { columnsOf } from "../documents/manifests/index.ts";
import { asSettings, asSource, blueprintName, promote, SETTINGS } from "../documents/revisions/index.ts";
import { saveSettings } from "../documents/settings/index.ts";
import type { RemoveSlug } from "../documents/tenants/index.ts";
import { lockName, parseStored, type Tx } from "../platform/index.ts";
import { appliedEvent, newRun, type RunWorker } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { inCohorts } from "./cohorts.ts";
import { pruneFolder, workOf } from "./folder/work.ts";
import type { FleetPlanBody, StoredFleetPlan } from "./plan.ts";
import { plansOf, type RolloutOptions } from "./rollout-start.ts";
import { type RolloutRow, runsOf, type TenantRun } from "./rollout-view.ts";

const QUEUE = "rollouts";
/** Tenants of a wave whose runs are under way at once. */
const CONCURRENCY = 192;
/** Those that start together share their reads of the database. */
const COHORT = 32;
const POLL_MS = 250;

type StoredRollout = RolloutRow & { fleetPlan: Omit<StoredFleetPlan, "rollout"> };

/** Takes rollouts through their waves. All of a rollout's state is in the database, so any replica can resume it. */
export class RolloutWorker {
  constructor(
    private readonly services: Services,
    private readonly runs: RunWorker,
    private readonly removeSlug: RemoveSlug,
  ) {}

  start(): Promise<void> {
    return this.services.platform.jobs.work<{ id: string }>(QUEUE, { concurrency: 16 }, ({ id }, signal) =>
      this.#drive(id, signal),
    );
  }

  enqueue(id: string, tx: Tx): Promise<void> {
    return this.services.platform.jobs.enqueue(QUEUE, { id }, { tx, retries: 1_000_000 });
  }

  async #drive(id: string, signal: AbortSignal): Promise<void> {
    const rollout = await this.services.platform.db.rollout.findUnique({
      where: { id },
      include: { fleetPlan: { include: { drafted: true } } },
    });
    if (!rollout || rollout.endedAt) return;
    const { waves, skipped } = parseStored<RolloutOptions>("rollout", rollout.options);
    let cutShort = false;
    for (const [index, slugs] of waves.entries()) {
      // A resumed rollout finds its earlier waves ended, and only reads how they went.
      const goesOn = index < rollout.wave || (await this.#queueWave(rollout, index));
      const statuses = new Set((await this.#finishWave(rollout, new Set(slugs), signal)).map(({ status }) => status));
      const cancelled = !goesOn || (statuses.has("cancelled") && (await this.#isCancelled(id)));
      if (cancelled) return this.#end(rollout, "cancelled");
      if (statuses.has("failed")) return this.#end(rollout, index < waves.length - 1 ? "halted" : "failed");
      cutShort ||= statuses.has("stale") || statuses.has("cancelled");
    }
    // The draft is not saved while a run is unfinished: planning it again would then show no change.
    return this.#end(rollout, cutShort || Object.keys(skipped).length > 0 ? "partial" : "succeeded", !cutShort);
  }

  async #isCancelled(id: string): Promise<boolean> {
    return (await this.services.platform.db.rollout.count({ where: { id, cancelRequested: true } })) > 0;
  }

  /** Gives each plan of the wave its run, unless it has one. False if the rollout has been cancelled. */
  async #queueWave(rollout: StoredRollout, wave: number): Promise<boolean> {
    const actor = parseJson<Actor>(rollout.author);
    const options = parseStored<RolloutOptions>("rollout", rollout.options);
    const { plans: ids } = parseJson<FleetPlanBody>(rollout.fleetPlan.body);
    const slugs = new Map(options.waves[wave]?.map((slug) => [ids[slug] ?? "", slug]));
    const { db } = this.services.platform;
    const plans = (await plansOf(db, rollout.fleetPlanId, [...slugs.keys()])).filter(({ runId }) => !runId);
    return db.$transaction(async (tx) => {
      // The row stays locked, so a cancel sees either none of these runs or all of them.
      const { count } = await tx.rollout.updateMany({
        where: { id: rollout.id, cancelRequested: false },
        data: { status: "running", wave },
      });
      if (count === 0) return false;
      const queued = plans.map((plan) => ({ plan, run: newRun(plan.tenantId, actor, options.run, plan) }));
      const inserted = await tx.$queryRaw<{ id: string }[]>`
        WITH given AS (
          SELECT * FROM json_to_recordset(${JSON.stringify(queued.map(({ run }) => run))}::json)
            AS run (id uuid, "tenantId" uuid, "planId" uuid, status text, author text, ref text, options text, "skipsDeferred" boolean, total int)
        ), taken AS (
          UPDATE plans SET run_id = given.id FROM given WHERE plans.id = given."planId" AND plans.run_id IS NULL RETURNING given.*
        )
        INSERT INTO runs (id, tenant_id, plan_id, status, author, ref, options, skips_deferred, total, rollout_id)
        SELECT taken.*, ${rollout.id}::uuid FROM taken RETURNING id::text`;
      const ours = new Set(inserted.map(({ id }) => id));
      const events = queued
        .filter(({ run }) => ours.has(run.id))
        .map(({ plan, run }) => appliedEvent(actor, slugs.get(plan.id) ?? "", plan, run.id, options.run));
      await audit(tx, ...events);
      return true;
    });
  }

  /** Takes the tenants' turns itself, which spares a job for each, until every run of the wave has ended. */
  async #finishWave({ fleetPlanId }: StoredRollout, slugs: Set<string>, signal: AbortSignal): Promise<TenantRun[]> {
    for (let round = 0; ; round++) {
      signal.throwIfAborted();
      const wave = (await runsOf(this.services.platform.db, fleetPlanId)).filter(({ slug }) => slugs.has(slug));
      const open = wave.filter(({ status }) => status && !hasEnded(status));
      if (open.length === 0) return wave;
      if (round > 0) await sleep(POLL_MS, undefined, { signal });
      await inCohorts(open, { size: COHORT, most: CONCURRENCY }, ({ tenantId }) => this.runs.drain(tenantId, signal));
    }
  }

  async #end(rollout: StoredRollout, outcome: RolloutStatus, mayPromote = false): Promise<void> {
    const { id } = rollout;
    const { ref } = parseJson<FleetPlanBody>(rollout.fleetPlan.body);
    const actor = { ...parseJson<Actor>(rollout.author), ref };
    const { shared } = this.services.states;
    const { db } = this.services.platform;
    const folder = await workOf(db, rollout.fleetPlan);
    if (folder?.pruned.length && outcome !== "cancelled") {
      const runs = await runsOf(db, rollout.fleetPlanId);
      const succeeded = new Set(runs.flatMap(({ slug, status }) => (status === "succeeded" ? slug : [])));
      await pruneFolder(this.services, actor, folder, succeeded, this.removeSlug);
    }
    const drafts = await Promise.all(
      (mayPromote ? rollout.fleetPlan.drafted : []).map(async (each) => ({
        ...each,
        source: await shared.revision(each.revision),
      })),
    );
    // In the order in which runs lock them.
    drafts.sort((a, b) => compareText(a.document, b.document));
    await db.$transaction(async (tx) => {
      await lockName(tx, `rollout/${rollout.fleetPlanId}`);
      // Documents are locked before the rollout's row, the order in which a save that cancels it locks them.
      for (const { document } of drafts) await lockName(tx, document);
      const [open] = await tx.$queryRaw<{ cancelled: boolean }[]>`
        SELECT cancel_requested AS cancelled FROM rollouts WHERE id = ${id}::uuid AND ended_at IS NULL FOR NO KEY UPDATE`;
      if (!open) return;
      // A cancelled rollout reads as cancelled, however its last runs ended.
      const status = open.cancelled ? "cancelled" : outcome;
      await tx.rollout.updateMany({ where: { id }, data: { status, endedAt: new Date() } });
      for (const { source, ...draft } of open.cancelled ? [] : drafts) {
        await promote(tx, draft, async () => {
          if (draft.document === SETTINGS) await saveSettings(tx, actor, asSettings(source));
          else await saveBlueprint(tx, actor, blueprintName(draft.document), await columnsOf(asSource(source)));
          await remember(tx, folder?.shared.filter(({ document }) => document === draft.document) ?? [], { ref });
        });
      }
      await audit(tx, { actor, action: `rollout.${status}`, target: `rollout/${id}` });
    });
    this.runs.store.announce([id]);
  }
}
