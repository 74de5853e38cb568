import { compareText, hasEnded, inParts, parseJson, type RolloutStatus } from "@headgate/shared";
import { type Actor, audit } from "../access/index.ts";
import { saveBlueprint } from "../documents/blueprints/index.ts";
import { remember } from "../documents/folder/index.ts";
import { columnsOf } from "../documents/manifests/index.ts";
import { asSettings, asSource, blueprintName, promote, SETTINGS } from "../documents/revisions/index.ts";
import { saveSettings } from "../documents/settings/index.ts";
import type { RemoveSlug } from "../documents/tenants/index.ts";
import { ENDLESS_RETRIES, lockName, parseStored, type Tx } from "../platform/index.ts";
import type { RunWorker } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { awaitWork } from "./awaiting.ts";
import { pruneFolder, workOf } from "./folder/work.ts";
import { MOST_UNSHARED } from "./part-size.ts";
import type { FleetPlanBody, StoredFleetPlan } from "./plan.ts";
import type { RolloutOptions } from "./rollout-start.ts";
import { type RolloutRow, runsOf, runsOfPlans, type TenantRun } from "./rollout-view.ts";
import { type WavePart, WaveParts } from "./wave-parts.ts";

const QUEUE = "rollouts";

type StoredRollout = RolloutRow & { fleetPlan: Omit<StoredFleetPlan, "rollout" | "groups"> };

/** Takes rollouts through their waves. All of a rollout's state is in the database, so any replica can resume it. */
export class RolloutWorker {
  readonly #parts: WaveParts;

  constructor(
    private readonly services: Services,
    private readonly runs: RunWorker,
    private readonly removeSlug: RemoveSlug,
  ) {
    this.#parts = new WaveParts(services, runs);
  }

  async start(): Promise<void> {
    await this.#parts.start();
    await this.services.platform.jobs.work<{ id: string }>(QUEUE, { concurrency: 16 }, ({ id }, signal) =>
      this.#drive(id, signal),
    );
  }

  enqueue(id: string, tx: Tx): Promise<void> {
    return this.services.platform.jobs.enqueue(QUEUE, { id }, { tx, retries: ENDLESS_RETRIES });
  }

  async #drive(id: string, signal: AbortSignal): Promise<void> {
    const rollout = await this.services.platform.db.rollout.findUnique({
      where: { id },
      include: { fleetPlan: { omit: { groups: true }, include: { drafted: true } } },
    });
    if (!rollout || rollout.endedAt) return;
    const { waves, skipped, partSize } = parseStored<RolloutOptions>("rollout", rollout.options);
    const { plans } = parseJson<FleetPlanBody>(rollout.fleetPlan.body);
    let cutShort = false;
    for (const [index, slugs] of waves.entries()) {
      const planIds = slugs.flatMap((slug) => plans[slug] ?? []);
      const isLarge = partSize !== undefined && planIds.length > partSize * MOST_UNSHARED;
      const shared = (isLarge ? inParts(planIds, partSize) : []).map((some) => ({ rolloutId: id, planIds: some }));
      // A resumed rollout finds its earlier waves ended, and only reads how they went.
      const hasBegun = rollout.status === "running" && index <= rollout.wave;
      if (!hasBegun && !(await this.#beginWave(id, index, shared))) return this.#end(rollout, "cancelled");
      const runs = await (isLarge
        ? this.#awaitParts(shared, signal)
        : this.#parts.run({ rolloutId: id, planIds }, signal));
      const statuses = new Set(runs.map(({ status }) => status));
      if ((statuses.has("cancelled") || statuses.has(null)) && (await this.#isCancelled(id)))
        return this.#end(rollout, "cancelled");
      if (statuses.has("failed")) return this.#end(rollout, index < waves.length - 1 ? "halted" : "failed");
      cutShort ||= statuses.has("stale") || statuses.has("cancelled");
    }
    // The draft is not saved while a run is unfinished: planning it again would then show no change.
    return this.#end(rollout, cutShort || Object.keys(skipped).length > 0 ? "partial" : "succeeded", !cutShort);
  }

  async #isCancelled(id: string): Promise<boolean> {
    return (await this.services.platform.db.rollout.count({ where: { id, cancelRequested: true } })) > 0;
  }

  /** False if the rollout has been cancelled. */
  #beginWave(id: string, wave: number, shared: WavePart[]): Promise<boolean> {
    return this.services.platform.db.$transaction(async (tx) => {
      // A replica that was paused may come here late, and must not take the rollout back a wave.
      const open = await tx.$executeRaw`
        UPDATE rollouts SET status = 'running', wave = greatest(wave, ${wave})
        WHERE id = ${id}::uuid AND NOT cancel_requested AND ended_at IS NULL`;
      if (open > 0 && shared.length > 0) await this.#parts.share(tx, shared);
      return open > 0;
    });
  }

  /** Looks at one part at a time, so that waiting does not read the whole wave again and again. */
  async #awaitParts(parts: WavePart[], signal: AbortSignal): Promise<TenantRun[]> {
    const { platform } = this.services;
    const ended: TenantRun[] = [];
    for (const { rolloutId, planIds } of parts) {
      await awaitWork(platform, rolloutId, signal, async () => {
        // Read first: once it is cancelled, no further run is queued.
        const isCancelled = await this.#isCancelled(rolloutId);
        const runs = await runsOfPlans(platform.db, planIds);
        const isOver = runs.every(({ status }) => (status ? hasEnded(status) : isCancelled));
        if (isOver) ended.push(...runs);
        return isOver;
      });
      signal.throwIfAborted();
    }
    return ended;
  }

  async #end(rollout: StoredRollout, outcome: RolloutStatus, mayPromote = false): Promise<void> {
    const { id } = rollout;
    const { ref } = parseJson<FleetPlanBody>(rollout.fleetPlan.head ?? rollout.fleetPlan.body);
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
