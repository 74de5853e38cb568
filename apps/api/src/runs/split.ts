import { append, does, type Failure, listSome, ownWrites, placeKey, SCHEMAS, type Step } from "@headgate/shared";
import type { Progress } from "./progress.ts";

/** Where a step has left the stream that it takes to another place. */
function placeAfter(step: Step, index: number, { written, ended, facts }: Progress) {
  const from = step.writes.find(({ op }) => op === "delete")?.place;
  const to = step.writes.find((write) => does(write, "makes"))?.place;
  if (!SCHEMAS[step.kind].holdsMessages || !from || !to || placeKey(from) === placeKey(to)) return undefined;
  const done = step.writes.slice(0, written.get(index) ?? 0);
  if (ownWrites(step).every((write) => done.includes(write)))
    return { hasMoved: true, label: `Moved to "${to.profile}"` };
  if (facts.get(index)?.lost) return { hasMoved: false, label: "On neither, as its step says" };
  const isUntouched =
    ended.get(index)?.status !== "unknown" && done.every((write) => does(write, "saves") || does(write, "prepares"));
  const stays = isUntouched || facts.get(index)?.unchanged;
  return { hasMoved: false, label: stays ? `Still on "${from.profile}"` : "On either, as its step says" };
}

/** Adds where each stream is, if a run has moved some and not the others. */
export function withSplit(error: Failure, steps: Step[], progress: Progress): Failure {
  const moves = steps.flatMap((step, index) => {
    const place = placeAfter(step, index, progress);
    return place ? { ...place, address: step.address } : [];
  });
  if (new Set(moves.map(({ hasMoved }) => hasMoved)).size < 2) return error;
  const groups = new Map<string, string[]>();
  for (const { label, address } of moves) append(groups, label, address);
  const places = [...groups.keys()].sort().map((label) => `${label}: ${listSome(groups.get(label) ?? [], 20)}.`);
  const detail = `${error.detail} The tenant is split over two connections. ${places.join(" ")} Once both answer, plan and apply again to move the rest. Until then, applications need both.`;
  return { ...error, detail };
}
