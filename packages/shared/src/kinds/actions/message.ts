// The actions on one message.

import type { Hazard } from "../../contract/index.ts";
import { type Asking, fieldChange } from "../../plan/index.ts";
import { coversAll, formatCount, type Int, overlapsAny, quote, toInt } from "../../values/index.ts";
import { filtersOf } from "../consumer/behaviour.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";
import { type Acting, type ActionOf, counting, type Planned, Refused, type Target } from "./acting.ts";
import { refuseManagedEntries } from "./entries.ts";
import { following, sequenceFault } from "./range.ts";
import { isRemoved } from "./removals.ts";
import { KEPT_ALONE, republishObstacle, saveMessage, warnOfCopies } from "./saving.ts";

const ONE = { messages: 1, accuracy: "exact" } as const;
const SMALLEST_MESSAGE_BYTES = 17;
const STORED_OVERHEAD_BYTES = 200;

function* findMessage(acting: Acting, { name: { place, stream }, stream: { state } }: Target, seq: Int) {
  const fault = sequenceFault(stream, state, seq);
  const message = fault ? null : yield* acting.ask({ ask: "message", place, stream, seq });
  if (!message) throw new Refused("invalid", fault ?? `The message ${seq} of ${stream} has been removed already.`);
  return message;
}

export function* planDeleteMessage(
  acting: Acting,
  action: ActionOf<"delete-message">,
  target: Target,
): Asking<Planned | string> {
  const { address, name } = target;
  const { sealed, deny_delete: denies } = target.stream.config;
  if (sealed || denies) {
    const way = sealed ? "" : " Purge its subject instead, if that is allowed.";
    throw new Refused(
      "unsupported",
      `${address} has ${sealed ? "sealed" : "deny_delete"} set, so NATS deletes no single message.${way}`,
    );
  }
  yield* acting.requirePermission(target, { api: `STREAM.MSG.DELETE.${name.stream}` });
  const seq = toInt(BigInt(action.seq));
  const message = yield* findMessage(acting, target, seq);
  refuseManagedEntries(acting, target, message.subject);
  const removals = acting.removalsFrom(target);
  if (isRemoved(removals, message.subject, seq)) return `An action before it removes the message ${seq}.`;
  removals.deletions.push({ subject: message.subject, seq });
  const { recovery, writes } = saveMessage(acting, target, seq, message);
  warnOfCopies(acting, target);
  const detail = `It deletes the message ${seq}, of ${message.time}, for every consumer.${recovery.recoverable ? ` ${KEPT_ALONE}` : ""}`;
  return {
    fields: [fieldChange("seq", null, seq)],
    hazards: [{ code: "data-loss", affects: ["stored"], ...ONE, ...recovery, detail }],
    writes: [...writes, { ...name, op: "drop", seq, time: message.time }],
  };
}

/** Ends one message's deliveries, as its worker could. Unlike a reset, that repeats none of the later ones. */
export function* planSkipMessage(acting: Acting, action: ActionOf<"skip-message">, target: Target): Asking<Planned> {
  const { address, name } = target;
  const { config, delivered, ack_floor: floor, num_ack_pending: open } = target.consumer as ConsumerInfo;
  const seq = toInt(BigInt(action.seq));
  const message = yield* findMessage(acting, target, seq);
  const instead = `To go on after it, reset the consumer to ${following(seq)}.`;
  if (config.ack_policy !== "explicit")
    throw new Refused(
      "unsupported",
      `With ack_policy: ${config.ack_policy}, ${address} cannot skip one message alone. ${instead}`,
    );
  if (!coversAll(filtersOf(config), [message.subject]))
    throw new Refused("invalid", `${address} does not read the subject of the message ${seq}.`);
  if (seq > (delivered?.stream_seq ?? 0))
    throw new Refused(
      "invalid",
      `${address} has not been given the message ${seq} yet, so it cannot skip it alone. ${instead}`,
    );
  if (seq <= (floor?.stream_seq ?? 0) && target.stream.config.retention === "limits")
    throw new Refused(
      "invalid",
      `${address} has finished with everything up to ${floor?.stream_seq}, so there is no ${seq} to skip.`,
    );
  yield* acting.requirePermission(target, { subject: `$JS.ACK.${name.stream}.${name.consumer}.1.${seq}.0.0.0` });

  // The server names no open message but the first above the floor.
  const ahead = yield* acting.count(target, filtersOf(config), following(floor?.stream_seq ?? 0), seq);
  const isOpen = open > 0 && ahead.messages === 0;
  const skip: Hazard = {
    code: "skip",
    ...counting({ messages: 1, exact: isOpen }),
    detail: `It is not given the message ${seq} again${isOpen ? "" : ", which it may have finished already"}. Its other messages stay as they are.`,
  };
  const planned: Planned = {
    fields: [fieldChange("seq", null, seq)],
    hazards: [skip],
    writes: [{ ...name, op: "skip", seq }],
  };
  if (target.stream.config.retention === "limits") return planned;

  const isShared = (yield* acting.consumersOf(target)).some(
    (other) => other.name !== name.consumer && overlapsAny(filtersOf(other.config), [message.subject]),
  );
  const { recovery, writes } = saveMessage(acting, target, seq, message);
  const detail = `${name.stream} discards the message${isShared ? " once no other consumer needs it" : " once it is skipped"}.${recovery.recoverable ? ` ${KEPT_ALONE}` : ""}`;
  const loss = counting({ messages: 1, exact: !isShared });
  planned.hazards.push({ code: "data-loss", affects: ["stored"], stream: name.stream, ...loss, ...recovery, detail });
  return {
    ...planned,
    writes: [...writes, ...planned.writes],
    step: { victims: [{ place: name.place, stream: name.stream }] },
  };
}

export function* planRepublish(acting: Acting, action: ActionOf<"restore">, target: Target): Asking<Planned> {
  const { address, name } = target;
  const { snapshotId, subject, seq } = action;
  if (name.stream !== action.stream)
    throw new Refused(
      "conflict",
      `${address} is now the stream ${quote(name.stream)}, and the message was in ${quote(action.stream)}.`,
    );
  const obstacle = republishObstacle(target.stream.config, subject);
  if (obstacle) throw new Refused("unsupported", `The message cannot be published again. ${obstacle}`);
  const isUnread =
    target.stream.config.retention === "interest" &&
    !(yield* acting.consumersOf(target)).some(({ config }) => coversAll(filtersOf(config), [subject]));
  if (isUnread)
    throw new Refused(
      "conflict",
      `No consumer of ${address} reads the message's subject, so the interest stream would drop it. Add one first.`,
    );
  if (!acting.isHosted(name.place.profile)) yield* acting.requirePermission(target, { subject });
  refuseManagedEntries(acting, target, subject);
  acting.warn(
    target,
    "republished",
    `The message ${seq} is published again, so it gets a new sequence and time. Every consumer and subscriber of its subject is given it.`,
  );
  return {
    fields: [fieldChange("seq", null, seq)],
    hazards: yield* displacedBy(acting, action, target),
    writes: [{ ...name, op: "republish", snapshotId, attempt: action.attempt }],
  };
}

/** Like any publish, it pushes older messages out of a stream that is full. */
function* displacedBy(acting: Acting, { subject, bytes }: ActionOf<"restore">, target: Target): Asking<Hazard[]> {
  const { config, state } = target.stream;
  const isPast = (key: string, used: number) => Number(config[key]) > 0 && used > Number(config[key]);
  const onSubject =
    Number(config.max_msgs_per_subject) > 0
      ? yield* acting.count(target, [subject], 0, following(state.last_seq))
      : undefined;
  const size = bytes + subject.length + STORED_OVERHEAD_BYTES;
  const [isFull, fillsSubject] = [
    isPast("max_msgs", state.messages + 1),
    onSubject && isPast("max_msgs_per_subject", onSubject.messages + 1),
  ];
  if (
    config.discard === "new" &&
    (fillsSubject ? config.discard_new_per_subject : isFull || isPast("max_bytes", state.bytes + bytes))
  )
    throw new Refused("limit", `${target.address} is full, and refuses new messages. Make room first.`);
  const bySize = config.discard !== "new" && isPast("max_bytes", state.bytes + size);
  if (!isFull && !fillsSubject && !bySize) return [];
  const messages = bySize ? Math.min(state.messages, Math.ceil(size / SMALLEST_MESSAGE_BYTES)) : 1;
  const detail = `The stream is at a limit, so it discards ${bySize ? "up to " : ""}${formatCount(messages, "message")} to make room${fillsSubject ? ", from the same subject and perhaps newer than this one" : ""}.`;
  const unrecoverableReason = "No snapshot is taken for one publish. Raise the limit first.";
  return [
    {
      code: "data-loss",
      affects: ["stored"],
      ...counting({ messages, exact: !bySize }),
      recoverable: false,
      unrecoverableReason,
      detail,
    },
  ];
}
