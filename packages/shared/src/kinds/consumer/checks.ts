import { type Config, formatValue, objectsIn, overlapIn, serverRefuses, textsIn } from "../../fields/index.ts";
import {
  type Account,
  type Analysis,
  creates,
  type Findings,
  type Item,
  type Server,
  type StreamInfo,
  updates,
} from "../../plan/index.ts";
import { ownNameOf } from "../../resolve/index.ts";
import {
  append,
  equal,
  formatCount,
  listSome,
  overlapsAny,
  quote,
  SubjectIndex,
  subjectCovers,
} from "../../values/index.ts";
import { isStream, limitsFor, originsOf, replicasOf } from "../stream/behaviour.ts";
import { Inventory, listOf, type Member, type Members, nameOf } from "../stream/inventory.ts";
import type { TierLimits } from "../stream/questions.ts";
import { aboveStreamLimits, filtersOf, isConsumer, isUsersConsumer } from "./behaviour.ts";
import { consumerFields } from "./fields.ts";
import type { ConsumerInfo } from "./questions.ts";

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
export function checkConsumers(analysis: Analysis): void {
  const { findings } = analysis;
  const inventory = Inventory.of(analysis);
  const [streams, consumers] = [analysis.written.filter(isStream), analysis.written.filter(isConsumer)];
  const families = new Map<Member<StreamInfo>, Item[]>();
  for (const item of consumers) {
    const stream = item.account && item.target && inventory.streams(item.account).get(item.definition.stream);
    if (stream?.after) append(families, stream, item);
  }
  for (const [stream, items] of families) {
    const [first] = items;
    if (!first?.account || !stream.after) continue;
    const { account } = first;
    const members = inventory.consumers({ account, stream: stream.name }, first);
    const info = account.assumed ? undefined : inventory.ask({ ask: "account", place: account.place }, first);
    if (!members) continue;
    const family = {
      account,
      stream,
      config: stream.after,
      subjects: subjectsReaching(stream.after, inventory.streams(account)),
      members,
      limits: info && limitsFor(info, stream.after),
      findings,
    };
    for (const item of items) checkOne(item, item.target?.config ?? {}, family);
    checkCount(items, family);
    if (stream.after.retention === "workqueue") checkWorkQueue(items, family);
  }
  for (const item of streams) if (updates(item)) checkLeftBehind(item, inventory, findings);
  for (const item of consumers) if (goesBeforeStream(item)) checkAheadOfStream(item, findings);
}

function checkOne(
  item: Item,
  config: Config,
  { account, stream, config: parent, subjects, limits, findings }: Family,
): void {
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
  checkAgainstVersion(item, config, subjects, account.server, findings);
  const isKnown = subjects?.length && !(stream.item?.action === "import" && stream.item.deferred);
  const stray = isKnown ? filtersOf(config).filter((filter) => !overlapsAny([filter], subjects)) : [];
  if (stray.length > 0 && !serverRefuses(account.server, "refusesStrayFilters")) {
    const detail = `${item.address} filters on ${listSome(stray)}, which ${nameOf(stream)} does not take, so no new message will match.`;
    findings.warn(item, "filter-unmatched", detail);
  }
}

function checkAgainstVersion(
  item: Item,
  config: Config,
  subjects: string[] | undefined,
  server: Server,
  findings: Findings,
): void {
  const unsupported = (detail: string) => findings.block(item, "unsupported", `NATS ${server.version} ${detail}`);
  const steps = textsIn(config.backoff).length;
  const backoffFault =
    config.max_deliver === undefined
      ? serverRefuses(server, "refusesBackoffWithoutMaxDeliver")
      : Number(config.max_deliver) <= steps && serverRefuses(server, "refusesBackoffAsLongAsMaxDeliver");
  if (steps > 0 && backoffFault) unsupported("needs a max_deliver above the number of backoff steps. Set one.");
  if (updates(item) && config.opt_start_time && serverRefuses(server, "refusesUpdatesWithStartTime"))
    unsupported("refuses every update of a consumer that has opt_start_time. Upgrade it, or rename the consumer.");
  const overlap = serverRefuses(server, "refusesOverlappingFilters") && overlapIn(filtersOf(config));
  if (overlap) unsupported(`takes no filters that overlap, as 2.12.5 does. ${overlap}`);
  const filter = serverRefuses(server, "refusesStrayFilters") && (config.filter_subject as string | undefined);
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
  const held = new SubjectIndex<Member<ConsumerInfo>>();
  for (const member of members.values()) {
    const counts = !member.info || (!member.info.config.direct && !member.info.config.sourcing);
    if (member.after && counts) for (const filter of filtersOf(member.after)) held.add(filter, member);
  }
  for (const item of items) {
    const config = item.target?.config ?? {};
    const { consumer } = item.definition;
    const conflict = (detail: string) =>
      findings.block(item, "conflict", `${nameOf(stream)} is a work queue, ${detail}`);
    if (config.ack_policy !== undefined && config.ack_policy !== "flow_control")
      conflict("whose consumers need ack_policy: explicit.");
    if (config.deliver_policy !== undefined) conflict("whose consumers need deliver_policy: all.");
    const rival = filtersOf(config)
      .flatMap((filter) => [...held.overlapping(filter)])
      .find(({ owner }) => owner.name !== consumer)?.owner;
    if (rival)
      conflict(
        `so filters may not overlap, and this one overlaps that of ${nameOf(rival, "consumer")}. Narrow one of the two.`,
      );
  }
}

const BINDS_CONSUMERS = ["consumer_limits", "num_replicas", "retention"];

/** A stream's new limits must suit the consumers that the plan does not change. */
function checkLeftBehind(item: Item, inventory: Inventory, findings: Findings): void {
  const { found, target } = item;
  if (!found || !target || !item.fields.some(({ path }) => BINDS_CONSUMERS.includes(path))) return;
  const { server } = found.account;
  const limitsChange = !equal(found.config.consumer_limits, target.config.consumer_limits);
  const turnsToInterest = target.config.retention === "interest" && found.config.retention !== "interest";
  for (const member of listOf(inventory.consumers(found, item))) {
    const name = nameOf(member, "consumer");
    // The stream is written first, so it meets each consumer as it is today.
    const odd = turnsToInterest && member.before && replicaFault(member.before, target.config);
    if (odd && server.clustered && serverRefuses(server, "refusesInterestWithOddReplicas"))
      findings.block(item, "conflict", `${name}: ${odd} Apply that before the change of retention.`);
    if (!member.after || member.item?.writes) continue;
    const above = limitsChange ? exceeded(member.after, target.config, server) : [];
    if (above.length > 0) {
      const isUnset = aboveStreamLimits(member.after, target.config).length === 0;
      const advice = isUnset
        ? `NATS ${server.version} reads a limit that is not set as 0, so set ${listSome(above)} in consumer_limits too.`
        : "Lower it there first, or set a higher limit.";
      findings.block(
        item,
        "limit",
        `${name} has a higher ${listSome(above)} than the new consumer_limits allow. ${advice}`,
      );
    }
    const fault =
      member.info && isUsersConsumer(member.info.config) && member.item && replicaFault(member.after, target.config);
    if (fault && !odd) findings.block(item, "conflict", `${name}: ${fault}`);
  }
}

/** The consumer's fields that the server holds against its stream's new `consumer_limits`. */
export function exceeded(consumer: Config, stream: Config, server: Server): string[] {
  if (!serverRefuses(server, "refusesUnsetConsumerLimits")) return aboveStreamLimits(consumer, stream);
  const [limits = {}] = objectsIn(stream.consumer_limits);
  return ["max_ack_pending", "inactive_threshold"].filter(
    (key) => Number(consumer[key] ?? 0) > Number(limits[key] ?? 0),
  );
}

/** A stream's new limits are refused while a consumer exceeds them, so that consumer is written first. */
export function goesBeforeStream({ found, parent }: Item): boolean {
  if (!found || !updates(parent) || !parent?.fields.some(({ path }) => path === "consumer_limits")) return false;
  return exceeded(found.config, parent.target?.config ?? {}, found.account.server).length > 0;
}

function checkAheadOfStream(item: Item, findings: Findings): void {
  const { found, target, parent } = item;
  if (!found || !target || !parent?.target) return;
  const { server } = found.account;
  const unset = updates(item) ? exceeded(target.config, parent.target.config, server) : [];
  if (unset.length > 0 && aboveStreamLimits(target.config, parent.target.config).length === 0) {
    const detail = `NATS ${server.version} reads a limit that is not set as 0, and ${item.address} has a ${listSome(unset)}. Set that in consumer_limits too.`;
    findings.block(parent, "limit", detail);
  }
  if (creates(item) && parent.found?.config.retention === "interest") {
    const detail = `${item.address} would be gone while ${parent.address} gets its consumer_limits, and the interest stream would drop what arrives. Apply the consumer's change first.`;
    findings.block(item, "conflict", detail);
  }
}

export function checkAdoptable({ changed, findings }: Analysis): void {
  for (const item of changed.filter(isConsumer)) {
    const { action, desired, found } = item;
    const adopts = action === "import" || (action === "replace" && desired?.adopt === "only");
    if (!adopts || !found || isUsersConsumer(found.info.config)) continue;
    const detail = `${quote(ownNameOf(found))} is ephemeral or the server's own, so it cannot be adopted. Choose another name.`;
    findings.block(item, "conflict", detail);
  }
}
