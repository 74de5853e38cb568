import type { Hazard } from "../../contract/index.ts";
import { serverDoes } from "../../fields/index.ts";
import { type Asking, fieldChange, type Step } from "../../plan/index.ts";
import { coversAll, formatCount, type Int, listSome, overlapsAny, toInt } from "../../values/index.ts";
import { filtersOf } from "../consumer/behaviour.ts";
import { backlogOf } from "../consumer/questions.ts";
import { counted } from "../stream/hazards/loss.ts";
import { type Acting, type ActionOf, counting, type Planned, Refused, type Target } from "./acting.ts";
import { refuseManagedEntries } from "./entries.ts";
import { following, sequenceFault } from "./range.ts";
import { countLeft } from "./removals.ts";
import { copiesOf, saveStream, warnOfCopies } from "./saving.ts";

/** The purge is sent with the sequence that the plan counted to, so what arrives later stays, and a repeat does no harm. */
export function* planPurge(
  acting: Acting,
  action: ActionOf<"purge">,
  target: Target,
  stored?: Step,
): Asking<Planned | string> {
  const { address, name } = target;
  const { config, state } = target.stream;
  const subject = action.subject === ">" ? undefined : action.subject;
  if (config.sealed || config.deny_purge)
    throw new Refused(
      "unsupported",
      `${address} has ${config.sealed ? "sealed" : "deny_purge"} set, so NATS refuses a purge.`,
    );
  yield* acting.requirePermission(target, { api: `STREAM.PURGE.${name.stream}` });
  refuseManagedEntries(acting, target, subject ?? ">");

  const pinned = stored?.writes.find((write) => write.op === "purge")?.before;
  const before = pinned ?? (yield* boundOf(acting, action, target));
  const count = yield* countLeft(acting, target, subject ?? ">", before);
  const on = subject ? ` on ${subject}` : "";
  const { purges, deletions } = acting.removalsFrom(target);
  const besides = purges.length + deletions.length > 0 ? ", beyond what the actions before it remove" : "";
  // This also keeps the sequence 1 from being sent, which NATS 2.10 takes for everything.
  if (count.messages === 0 && !pinned) return `No message${on} is to be purged from ${address}${besides}.`;

  if (pinned && count.exact && count.messages > (stored?.loses ?? 0))
    throw new Refused(
      "conflict",
      `Messages have come back to ${address} since it was planned, which it did not count.`,
    );

  const loss = counting(count);
  const { recovery, writes } = yield* saveStream(acting, target, "purge");
  warnOfCopies(acting, target);
  const detail = `It purges ${counted(loss.messages, loss.accuracy, state.messages)}: those${on} below the sequence ${before}${besides}. Later ones stay.`;
  const given = { subject, before, keep: action.keep };
  const skips = subject ? yield* skipsOf(acting, target, subject) : [];
  purges.push({ subject: subject ?? ">", before });
  return {
    fields: Object.entries(given).flatMap(([path, value]) =>
      value === undefined ? [] : fieldChange(path, null, value),
    ),
    hazards: [{ code: "data-loss", affects: ["stored"], ...loss, ...recovery, detail }, ...skips],
    writes: [...writes, { ...name, op: "purge", subject, before }],
  };
}

function* boundOf(acting: Acting, { subject = ">", before, keep }: ActionOf<"purge">, target: Target): Asking<Int> {
  const { place, stream } = target.name;
  const { state } = target.stream;
  const end = following(state.last_seq);
  if (before !== undefined) {
    const seq = toInt(BigInt(before));
    const fault = sequenceFault(stream, state, seq, true);
    if (fault) throw new Refused("invalid", fault);
    return seq;
  }
  const seq = keep ? yield* acting.ask({ ask: "kept", place, stream, subject, keep, end }) : end;
  if (seq === null)
    throw new Refused(
      "limit",
      `Too many messages would have to be read to find the last ${formatCount(keep ?? 0)}. Give before instead of keep.`,
    );
  const { purges, deletions } = acting.removalsFrom(target);
  const keepsFewer =
    deletions.some((each) => each.seq >= seq && coversAll([subject], [each.subject])) ||
    purges.some(
      (each) => each.before > seq && overlapsAny([each.subject], [subject]) && !coversAll([each.subject], [subject]),
    );
  if (keep && keepsFewer)
    throw new Refused(
      "conflict",
      "An action before it may remove some of the messages that it would keep. Put this purge first, or give before instead of keep.",
    );
  return seq;
}

/**
 * After a purge by subject, NATS moves a consumer to the next message on that subject, or to the end. It does that to
 * some consumers that read other subjects too, and these never get what they had yet to finish there.
 */
function* skipsOf(acting: Acting, target: Target, subject: string): Asking<Hazard[]> {
  if (!serverDoes(target.server.version, "purgeMovesListingConsumers")) return [];
  const movesWider = serverDoes(target.server.version, "purgeMovesWiderConsumers");
  const moved = (yield* acting.consumersOf(target)).filter(({ config }) => {
    const filters = filtersOf(config);
    if (coversAll([subject], filters)) return false;
    return movesWider ? overlapsAny(filters, [subject]) : filters.some((filter) => coversAll([subject], [filter]));
  });
  const copies = movesWider ? copiesOf(target) : [];
  const names = listSome([...moved.map(({ name }) => name), ...copies], 10);
  if (!names) return [];
  const effect = `NATS ${target.server.version} would also move ${names} past what waits on other subjects`;
  if (target.stream.config.retention !== "limits" || copies.length > 0)
    throw new Refused("unsupported", `${effect}, which would be lost. Delete the messages one by one instead.`);
  const messages = moved.reduce((sum, info) => sum + Math.max(1, backlogOf(info)), 0);
  const detail = `${effect}: up to ${formatCount(messages, "message")}. They stay in the stream, so a reset can go back to them.`;
  return [{ code: "skip", messages, accuracy: "at-most", detail }];
}
