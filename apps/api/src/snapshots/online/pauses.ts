// Consumers stand still on both sides during the last moment, so that little is delivered twice.
import { type Config, type ConsumerInfo, canBeReset, canPauseConsumers, isUsersConsumer } from "@headgate/shared";
import type { CutOver } from "../steps/run.ts";
import { inFull, type Side, unlessGone } from "./side.ts";

/** The original's consumers go on by themselves after this, should Headgate not come back. */
const PAUSE_MS = 60_000;
/** Until the copy has been checked. */
export const HELD = { pause_until: "9999-09-09T09:09:09Z" };
export const isHeld = (config: Config) => config.pause_until === HELD.pause_until;

const pauseOf = (config: Config) => (config.pause_until as string | undefined) ?? null;

/** Which of the original's consumers to pause, at the server's time `now`. One that cannot be reset has to finish instead. */
export function planCutOver(consumers: ConsumerInfo[], version: string, now: number): CutOver {
  const isRunning = ({ config }: ConsumerInfo) => !(Date.parse(pauseOf(config) ?? "") > now + PAUSE_MS);
  const paused = consumers
    .filter((each) => canPauseConsumers(version) && isUsersConsumer(each.config))
    .filter((each) => canBeReset(each.config) && isRunning(each))
    .map(({ name, config }): CutOver["paused"][number] => [name, pauseOf(config)]);
  return { at: Date.now(), pausedUntil: new Date(now + PAUSE_MS).toISOString(), paused };
}

/** How long publishers have waited by now, over all of the step's attempts. */
export const interruptionSoFar = ({ at, earlierMs = 0 }: CutOver) => ({ interruptedMs: earlierMs + Date.now() - at });

/** null lets it go on. One that has gone meanwhile needs neither. */
export async function pauseUntil(side: Side, consumer: string, until: string | null): Promise<void> {
  await side.insist("CONSUMER.PAUSE", consumer, until ? { pause_until: until } : {}).catch(unlessGone);
}

export async function pauseAll(original: Side, { paused, pausedUntil }: CutOver, until = pausedUntil): Promise<void> {
  await inFull(paused.map(([name]) => pauseUntil(original, name, until)));
}

/** A consumer's `pause_until`, but for what the cut-over has set. */
export function ownPauseOf({ name, config }: ConsumerInfo, { paused, pausedUntil }: CutOver): string | null {
  const isOurs = Date.parse(pauseOf(config) ?? "") === Date.parse(pausedUntil);
  return isOurs ? (paused.find(([each]) => each === name)?.[1] ?? null) : pauseOf(config);
}

export async function resumeAll(original: Side, cutOver: CutOver): Promise<void> {
  if (cutOver.paused.length === 0) return;
  // Also one that does not show its pause: a cluster may be about to.
  const names = new Set(cutOver.paused.map(([name]) => name));
  const held = (await original.consumers()).filter(({ name }) => names.has(name));
  await inFull(held.map((each) => pauseUntil(original, each.name, ownPauseOf(each, cutOver))));
}
