import { type Config, faultsOf, isBucket, OLDEST_SERVER, serverRefuses, unsupportedIn } from "../../fields/index.ts";
import { describePlace, invalidAt, placeKey, type Resolved } from "../../resolve/index.ts";
import { atLeast, byteLength } from "../../values/index.ts";
import { bucketPath } from "../changes.ts";
import { hasMetadata } from "../compare/fields.ts";
import { type Findings, type Item, updates } from "../item.ts";
import { BEHAVIOURS } from "../kinds/index.ts";
import type { Server } from "../live.ts";

/** The server's limit, less room for its own keys and the owner mark. */
const MAX_LABEL_BYTES = 127 * 1024;

/** What the server's version and size allow, and whether the final config agrees with itself. */
export function checkSupport(written: Item[], resolved: Resolved, findings: Findings): void {
  for (const item of written) {
    const { account, target, definition, desired } = item;
    if (!account || !target) continue;
    const { version, clustered } = account.server;
    const behaviour = BEHAVIOURS[definition.kind];
    const on = () => `${describePlace(definition.place)} runs NATS ${version}`;
    if (!atLeast(version, OLDEST_SERVER))
      findings.block(item, "unsupported", `Headgate needs NATS ${OLDEST_SERVER} or later, and ${on()}.`);
    for (const { path, since } of unsupportedIn(behaviour.table, target.config, version)) {
      findings.block(
        item,
        "unsupported",
        `${path} needs NATS ${since}, and ${on()}. Upgrade the server, or remove the field.`,
      );
    }
    if (!clustered && Number(target.config.num_replicas) > 1) {
      findings.block(
        item,
        "unsupported",
        `num_replicas: ${target.config.num_replicas} needs a cluster, and ${describePlace(definition.place)} is a single server. Set it to 1.`,
      );
    }
    const size = Object.entries(definition.labels).reduce((sum, [key, value]) => sum + key.length + value.length, 0);
    if (size * 3 > MAX_LABEL_BYTES && byteLength(Object.entries(definition.labels).flat().join("")) > MAX_LABEL_BYTES) {
      findings.block(
        item,
        "limit",
        `The labels of ${item.address} are larger than the 128 KiB that NATS stores. Shorten them.`,
      );
    }
    if (item.found && item.fields.every(({ path }) => path.startsWith("labels."))) continue;
    checkFlags(item, target.config, account.server, findings);
    const sent = { ...target.config };
    for (const key of target.derived) delete sent[key];
    // What the server holds today, it has accepted.
    const accepted = updates(item) ? faultsOf(behaviour.rules, item.found?.config ?? {}) : [];
    for (const { field, detail } of faultsOf(behaviour.rules, sent)) {
      if (accepted.some((fault) => fault.detail === detail)) continue;
      const site = desired?.site ?? { document: definition.document, pointer: "" };
      const own = isBucket(definition.kind) ? bucketPath(definition.kind, field) : field;
      const pointer = site.pointer + (own ? `/config/${own}` : "/backingStream/config");
      findings.blockers.push(invalidAt(resolved.documents, { ...site, pointer }, detail, item.address));
    }
  }
}

function checkFlags(item: Item, config: Config, server: Server, findings: Findings): void {
  const unsupported = (detail: string) => findings.block(item, "unsupported", `NATS ${server.version} ${detail}`);
  const turnsOnTtl = updates(item) && config.allow_msg_ttl && !item.found?.config.allow_msg_ttl;
  if (turnsOnTtl && serverRefuses(server, "refusesTurningOnTtl"))
    unsupported("cannot turn allow_msg_ttl on for a stream that exists. Upgrade to 2.11.2.");
  if (config.allow_msg_schedules && config.discard === "new" && serverRefuses(server, "refusesSchedulesWithDiscardNew"))
    unsupported("takes no allow_msg_schedules with discard: new. Set discard: old.");
}

/** Once for each place: NATS 2.9 has nowhere to keep labels. */
export function checkLabelSupport(items: Item[], findings: Findings): void {
  const warned = new Set<string>();
  for (const item of items) {
    const { account, definition, desired } = item;
    if (!desired || !account || hasMetadata(account.server.version) || warned.has(placeKey(definition.place))) continue;
    if (Object.keys(definition.labels).length === 0) continue;
    warned.add(placeKey(definition.place));
    findings.warn(
      item,
      "labels-not-stored",
      `${describePlace(definition.place)} runs NATS ${account.server.version}, which has no metadata. Labels are kept in Headgate, and written once it runs 2.10.`,
    );
  }
}
