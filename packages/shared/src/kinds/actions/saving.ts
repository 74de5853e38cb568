// What is kept before an action discards messages.

import type { Hazard } from "../../contract/index.ts";
import { type Config, objectsIn, textsIn } from "../../fields/index.ts";
import { type Asking, normalOf } from "../../plan/index.ts";
import { coversAll, type Int, listSome, overlapsAny, SERVER_SUBJECTS } from "../../values/index.ts";
import { localOriginsOf, streamBehaviour } from "../stream/behaviour.ts";
import { snapshotObstacle } from "../stream/keeping/obstacles.ts";
import { omissionFrom } from "../stream/keeping/omissions.ts";
import type { Acting, ActionWrite, Target } from "./acting.ts";

interface Saving {
  recovery: Pick<Hazard, "recoverable" | "unrecoverableReason" | "snapshotBytes">;
  writes: ActionWrite[];
}

const unsaved = (unrecoverableReason: string): Saving => ({
  recovery: { recoverable: false, unrecoverableReason },
  writes: [],
});

/** A snapshot of the whole stream. */
export function* saveStream(acting: Acting, target: Target, cause: "purge" | "reset"): Asking<Saving> {
  const { place, stream } = target.name;
  const { config, state } = target.stream;
  const { version } = target.server;
  const reason =
    acting.input.keeping?.storeFault ??
    snapshotObstacle(normalOf(streamBehaviour, config), version) ??
    (yield* acting.ask({ ask: "snapshot", place, stream })).refusal;
  if (reason) return unsaved(reason);
  const saved = { place, info: target.stream, version, consumers: () => acting.readConsumers(target) };
  const lacks = yield* acting.observation.settle(() => omissionFrom(saved, acting.read));
  return {
    recovery: { recoverable: !lacks, unrecoverableReason: lacks, snapshotBytes: state.bytes },
    writes: [{ place, stream, op: "snapshot", cause, version, bytes: state.bytes, whole: lacks ? undefined : true }],
  };
}

/** Why a message on this subject cannot be put back by publishing it. */
export function republishObstacle(config: Config, subject: string): string | undefined {
  const [transform] = objectsIn(config.subject_transform);
  if (config.sealed) return "The stream is sealed.";
  if (!coversAll(textsIn(config.subjects), [subject])) return "The stream takes no publishes on the message's subject.";
  if (overlapsAny(SERVER_SUBJECTS, [subject])) return "The server would take a publish on its subject as an order.";
  if (transform && coversAll([String(transform.src || ">")], [subject]))
    return "The stream's subject_transform would store it under another subject.";
  if (config.no_ack) return "With no_ack, the stream would not say whether it has stored it.";
  return config.allow_msg_counter ? "A counter would count it a second time." : undefined;
}

/** One message alone, so that a large stream costs no more than a small one. */
export function saveMessage(
  acting: Acting,
  target: Target,
  seq: Int,
  message: { subject: string; bytes: number },
): Saving {
  const fault = acting.input.keeping?.storeFault;
  if (fault) return unsaved(fault);
  const { place, stream } = target.name;
  const { bytes, subject } = message;
  const obstacle = republishObstacle(target.stream.config, subject);
  const unrecoverableReason = obstacle && `It is kept, but cannot be published again. ${obstacle}`;
  return {
    recovery: { recoverable: !obstacle, unrecoverableReason, snapshotBytes: bytes },
    writes: [{ place, stream, op: "snapshot", cause: "delete-message", version: target.server.version, bytes, seq }],
  };
}

export const KEPT_ALONE = "That message alone is kept. Undoing this publishes it again, under a new sequence.";

/** The streams of its account that mirror or source the target's. */
export const copiesOf = ({ streams, name }: Target) =>
  [...streams].flatMap(([copy, { config }]) =>
    localOriginsOf(normalOf(streamBehaviour, config)).some((origin) => origin.name === name.stream) ? copy : [],
  );

/** It matters to whoever erases something. */
export function warnOfCopies(acting: Acting, target: Target): void {
  const copies = copiesOf(target);
  if (copies.length > 0)
    acting.warn(target, "copies-keep", `What has been copied from ${target.address} stays in ${listSome(copies)}.`);
}
