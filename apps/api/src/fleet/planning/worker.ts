import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { storePlannedMoves } from "../../documents/revisions/index.ts";
import { keepEmpty, pack, storePlans, toRow, unpack } from "../../plans/index.ts";
import { isDatabaseDown, type JobControl, NewerFormat, type rows } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { finishFleetPlan } from "./finish.ts";
import {
  hasDetails,
  PARTS_QUEUE,
  type PartDetails,
  type PartJob,
  type PartOutcomes,
  type PartTenants,
} from "./parts.ts";
import { stopPlanning } from "./stop.ts";
import { type TenantPlanner, tenantPlanner } from "./tenant-planner.ts";

/** Tenants of one fleet plan that a replica plans at once. Most of them are waiting for a server. */
const CONCURRENCY = 64;
/** One part is read while another is planned. */
const PARTS_AT_ONCE = 2;
/** A part that meets an unforeseen error this often fails its fleet plan. */
const MOST_ATTEMPTS = 3;

type Part = Pick<rows.FleetPlanPart, "fleetPlanId" | "index" | "tenants">;

/** What the parts of one fleet plan share in this replica. */
interface Shared {
  planner?: Promise<TenantPlanner>;
  limit: LimitFunction;
  /** The jobs whose parts are being planned. */
  open: number;
}

/** Plans the parts of fleet plans. Every replica has one, and whichever stores the last part finishes the plan. */
export class PlanningWorker {
  /** Cache. Key: the fleet plan's id. */
  readonly #shared = new LRUCache<string, Shared>({ max: 16 });

  constructor(private readonly services: Services) {}

  start(): Promise<void> {
    // Planning changes nothing, so a copy on standby does it too.
    const options = { concurrency: PARTS_AT_ONCE, evenOnStandby: true };
    return this.services.platform.jobs.work<PartJob>(PARTS_QUEUE, options, (job, signal, control) =>
      this.#work(job, signal, control),
    );
  }

  async #work(job: PartJob, signal: AbortSignal, control: JobControl): Promise<void> {
    const { platform } = this.services;
    const { fleetPlanId } = job;
    const shared = this.#shared.get(fleetPlanId) ?? { limit: pLimit(CONCURRENCY), open: 0 };
    this.#shared.set(fleetPlanId, shared);
    for (let attempt = 1; ; attempt++) {
      try {
        shared.open++;
        await this.#planParts(job, shared, signal, control).finally(() => shared.open--);
        if (shared.open === 0 && (await finishFleetPlan(platform, fleetPlanId))) this.#shared.delete(fleetPlanId);
        return;
      } catch (err) {
        shared.planner = undefined;
        if (signal.aborted || isDatabaseDown(err) || err instanceof NewerFormat) throw err;
        if (attempt < MOST_ATTEMPTS) continue;
        platform.log.error({ err, fleetPlan: fleetPlanId }, "A fleet plan failed");
        return stopPlanning(platform, fleetPlanId, "failed");
      }
    }
  }

  async #planParts({ fleetPlanId, indexes }: PartJob, shared: Shared, signal: AbortSignal, { makeRoom }: JobControl) {
    const parts = await this.services.platform.db.fleetPlanPart.findMany({
      where: { fleetPlanId, index: { in: indexes }, outcomes: null },
      select: { fleetPlanId: true, index: true, tenants: true },
      orderBy: { index: "asc" },
    });
    // A part makes way once its last tenant has begun, so a tenant whose server is silent holds up no later part.
    const feeding = pLimit(PARTS_AT_ONCE);
    const planning: Promise<void>[] = [];
    const feed = (part: Part) =>
      new Promise<void>((allBegun) => {
        const done = this.#planPart(part, shared, signal, allBegun);
        done.then(allBegun, () => allBegun());
        planning.push(done);
      });
    await Promise.all(parts.map((part) => feeding(feed, part)));
    makeRoom();
    await Promise.all(planning);
  }

  async #planPart(part: Part, shared: Shared, signal: AbortSignal, allBegun: () => void): Promise<void> {
    const { services } = this;
    const { db, background } = services.platform;
    const { fleetPlanId, index } = part;
    const open = { fleetPlanId, index, outcomes: null };
    const { tenants = [] } = await unpack<PartTenants>(part.tenants);
    shared.planner ??= tenantPlanner(services, fleetPlanId);
    const planner = await shared.planner;

    let unstarted = tenants.length;
    const planning = (await planner.open(tenants)).map(async (opening, at) => {
      const [planTenant, folder] = [await opening, tenants[at]?.folder];
      return shared.limit(async () => {
        if (--unstarted === 0) allBegun();
        await background.turn();
        signal.throwIfAborted();
        const planned = await planTenant();
        if (!planned) return [];
        const { plan, moves, outcome, details, kept } = planned;
        return folder?.isNew
          ? { outcome, details, arrival: { slug: folder.slug, plan, moves } }
          : { outcome, details, row: await toRow(plan), moves, kept };
      });
    });
    const planned = (await unlessAborted(Promise.all(planning), signal)).flat();

    const outcomes: PartOutcomes = { outcomes: planned.map(({ outcome }) => outcome), variants: planner.variants };
    const details: PartDetails = {
      details: hasDetails(outcomes.outcomes) ? planned.map((each) => each.details) : [],
      arrivals: planned.flatMap(({ arrival }) => arrival ?? []),
    };
    const data = { outcomes: await pack(outcomes), details: await pack(details) };
    const [plans, moves] = [planned.flatMap(({ row }) => row ?? []), planned.flatMap((each) => each.moves ?? [])];
    await db.$transaction(async (tx) => {
      // None is open if another worker has stored it, or the plan has been cancelled.
      if ((await tx.fleetPlanPart.updateMany({ where: open, data })).count === 0) return;
      if (plans.length > 0) await storePlans(tx, plans);
      if (moves.length > 0) await storePlannedMoves(tx, moves);
      await keepEmpty(
        tx,
        planned.flatMap(({ kept }) => kept ?? []),
      );
    });
  }
}

/** A replica that stops does not wait for slow servers, and connections that it closes say nothing about them. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
