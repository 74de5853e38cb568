import type { Point } from "../contract/index.ts";
import { backlogOf, type ConsumerInfo, isStreamInfo } from "../kinds/planning.ts";
import type { Info } from "../plan/index.ts";
import type { Facts } from "./facts.ts";
import { DAY_MS } from "./readings.ts";

const MINUTE_MS = 60_000;

/**
 * Coarsest first. Each is a ring, whose newest sample takes the place of its oldest, so a resource never has more
 * samples than these have slots. A sample goes into the coarsest tier in which it starts a step, and lasts as long as that.
 */
export const TIERS_OF_SAMPLES = [
  { stepMs: 240 * MINUTE_MS, slots: 186 },
  { stepMs: 15 * MINUTE_MS, slots: 96 },
  { stepMs: MINUTE_MS, slots: 60 },
  { stepMs: 10_000, slots: 60 },
];

export const RANGES_MS = { hour: 60 * MINUTE_MS, day: DAY_MS, month: 31 * DAY_MS };

/** Undefined if the last sample is too recent for another. */
export function slotFor(at: number, lastAt: number): { tier: number; slot: number } | undefined {
  for (const [tier, { stepMs, slots }] of TIERS_OF_SAMPLES.entries()) {
    const step = Math.floor(at / stepMs);
    if (step > Math.floor(lastAt / stepMs)) return { tier, slot: step % slots };
  }
  return undefined;
}

/** A stream's messages, bytes and last sequence, or a consumer's backlog. */
export type SampleFigures = [messages: number, bytes: number, last: number] | [backlog: number];

export function sampleOf(info: Info): SampleFigures {
  if (!isStreamInfo(info)) return [backlogOf(info as ConsumerInfo)];
  return [info.state.messages, info.state.bytes, Number(info.state.last_seq)];
}

/** By address. */
export function samplesIn({ streams }: Facts): Map<string, SampleFigures> {
  const samples = new Map<string, SampleFigures>();
  for (const stream of streams)
    for (const { address, info } of [stream, ...stream.consumers])
      if (!samples.has(address)) samples.set(address, sampleOf(info));
  return samples;
}

/** `samples` are oldest first. A sequence only rises, so intake is right however many samples between have gone. */
export function pointsOf(samples: readonly { at: number; figures: SampleFigures }[]): Point[] {
  return samples.map(({ at, figures }, index) => {
    const time = new Date(at).toISOString();
    if (figures.length === 1) return { at: time, backlog: figures[0] };
    const [messages, bytes, last] = figures;
    const before = samples[index - 1];
    const taken = last - (before?.figures[2] ?? Number.NaN);
    const intake = before && taken >= 0 ? Number(((taken * 1000) / (at - before.at)).toPrecision(4)) : undefined;
    return { at: time, messages, bytes, intake };
  });
}
