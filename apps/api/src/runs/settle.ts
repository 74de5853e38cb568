import { setTimeout as sleep } from "node:timers/promises";
import {
  type Failure,
  isIntakeWrite,
  isParked,
  parseJson,
  type RequestWrite,
  type Step,
  type StreamInfo,
  standingAfter,
  stringifyJson,
  trims,
} from "@headgate/shared";
import { audit, SYSTEM_ACTOR } from "../access/index.ts";
import { DRIVERS, readObject } from "../nats/drivers/index.ts";
import { NatsFailure } from "../nats/failure.ts";
import type { Servers } from "../nats/observer.ts";
import { readInfo } from "../nats/read.ts";
import { discardedSince } from "../nats/tally.ts";
import { stepsIn } from "../plans/index.ts";
import type { Db } from "../platform/index.ts";
import { contentsOf, OF_STREAMS, whereabouts } from "../snapshots/index.ts";
import type { Services } from "../state/index.ts";
import type { RunOptions } from "./options.ts";
import { discardedIn, failureOfRun, stepsOfRun } from "./outcome.ts";
import { type EndStatus, type Entry, Progress } from "./progress.ts";
import { RUNS_CHANGED, type RunRow } from "./store.ts";

/** A server that was frozen reads the requests that waited for it only as it comes back. */
const LATE_MS = 2000;
const QUICK_LOOKS_FOR_MS = 10 * 60_000;

/**
 * Asks what became of an ended run's writes that got no answer, and corrects its steps. It only reads NATS,
 * so it needs no lease; the next plan brings the records up to date.
 */
export async function settle(services: Services, run: RunRow & { entries: { body: string }[] }): Promise<void> {
  const { db, events } = services.platform;
  const state = await services.states.load(run.tenantId);
  const plan = await db.plan.findUnique({ where: { id: run.planId ?? "" }, select: { steps: true } });
  if (!state || !plan) return;
  const progress = new Progress(run.entries.map(({ body }) => parseJson<Entry>(body)));
  const steps = stepsOfRun(await stepsIn(plan), progress, parseJson<RunOptions>(run.options));
  const unknown = () => [...progress.ended].flatMap(([index, { status }]) => (status === "unknown" ? index : []));
  const servers = services.serversOf(state);
  const entries = await Promise.all(
    unknown().map((index) => lookAt(db, servers, index, steps[index] as Step, progress)),
  );
  const entry = {
    facts: entries.flatMap((each) => each.facts ?? []),
    ended: entries.flatMap((each) => each.ended ?? []),
  };
  progress.add(entry);

  const pauseMs = Date.now() - (run.endedAt?.getTime() ?? 0) < QUICK_LOOKS_FOR_MS ? 500 : 30_000;
  const wakeAt = unknown().length > 0 ? new Date(Date.now() + pauseMs) : null;
  if (entry.ended.length === 0) {
    await db.run.updateMany({ where: { id: run.id }, data: { wakeAt } });
    return;
  }
  const error = run.status === "failed" ? (failureOfRun(steps, progress) ?? ALL_TOOK_EFFECT) : undefined;
  await db.$transaction(async (tx) => {
    const data = { runId: run.id, seq: run.entries.length, body: stringifyJson(entry) };
    // Another replica may have got there first.
    if ((await tx.runEntry.createMany({ data, skipDuplicates: true })).count === 0) return;
    await tx.run.update({ where: { id: run.id }, data: { wakeAt, error: error && stringifyJson(error) } });
    const made = entry.ended.filter(([, status]) => status === "succeeded").map(([index]) => steps[index]?.address);
    const detail = [error?.detail, discardedIn(steps, progress)].filter(Boolean).join(" ");
    await audit(tx, {
      actor: SYSTEM_ACTOR,
      action: "run.settle",
      tenant: state.slug,
      target: `run/${run.id}`,
      detail,
      after: { made },
    });
  });
  events.publish(RUNS_CHANGED, [run.id]);
}

const ALL_TOOK_EFFECT: Failure = {
  code: "unanswered",
  detail: "The server stopped answering. Now that it is back, it shows that every write it was sent took effect.",
};

async function dataOf(db: Db, servers: Servers, id: string | undefined): Promise<string | undefined> {
  const snapshot = id && (await db.snapshot.findFirst({ where: { id, status: "ready", ...OF_STREAMS } }));
  if (!snapshot) return undefined;
  const { place, stream } = contentsOf(snapshot);
  const live = await servers.use(place, (session) => readInfo(session, { stream }));
  return whereabouts(live as StreamInfo | null, snapshot);
}

async function closureOf(servers: Servers, { writes }: Step): Promise<string | undefined> {
  const trim = writes.find(trims);
  const live = trim && (await servers.use(trim.place, (session) => readInfo(session, trim)));
  return live && isParked(live.config) ? `${trim.stream} is closed to publishers, and has no max_age.` : undefined;
}

/** Empty while the server does not answer. */
async function lookAt(db: Db, servers: Servers, index: number, step: Step, progress: Progress): Promise<Entry> {
  const done = progress.written.get(index) ?? 0;
  const write = step.writes[done] as RequestWrite;
  const look = async () => DRIVERS[step.kind].hasLanded(step, write, await readObject(servers, step.kind, write));
  const end = (status: EndStatus, detail?: string): Entry["ended"] => [
    detail ? [index, status, { code: "unanswered", detail }] : [index, status],
  ];
  try {
    const landed = (await look()) || (await sleep(LATE_MS).then(look));
    const made = landed ? done + 1 : done;
    const { snapshotId, tallies } = progress.facts.get(index) ?? {};
    const data = (await dataOf(db, servers, snapshotId)) ?? (await closureOf(servers, step));
    const left = [standingAfter(step, made), data, "Plan again."].filter(Boolean).join(" ");
    const hasDiscarded = tallies && (landed || step.writes.slice(0, made).some(trims));
    const facts: Entry["facts"] = hasDiscarded
      ? [[index, { discarded: await discardedSince(servers, step, tallies) }]]
      : undefined;
    // No look tells whether a stream was closed or opened by that very write.
    if (!landed && !isIntakeWrite(write))
      return {
        facts,
        ended: end("failed", `The server stopped answering, and its last write did not take effect. ${left}`),
      };
    if (landed && write === step.writes.at(-1)) return { facts, ended: end("succeeded") };
    return { facts, ended: end("failed", `The server stopped answering before the step was finished. ${left}`) };
  } catch (error) {
    if (error instanceof NatsFailure) return {};
    throw error;
  }
}
