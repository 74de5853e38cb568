import type { Config } from "../../fields/index.ts";
import { atLeast, equal, formatCount, listSome, subjectCovers, subjectsOverlap } from "../../values/index.ts";
import type { Future, Member, Members } from "../future.ts";
import { deletes, type Findings, type Found, type Item, type Risk, updates } from "../item.ts";
import { filtersOf } from "../kinds/index.ts";
import type { ConsumerInfo, StreamInfo } from "../live.ts";
import type { Narrowing } from "../steps/step.ts";
import { counted } from "./trim.ts";

export const coversAll = (outer: string[], inner: string[]) =>
  inner.every((subject) => outer.some((filter) => subjectCovers(filter, subject)));
export const overlapsAny = (a: string[], b: string[]) =>
  a.some((left) => b.some((right) => subjectsOverlap(left, right)));

/** The hazards and warnings of the consumers that a plan writes. */
export function assessConsumers(consumers: Item[], future: Future, findings: Findings): void {
  for (const item of consumers) {
    const { found, target } = item;
    if (!found) {
      if (item.action === "delete")
        findings.risk(item, {
          code: "data-loss",
          messages: 0,
          accuracy: "exact",
          detail: "It cannot be kept, because its stream is deleted.",
        });
      continue;
    }
    const stream = future.streams(found.account).get(found.stream);
    // On an interest stream, a message lives only as long as some consumer needs it.
    const interest =
      stream?.info &&
      !stream.remover &&
      [stream.before, stream.after].some((config) => config?.retention === "interest");
    const siblings = interest ? future.everyConsumer(found.account, stream, item, findings) : undefined;
    if (deletes(item))
      findings.risk(item, removal(item, found, siblings && stream && neededOnlyBy(found, stream, siblings, future)));
    if (item.action === "replace" && !deletes(item.parent)) {
      const start =
        target?.config.deliver_policy === undefined
          ? "everything that is stored is delivered again"
          : `it starts again by deliver_policy: ${target.config.deliver_policy}`;
      findings.warn(item, "position-lost", `${item.address} loses its position, so ${start}.`);
    }
    if (!target || !updates(item)) continue;
    const [before, after] = [filtersOf(found.config), filtersOf(target.config)];
    if (!coversAll(before, after)) {
      findings.warn(
        item,
        "messages-skipped",
        `${item.address} keeps its position, so earlier messages on the subjects that it gains are never delivered to it.`,
      );
    }
    if (siblings && stream && !coversAll(after, before))
      narrowing(item, found, after, stream, siblings, future, findings);
  }
}

/** Consumers that are made before others go, and that start at the first message, keep what they match. */
function keeperFilters(
  { account }: Found,
  stream: Member<StreamInfo>,
  siblings: Members<ConsumerInfo>,
  future: Future,
): string[] {
  // New limits can force the old consumers out ahead of their stream's update.
  if (future.isFull(account, stream) || !equal(stream.before?.consumer_limits, stream.after?.consumer_limits))
    return [];
  const keepers = [...siblings.values()].filter(
    ({ item, after }) => item?.action === "create" && !item.deferred && after && !after.deliver_policy,
  );
  return keepers.flatMap(({ after }) => filtersOf(after as Config));
}

type StoredLoss = Pick<Risk, "messages" | "accuracy"> & { sentence: string };

function neededOnlyBy(
  found: Found,
  stream: Member<StreamInfo>,
  siblings: Members<ConsumerInfo>,
  future: Future,
): StoredLoss | undefined {
  const filters = filtersOf(found.config);
  if (coversAll(keeperFilters(found, stream, siblings, future), filters)) return undefined;
  const { num_pending: pending, num_ack_pending: unacknowledged } = found.info as ConsumerInfo;
  const total = stream.info?.state.messages ?? 0;
  const others = [...siblings.values()].filter(({ name }) => name !== found.consumer);
  const last = !others.some(({ after, remover }) => after && !remover);
  const messages = others.length === 0 ? total : Math.min(total, pending + unacknowledged);
  const shared = others.some(({ before, after }) =>
    [before, after].some((config) => config && overlapsAny(filtersOf(config), filters)),
  );
  const accuracy = messages > 0 && (shared || messages > pending + unacknowledged) ? "at-most" : "exact";
  const unread =
    !siblings.get(found.consumer ?? "")?.after && last
      ? " With no consumer left, new messages are acknowledged and dropped."
      : "";
  if (messages === 0 && !unread) return undefined;
  return {
    messages,
    accuracy,
    sentence: ` The interest stream ${stream.name} discards what only it still needed: ${counted(messages, accuracy, total)}.${unread}`,
  };
}

function removal(item: Item, found: Found, stored: StoredLoss | undefined): Risk {
  const { num_pending: pending, num_ack_pending: unacknowledged } = found.info as ConsumerInfo;
  const causes = item.fields.filter(({ forcesReplace }) => forcesReplace).map(({ path }) => path);
  const what =
    item.action === "delete"
      ? "Deleting it"
      : deletes(item.parent)
        ? "It is recreated with its stream, which"
        : `NATS cannot change ${listSome(causes)} in place. Recreating it`;
  const position = `${what} loses its position (${formatCount(pending, "message")} to deliver, ${formatCount(unacknowledged)} unacknowledged).`;
  if (!stored) return { code: "data-loss", messages: 0, accuracy: "exact", detail: position };
  const { messages, accuracy, sentence } = stored;
  return { code: "data-loss", messages, accuracy, stream: found.stream, detail: position + sentence, victim: found };
}

function narrowing(
  item: Item,
  found: Found,
  after: string[],
  stream: Member<StreamInfo>,
  siblings: Members<ConsumerInfo>,
  future: Future,
  findings: Findings,
): void {
  const before = filtersOf(found.config);
  const kept = [...after, ...keeperFilters(found, stream, siblings, future)];
  if (coversAll(kept, before)) return;
  const total = stream.info?.state.messages ?? 0;
  const subjects =
    total > 0 ? future.ask({ ask: "subjects", place: found.place, stream: found.stream }, item, findings) : undefined;
  const givenUp = subjectsGivenUp(subjects?.counts ?? [], { before, kept });
  const others = [...siblings.values()].flatMap(({ name, after: config }) =>
    config && name !== found.consumer ? filtersOf(config) : [],
  );
  const complete = subjects?.complete ?? true;
  const messages = complete ? givenUp.reduce((sum, [, count]) => sum + count, 0) : total;
  const certain =
    complete &&
    atLeast(found.account.server.version, "2.10") &&
    !givenUp.some(([subject]) => coversAll(others, [subject]));
  const accuracy = certain || messages === 0 ? "exact" : "at-most";
  const detail = `Narrowing its filter lets the interest stream ${found.stream} discard ${counted(messages, accuracy, total)}, and later ones on the subjects that no consumer reads.`;
  const victim = { ...found, narrowing: { before, kept } };
  findings.risk(item, { code: "data-loss", messages, accuracy, stream: found.stream, detail, victim });
}

export function subjectsGivenUp(counts: [string, number][], { before, kept }: Narrowing): [string, number][] {
  return counts.filter(([subject]) => coversAll(before, [subject]) && !coversAll(kept, [subject]));
}
