import type { Place } from "../../../contract/index.ts";
import type { Config } from "../../../fields/index.ts";
import {
  type Analysis,
  countedLoss,
  deletes,
  type Findings,
  type Info,
  type Item,
  type Scheduled,
  type Step,
  type StreamInfo,
  userMetadataOf,
  type Write,
} from "../../../plan/index.ts";
import { PHASE } from "../../phases.ts";
import { isStream } from "../behaviour.ts";
import { asLeftOpen, withoutIntake } from "../intake.ts";
import { type Carry, Keeping, type WantedSnapshot } from "../keeping/notes.ts";
import { onlineStep } from "./online.ts";

/** A stream's step, with the snapshots and the restore that keep its data. */
export function withKeeping(item: Item, step: Scheduled, { findings }: Analysis): Scheduled {
  const carry = findings.notes(Keeping).carries.get(item);
  const own = carry ? fillFromSnapshot(step, item, carry) : step.writes;
  if (carry?.online && item.found) return onlineStep(item.found, own, step.needs);
  const saved = afterSnapshots(item, own, findings);
  const [first] = saved;
  // An empty stream that has had messages, such as a busy work queue, could take one between its count and its delete.
  const { found } = item;
  const state = found && deletes(item) ? (found.info as StreamInfo).state : undefined;
  const isEmptied = state?.messages === 0 && state.last_seq > 0;
  const closes = isEmptied && found && first && saved === step.writes;
  return {
    needs: step.needs,
    writes: closes ? [...closing(found.place, found.info, found.account.server.version, first.phase), ...saved] : saved,
    victims: victimsOf(item, findings),
    drains: isEmptied && found?.config.retention && countedLoss(item, findings) === 0 ? true : undefined,
    countedTo: carry?.countedTo,
    savedTo: carry?.savedTo,
    omits: carry?.omits,
    ...(item.carried === "restore" && { action: "restore" }),
  };
}

/** Any kind's writes, after the snapshots of the streams that they discard messages of. */
export function afterSnapshots(item: Item, writes: Write[], findings: Findings): Write[] {
  const snapshots = findings.notes(Keeping).snapshots.get(item);
  if (!snapshots) return writes;
  const phase = writes[0]?.phase ?? PHASE.records;
  // Its own stream's comes last, so that its intake stops for no longer than it must.
  const first = snapshots.toSorted((a, b) => Number(a.doomed) - Number(b.doomed));
  return [...first.flatMap((wanted) => snapshotWrites(item, wanted, phase)), ...writes];
}

export function victimsOf(item: Item, findings: Findings): Step["victims"] {
  const { found } = item;
  const losses = findings.lossesOf(item).filter(({ messages }) => messages);
  // What goes between a copy and its origin goes in the server's own time, so a count would be too low.
  if (!found || losses.length === 0 || (isStream(item) && losses.some(({ victim }) => victim))) return undefined;
  return [{ place: found.place, stream: found.stream }];
}

function closing(place: Place, { config }: Info, version: string, phase: number): Write[] {
  const body = withoutIntake(config, version);
  return body
    ? [{ place, stream: String(config.name), phase, op: "update", body, undo: config, stopsIntake: true }]
    : [];
}

function snapshotWrites(
  item: Item,
  { place, info, version, cause, doomed, whole }: WantedSnapshot,
  phase: number,
): Write[] {
  const name = { place, stream: String(info.config.name), phase };
  const snapshot: Write = {
    ...name,
    op: "snapshot",
    cause,
    version,
    bytes: info.state.bytes,
    whole: whole || undefined,
    doomed: doomed ? { config: asLeftOpen(info.config, item.record?.readBack), still: !info.config.mirror } : undefined,
  };
  return doomed ? [...closing(place, info, version, phase), snapshot] : [snapshot];
}

/** In place of a create: a restore, and the update that opens the copy to publishers. */
function fillFromSnapshot(step: Scheduled, { account, restoring }: Item, carry: Carry): Write[] {
  const deletion = step.writes.filter(({ op }) => op === "delete");
  const create = step.writes.find((write) => write.op === "create");
  if (create?.op !== "create" || !account) return step.writes;
  const { place, stream, phase } = create;
  const saved = userMetadataOf(restoring?.contents.config ?? {});
  for (const key in restoring?.contents.definition?.labels) delete saved[key];
  const body = create.body.metadata
    ? { ...create.body, metadata: { ...saved, ...(create.body.metadata as Config) } }
    : create.body;
  const { version } = account.server;
  const { snapshotId, bytes, only: consumers } = carry;
  const restore: Write = { place, stream, phase, op: "restore", body, version, snapshotId, bytes, consumers };
  const opening: Write[] = [{ ...create, op: "update", body }, ...step.writes.slice(step.writes.indexOf(create) + 1)];
  if (step.needs.length > 0 || deletion.length === 0) return [...deletion, restore, ...opening];
  // With nothing to wait for, it is all one phase, so that no other step lengthens the interruption.
  const writes = carry.copyFirst ? [restore, ...deletion, ...opening] : [...deletion, restore, ...opening];
  return writes.map((write) => ({ ...write, phase: PHASE.deleteStreams }));
}

/** A step as `snapshot: false` leaves it. A migration keeps its snapshot, which is how the messages travel. */
export function withoutSnapshots(step: Step): Step {
  if (!step.writes.some(({ op }) => op === "snapshot")) return step;
  const travels = step.writes.some((write) => write.op === "restore" && !write.snapshotId);
  const isKept = (write: Write) =>
    write.op === "snapshot" ? travels && write.doomed : travels || write.op !== "update" || !write.stopsIntake;
  return { ...step, writes: step.writes.filter(isKept) };
}
