import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/**
 * Times work that starts on a flushed disk, and with memory at hand. A virtual machine gives its free pages back to
 * the host, and whoever needs one next pays for fetching it: up to a sixth of NATS's time, by chance.
 */
export function fromRest(work: () => Promise<unknown>): Promise<number> {
  execFileSync("sync");
  execFileSync(process.execPath, ["-e", "Buffer.alloc(2 ** 30, 1)"]);
  return milliseconds(work);
}

/** Waits, for a minute at most, until what earlier work left running has ended. */
export async function untilQuiet(): Promise<void> {
  const idleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0) / cpus().length;
  for (let seconds = 0; seconds < 60; seconds++) {
    const before = idleMs();
    await sleep(1000);
    if (idleMs() - before > 750) return;
  }
}

export function percentile(values: number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);

export async function medianOf(times: number, work: () => Promise<unknown>): Promise<number> {
  const taken = [];
  for (let round = 0; round < times; round++) taken.push(await milliseconds(work));
  return median(taken);
}

/** Resident memory now and at its highest, in MB. Linux only. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const read = (key: string) => Math.round((Number(new RegExp(`${key}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6);
  return { now: read("VmRSS"), peak: read("VmHWM") };
}

/** Milliseconds of CPU that a process has used, on all its threads. Linux only. */
export function cpuOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "latin1").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** Works through `items`, `width` at a time. */
export async function inParallel<T>(items: T[], width: number, work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  await Promise.all(
    Array.from({ length: width }, async () => {
      for (const item of queue) await work(item);
    }),
  );
}

export const ratio = (ours: number, baseline: number) => Number((ours / baseline).toFixed(2));

/** Prints each round's figures, and under them their medians. */
export function showRounds(rounds: Record<string, number>[]): void {
  const medians = Object.keys(rounds[0]).map((key) => [key, median(rounds.map((round) => round[key]))]);
  console.table({ ...rounds, median: Object.fromEntries(medians) });
}
