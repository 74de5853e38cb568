import picocolors from "picocolors";
import { variable } from "../globals.ts";

export type Tone = "green" | "yellow" | "red" | "magenta" | "cyan" | "dim";

/** Colours, the width that prose is wrapped to, and whether it goes to a person and not into a log. */
export type Style = ReturnType<typeof picocolors.createColors> & { width: number; onScreen: boolean };

export const PLAIN: Style = { ...picocolors.createColors(false), width: Number.POSITIVE_INFINITY, onScreen: false };

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && variable("TERM") !== "dumb";
}

/** `NO_COLOR` outranks `FORCE_COLOR`, which is for CI logs. */
export function styleOf(stream: NodeJS.WriteStream): Style {
  const forced = variable("FORCE_COLOR");
  const coloured = !variable("NO_COLOR") && (forced ? !["0", "false"].includes(forced) : isTerminal(stream));
  return {
    ...picocolors.createColors(coloured),
    width: stream.columns ? Math.min(stream.columns, 120) : PLAIN.width,
    onScreen: isTerminal(stream),
  };
}

const STATUS_TONES: [Tone, RegExp][] = [
  ["green", /^(succeeded|in-sync|reachable|active|applied|delivered|healthy|ok)$/],
  ["red", /^(failed|failing|blocked|unreachable|halted|disabled|critical|damaged)$/],
  ["yellow", /^(drifted|stale|partial|waiting|pending|skipped|unknown|invited|warning|late|impossible)$/],
  ["cyan", /^(ready|running|queued|taking)$/],
];

export function statusText(status: string, style: Style): string {
  return style[STATUS_TONES.find(([, names]) => names.test(status))?.[0] ?? "dim"](status);
}
