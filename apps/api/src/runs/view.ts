import { EventEmitter } from "node:events";
import { type Failure, hasEnded, parseJson, type Run, type RunHead, type RunStatus } from "@headgate/shared";
import type { FastifyReply } from "fastify";
import { type Actor, authorize } from "../access/index.ts";
import { notFound, whileConnected } from "../http/index.ts";
import type { OutlineEntry } from "../plans/index.ts";
import { lookOnNews, type Platform, type Tx } from "../platform/index.ts";
import { type Entry, Progress } from "./progress.ts";
import { RUNS_CHANGED, type RunRow, TURNS_OVER } from "./store.ts";

export type RunHeadRow = Omit<RunRow, "options">;

export async function findRun(tx: Tx, actor: Actor, id: string) {
  const row = await tx.run.findUnique({
    where: { id },
    omit: { options: true },
    include: { tenant: { select: { slug: true } } },
  });
  const absent = `There is no run ${id}.`;
  if (!row) throw notFound(absent);
  authorize(actor, "viewer", row.tenant.slug, { absent });
  return row;
}

export function runHeadOf(row: RunHeadRow, tenant: string): RunHead {
  return {
    id: row.id,
    planId: row.planId,
    tenant,
    status: row.status as RunStatus,
    error: row.error ? parseJson<Failure>(row.error) : null,
    author: parseJson<Actor>(row.author).name,
    ref: row.ref,
    createdAt: row.createdAt.toISOString(),
    startedAt: row.startedAt?.toISOString() ?? null,
    endedAt: row.endedAt?.toISOString() ?? null,
    waitsUntil: (row.status === "waiting" && row.waitsUntil?.toISOString()) || null,
    progress: { done: row.done, total: row.total },
  };
}

/** Follows one run, reading each journal entry once. */
export class RunReader {
  readonly #progress = new Progress();
  #seq = 0;
  outline: OutlineEntry[] | undefined;

  constructor(
    private readonly tx: Tx,
    private readonly id: string,
    private readonly tenant: string,
  ) {}

  async head(): Promise<RunHead> {
    const row = await this.tx.run.findUnique({ where: { id: this.id }, omit: { options: true } });
    if (!row) throw notFound(`There is no run ${this.id}.`);
    return runHeadOf(row, this.tenant);
  }

  /** The run now, and the entries that are new. The head is read first, so an ended run has all its steps. */
  async read(known?: RunHead): Promise<{ run: Run; entries: Entry[] }> {
    const head = known ?? (await this.head());
    if (head.planId && !this.outline) {
      const plan = await this.tx.plan.findUnique({ where: { id: head.planId }, select: { outline: true } });
      this.outline = parseJson<OutlineEntry[]>(plan?.outline ?? "[]");
    }
    const rows = await this.tx.runEntry.findMany({
      where: { runId: this.id, seq: { gte: this.#seq } },
      orderBy: { seq: "asc" },
    });
    const entries = rows.map(({ body }) => parseJson<Entry>(body));
    for (const entry of entries) this.#progress.add(entry);
    this.#seq += rows.length;
    const steps = (this.outline ?? []).map((entry, at, all) => {
      const step = this.#progress.view(entry, hasEnded(head.status));
      // A bucket and its backing stream are two rows of one step, whose loss must count once.
      return entry[2] === all[at - 1]?.[2] ? { ...step, discarded: undefined, snapshotId: undefined } : step;
    });
    if (hasEnded(head.status)) await this.#markGone(steps.filter(({ snapshotId }) => snapshotId));
    return { run: { ...head, steps }, entries };
  }

  async #markGone(steps: Run["steps"]): Promise<void> {
    if (steps.length === 0) return;
    const rows = await this.tx.snapshot.findMany({
      where: { runId: this.id, status: "ready", tenantId: { not: null } },
      select: { id: true },
    });
    const kept = new Set(rows.map(({ id }) => id));
    for (const step of steps) if (!kept.has(step.snapshotId ?? "")) step.snapshotGone = true;
  }
}

/** Wakes whoever waits for a run, a rollout or a snapshot when it changes, in any replica. */
export class RunSignals {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  constructor(private readonly platform: Platform) {
    for (const topic of [RUNS_CHANGED, TURNS_OVER])
      platform.events.subscribe<string[]>(topic, (ids) => {
        for (const id of ids) this.#emitter.emit(id, topic);
      });
  }

  /** Calls `look` at once and after each change, until it gives true, the caller leaves or `seconds` have passed. */
  async follow(
    id: string,
    reply: FastifyReply,
    seconds: number | undefined,
    look: () => Promise<boolean>,
    onlyTopic?: string,
  ): Promise<void> {
    if (seconds === 0) return;
    const subscribe = (onNews: () => void) => {
      const hear = (topic: string) => topic === (onlyTopic ?? topic) && onNews();
      this.#emitter.on(id, hear);
      return () => void this.#emitter.off(id, hear);
    };
    await lookOnNews(subscribe, whileConnected(reply, this.platform.stopping, seconds), look);
  }

  /** The run once it has ended, or as it stands after `seconds`. */
  async waitFor(id: string, slug: string, seconds: number | undefined, reply: FastifyReply): Promise<Run> {
    const reader = new RunReader(this.platform.db, id, slug);
    let head: RunHead | undefined;
    const look = async () => {
      head = await reader.head();
      return hasEnded(head.status);
    };
    await this.follow(id, reply, seconds, look, TURNS_OVER);
    return (await reader.read(head && hasEnded(head.status) ? head : undefined)).run;
  }
}
