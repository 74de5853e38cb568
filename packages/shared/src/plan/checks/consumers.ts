import { type Config, consumerFields, formatValue, objectsIn, textsIn } from "../../fields/index.ts";
import { atLeast, equal, formatCount, listSome, quote, SubjectIndex, subjectCovers } from "../../values/index.ts";
import { append, type Future, type Member, type Members, nameOf } from "../future.ts";
import { overlapsAny } from "../hazards/consumers.ts";
import { type Account, creates, type Findings, type Item, updates } from "../item.ts";
import { aboveStreamLimits, filtersOf, isUsersConsumer, limitsFor, originsOf, replicasOf } from "../kinds/index.ts";
import type { ConsumerInfo, StreamInfo, TierLimits } from "../live.ts";

interface Family {
  account: Account;
  stream: Member<StreamInfo>;
  config: Config;
  subjects: string[] | undefined;
  members: Members<ConsumerInfo>;
  limits: TierLimits | undefined;
  findings: Findings;
}

/** What the server checks between a stream and its consumers, whichever of the two changes. */
export function checkConsumers(streams: Item[], consumers: Item[], future: Future, findings: Findings): void {
  const families = new Map<Member<StreamInfo>, Item[]>();
  for (const item of consumers) {
    const stream = item.account && item.target && future.streams(item.account).get(item.definition.stream);
    if (stream?.after) append(families, stream, item);
  }
  for (const [stream, items] of families) {
    const [first] = items;
    if (!first?.account || !stream.after) continue;
    const { account } = first;
    const members = future.consumers(account, stream, first, findings);
    const info = account.assumed ? undefined : future.ask({ ask: "account", place: account.place }, first, findings);
    if (!members) continue;
    const family = {
      account,
      stream,
      config: stream.after,
      subjects: subjectsReaching(stream.after, future.streams(account)),
      members,
      limits: info && limitsFor(info, stream.after),
      findings,
    };
    for (const item of items) checkOne(item, item.target?.config ?? {}, family);
    checkCount(items, family);
    if (stream.after.retention === "workqueue") checkWorkQueue(items, family);
  }
  for (const item of streams) if (updates(item)) checkLeftBehind(item, future, findings);
}

function checkOne(
  item: Item,
  config: Config,
  { account, stream, config: parent, subjects, limits, findings }: Family,
): void {
  const { version } = account.server;
  const conflict = (detail: string) => findings.block(item, "conflict", detail);
  for (const key of aboveStreamLimits(config, parent)) {
    const most = formatValue(
      consumerFields[key as keyof typeof consumerFields],
      objectsIn(parent.consumer_limits)[0]?.[key] ?? null,
    );
    findings.block(
      item,
      "limit",
      `${key} is above the stream's consumer_limits.${key} of ${most}. Lower it, or raise that limit.`,
    );
  }
  const most = limits?.max_ack_pending ?? -1;
  if (most > 0 && Number(config.max_ack_pending) > most && !item.target?.derived.includes("max_ack_pending")) {
    findings.block(item, "limit", `The account allows a max_ack_pending of ${formatCount(most)}. Lower it.`);
  }
  const replicas = replicaFault(config, parent);
  if (replicas && account.server.clustered) conflict(replicas);
  const deliver = config.deliver_subject as string | undefined;
  if (deliver && textsIn(parent.subjects).some((subject) => subjectCovers(subject, deliver))) {
    conflict(
      `${nameOf(stream)} stores ${quote(deliver)}, so delivering there would loop. Choose another deliver_subject.`,
    );
  }
  if (
    updates(item) &&
    (item.found?.info as ConsumerInfo | undefined)?.push_bound &&
    item.found?.config.deliver_subject !== deliver
  ) {
    conflict(
      "A client still subscribes to the old deliver_subject, so NATS refuses a new one. Stop that client first.",
    );
  }
  if (
    deliver &&
    config.ack_policy === "none" &&
    Number(objectsIn(parent.consumer_limits)[0]?.max_ack_pending) > 0 &&
    config.max_ack_pending !== -1
  ) {
    conflict(
      "The stream's consumer_limits give it a max_ack_pending, which a push consumer with ack_policy: none cannot have. Set max_ack_pending: -1.",
    );
  }
  if (atLeast(version, "2.10")) {
    const isKnown = subjects?.length && !(stream.item?.action === "import" && stream.item.deferred);
    const stray = isKnown ? filtersOf(config).filter((filter) => !overlapsAny([filter], subjects)) : [];
    if (stray.length > 0) {
      const detail = `${item.address} filters on ${listSome(stray)}, which ${nameOf(stream)} does not take, so no new message will match.`;
      findings.warn(item, "filter-unmatched", detail);
    }
    return;
  }

  const unsupported = (detail: string) => findings.block(item, "unsupported", `NATS ${version} ${detail}`);
  if (config.backoff && Number(config.max_deliver ?? -1) <= textsIn(config.backoff).length) {
    unsupported("needs a max_deliver above the number of backoff steps. Set one.");
  }
  if (updates(item) && config.opt_start_time)
    unsupported("refuses every update of a consumer that has opt_start_time. Upgrade it, or rename the consumer.");
  const filter = config.filter_subject as string | undefined;
  if (filter && subjects?.every((subject) => !subjectCovers(subject, filter) && !subjectCovers(filter, subject))) {
    unsupported(
      `needs a filter that lies within one of the stream's subjects, or covers one (${listSome(subjects) || "it has none yet"}). Correct filter_subject.`,
    );
  }
}

/** A stream's subjects and those of all that it copies. Undefined if some are renamed, or in another account. */
function subjectsReaching(stream: Config, streams: Members<StreamInfo>): string[] | undefined {
  const reached = new Set([stream]);
  for (const config of reached) {
    if (config.subject_transform) return undefined;
    for (const { name, external, subject_transforms: transforms } of originsOf(config)) {
      if (external || transforms) return undefined;
      const origin = streams.get(String(name))?.after;
      if (origin) reached.add(origin);
    }
  }
  return [...reached].flatMap(({ subjects }) => textsIn(subjects));
}

function replicaFault(config: Config, parent: Config): string | undefined {
  const [own, theirs] = [Number(config.num_replicas ?? 0), replicasOf(parent)];
  if (own <= theirs && (own === 0 || own === theirs || parent.retention === undefined)) return undefined;
  return `The consumer has ${formatCount(own, "replica")} and its stream ${theirs}, which NATS refuses. Leave the consumer's num_replicas out to follow the stream.`;
}

function checkCount(items: Item[], { stream, config, members, limits, findings }: Family): void {
  const count = [...members.values()].filter(({ after }) => after).length;
  const bounds = [
    { most: Number(config.max_consumers ?? -1), owner: nameOf(stream) },
    { most: limits?.max_consumers ?? -1, owner: "The account" },
  ];
  const bound = bounds.find(({ most }) => most > 0 && count > most);
  if (!bound) return;
  for (const item of items.filter(creates)) {
    findings.block(
      item,
      "limit",
      `${bound.owner} allows ${formatCount(bound.most, "consumer")} on a stream (max_consumers), and this plan would leave ${count}. Remove some, or raise the limit.`,
    );
  }
}

function checkWorkQueue(items: Item[], { stream, members, findings }: Family): void {
  const index = (when: "before" | "after") => {
    const filters = new SubjectIndex<Member<ConsumerInfo>>();
    for (const member of members.values()) {
      const config = member[when];
      const counts = !member.info || (!member.info.config.direct && !member.info.config.sourcing);
      if (config && counts) for (const filter of filtersOf(config)) filters.add(filter, member);
    }
    return (config: Config, self: string | undefined) =>
      filtersOf(config).flatMap((filter) =>
        [...filters.overlapping(filter)].map(({ owner }) => owner).filter(({ name }) => name !== self),
      );
  };
  const [heldBefore, heldAfter] = [index("before"), index("after")];
  for (const item of items) {
    const config = item.target?.config ?? {};
    const { consumer } = item.definition;
    const conflict = (detail: string) =>
      findings.block(item, "conflict", `${nameOf(stream)} is a work queue, ${detail}`);
    if (config.ack_policy !== undefined && config.ack_policy !== "flow_control")
      conflict("whose consumers need ack_policy: explicit.");
    if (config.deliver_policy !== undefined) conflict("whose consumers need deliver_policy: all.");
    const [rival] = heldAfter(config, consumer);
    if (rival)
      conflict(
        `so filters may not overlap, and this one overlaps that of ${nameOf(rival, "consumer")}. Narrow one of the two.`,
      );
    // Parking a consumer on another filter would move it past its messages, so a swap is left to the user.
    const handsOver =
      item.found && updates(item) && heldAfter(item.found.config, consumer).some((taker) => updates(taker.item));
    if (!rival && handsOver && heldBefore(config, consumer).some((giver) => updates(giver.item))) {
      conflict(
        "and this consumer both gives up and takes over subjects. Apply the narrower filters first, then the wider ones.",
      );
    }
  }
}

/** A stream's new limits must suit the consumers that the plan does not change. */
function checkLeftBehind(item: Item, future: Future, findings: Findings): void {
  const { found, target } = item;
  if (!found || !target || !item.fields.some(({ path }) => path === "consumer_limits" || path === "num_replicas"))
    return;
  const stream = future.streams(found.account).get(found.stream);
  const members = [...((stream && future.consumers(found.account, stream, item, findings))?.values() ?? [])];
  const limitsChange = !equal(found.config.consumer_limits, target.config.consumer_limits);
  for (const member of members) {
    if (!member.after || member.item?.writes) continue;
    const name = nameOf(member, "consumer");
    const above = limitsChange ? exceeded(member.after, target.config, found.account.server.version) : [];
    if (above.length > 0) {
      findings.block(
        item,
        "limit",
        `${name} has a higher ${listSome(above)} than the new consumer_limits allow. Lower it there first, or set a higher limit.`,
      );
    }
    const fault =
      member.info && isUsersConsumer(member.info.config) && member.item && replicaFault(member.after, target.config);
    if (fault) findings.block(item, "conflict", `${name}: ${fault}`);
  }
}

/** NATS 2.10 reads a limit that is not set as a limit of 0. */
export function exceeded(consumer: Config, stream: Config, version: string): string[] {
  if (atLeast(version, "2.11")) return aboveStreamLimits(consumer, stream);
  const [limits = {}] = objectsIn(stream.consumer_limits);
  return ["max_ack_pending", "inactive_threshold"].filter(
    (key) => Number(consumer[key] ?? 0) > Number(limits[key] ?? 0),
  );
}
