import type { Hazard } from "../../contract/index.ts";
import { serverDoes } from "../../fields/index.ts";
import { type Asking, fieldChange, type Step } from "../../plan/index.ts";
import { formatCount, type Int, overlapsAny, toInt } from "../../values/index.ts";
import { filtersOf, isUsersConsumer } from "../consumer/behaviour.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";
import { counted } from "../stream/hazards/loss.ts";
import { type Acting, type ActionOf, type Count, counting, type Planned, Refused, type Target } from "./acting.ts";
import { following, later, sequenceFault, startOf, timeFault } from "./range.ts";
import { remake } from "./remake.ts";
import { saveStream } from "./saving.ts";

const some = ({ messages, exact }: Count) => `${exact ? "" : "up to "}${formatCount(messages, "message")}`;

export function* planReset(acting: Acting, action: ActionOf<"reset">, target: Target, stored?: Step): Asking<Planned> {
  const { address, name } = target;
  const consumer = target.consumer as ConsumerInfo;
  if (!isUsersConsumer(consumer.config))
    throw new Refused(
      "unsupported",
      `${address} is ephemeral or the server's own, and only a durable consumer can be reset.`,
    );
  const to = stored?.position?.to ?? (yield* sequenceOf(acting, action, target));
  const { stream_seq: delivered = 0, consumer_seq: deliveries = 0 } = consumer.delivered ?? {};
  const start = yield* startOfConsumer(acting, target);
  const next = later(following(delivered), start ?? 0);

  const hazards: Hazard[] = [];
  const again = yield* acting.count(target, filtersOf(consumer.config), to, next);
  if (again.messages > 0) {
    const detail = `It goes back to the sequence ${to}, and is given ${some(again)} that it had passed, acknowledged or not.`;
    hazards.push({ code: "replay", ...counting(again), detail });
  }
  const skipped = yield* countSkipped(acting, target, next, to);
  const was = stored?.position;
  // Work only ever shrinks this count.
  if (was && skipped.messages > was.skips && (skipped.exact || delivered < was.delivered))
    throw new Refused(
      "conflict",
      `${address} has been moved back since it was planned, and would now leave out ${some(skipped)}.`,
    );
  if (skipped.messages > 0) {
    const detail = `It goes on at the sequence ${to}, and so leaves out ${some(skipped)} that it has not finished.`;
    hazards.push({ code: "skip", ...counting(skipped), detail });
  }

  const isInPlace = serverDoes(target.server.version, "resetsConsumers") && start !== undefined && to >= start;
  if (isInPlace) yield* acting.requirePermission(target, { api: `CONSUMER.RESET.${name.stream}.${name.consumer}` });
  const { writes, step } = isInPlace
    ? { writes: [{ ...name, op: "reset" as const, seq: to }], step: {} }
    : remake(acting, action, target, to);
  const position = { to, delivered, deliveries, replays: again.messages > 0, skips: skipped.messages };
  const planned = { fields: [fieldChange("next sequence", next, to)], hazards, writes, step: { ...step, position } };

  const lost = yield* countLost(acting, target, to);
  if (lost.messages === 0) return planned;
  const saving = yield* saveStream(acting, target, "reset");
  const { retention } = target.stream.config;
  const loss = counting({ ...lost, exact: lost.exact && retention === "interest" });
  const when =
    retention === "interest"
      ? ""
      : " That happens only when NATS next checks the queue, as when a cluster changes its leader.";
  const detail = `${name.stream} discards what no consumer needs any more: ${counted(loss.messages, loss.accuracy, target.stream.state.messages)}.${when}`;
  hazards.push({ code: "data-loss", affects: ["stored"], stream: name.stream, ...loss, ...saving.recovery, detail });
  const victims = retention === "interest" ? [{ place: name.place, stream: name.stream }] : undefined;
  return { ...planned, writes: [...saving.writes, ...writes], step: { ...planned.step, victims } };
}

function* sequenceOf(
  acting: Acting,
  { to }: ActionOf<"reset">,
  { name: { place, stream }, stream: { state } }: Target,
): Asking<Int> {
  if (to === "start") return startOf(state);
  if (to === "end") return following(state.last_seq);
  const seq = /^\d+$/.test(String(to)) ? toInt(BigInt(to)) : undefined;
  const fault = seq === undefined ? timeFault(stream, state, String(to)) : sequenceFault(stream, state, seq, true);
  if (fault) throw new Refused("invalid", `${fault} Choose a point in that range, or start or end.`);
  return seq ?? (yield* acting.ask({ ask: "since", place, stream, time: String(to) }));
}

/** The first sequence that its deliver_policy lets it have. Undefined where that depended on the moment it was made. */
function* startOfConsumer(acting: Acting, { name: { place, stream }, consumer }: Target): Asking<Int | undefined> {
  const { deliver_policy: policy, opt_start_seq: seq, opt_start_time: time } = consumer?.config ?? {};
  if (policy === "by_start_time") return yield* acting.ask({ ask: "since", place, stream, time: String(time) });
  return policy === "all" ? 0 : policy === "by_start_sequence" ? (seq as Int) : undefined;
}

/** What it has not been given before `to`, and what it has been given there and has not acknowledged. */
function* countSkipped(acting: Acting, target: Target, next: Int, to: Int): Asking<Count> {
  const { config, ack_floor: floor, num_ack_pending: open } = target.consumer as ConsumerInfo;
  const filters = filtersOf(config);
  if (to >= next) {
    const ahead = yield* acting.count(target, filters, next, to);
    return { messages: ahead.messages + open, exact: ahead.exact };
  }
  if (open === 0) return { messages: 0, exact: true };
  // The server says how many are open, but not which. The first above the floor is.
  const behind = yield* acting.count(target, filters, following(floor?.stream_seq ?? 0), to);
  const isKnown = Boolean(floor?.stream_seq) && (open === 1 || behind.messages === 1 || config.ack_policy === "all");
  return { messages: Math.min(open, behind.messages), exact: behind.exact && isKnown };
}

/** A work queue or an interest stream lets go of what lies behind its consumers. */
function* countLost(acting: Acting, target: Target, to: Int): Asking<Count> {
  if (target.stream.config.retention === "limits") return { messages: 0, exact: true };
  const filters = filtersOf(target.consumer?.config ?? {});
  const others = (yield* acting.consumersOf(target)).filter(
    ({ name, config }) => name !== target.name.consumer && overlapsAny(filtersOf(config), filters),
  );
  // Those that another consumer still needs go as soon as that has finished them, which may be before the run.
  const behind = yield* acting.count(target, filters, 0, to);
  return { messages: behind.messages, exact: behind.exact && others.length === 0 };
}
