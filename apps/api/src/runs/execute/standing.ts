// How far a step has got, in the words of a run that cannot go on with it.
import { formatCount, isParked, ownWrites, type Step, type StreamInfo, type Write } from "@headgate/shared";
import { contentsOf, type SnapshotRow } from "../../snapshots/index.ts";

export const UNKNOWN = "Sent, outcome unknown.";
export const HALF_REPLACED = "It has been deleted, and is not yet made again.";
export const STAYS_CLOSED = "It has been made, and stays closed to publishers until it is applied again.";

const changes = (write: Write) => write.op !== "snapshot" && !(write.op === "update" && write.stopsIntake);

/** The writes that change the step's own object for good. */
export const lastingWrites = (step: Step) => ownWrites(step).filter(changes);

/** What stands after `done` of the step's writes. Empty if none has changed its object, or all have. */
export function standingAfter(step: Step, done: number): string {
  const lasting = lastingWrites(step);
  const made = lasting.filter((write) => step.writes.indexOf(write) < done);
  const last = made.at(-1);
  if (!last || made.length === lasting.length) return "";
  if (last.op === "delete") return HALF_REPLACED;
  return last.op === "create" && isParked(last.body) ? STAYS_CLOSED : "A part of its change has been made.";
}

/** Where a stream's messages are. A delete that was cut short can leave the stream there, and its messages gone. */
export function whereabouts(live: StreamInfo | null, snapshot: SnapshotRow): string {
  const { stream, state } = contentsOf(snapshot);
  const closed = live && isParked(live.config) ? ", and is closed to publishers" : "";
  const now = live ? `holds ${formatCount(live.state.messages, "message")} now${closed}` : "is gone";
  const kept = snapshot.expiresAt ? "" : ", which does not expire,";
  return `${stream} ${now}. Snapshot ${snapshot.id}${kept} holds the ${formatCount(state.messages)} that it had before: restore it if any are missing.`;
}
