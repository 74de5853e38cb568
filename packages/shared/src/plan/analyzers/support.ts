import { faultsIn, OLDEST_SERVER, unsupportedIn } from "../../fields/index.ts";
import { describePlace, invalidAt, placeKey } from "../../resolve/index.ts";
import { atLeast, byteLength } from "../../values/index.ts";
import { hasMetadata } from "../diff/fields.ts";
import { onlyRelabels, updates } from "../item.ts";
import type { Analysis } from "../kind.ts";

/** The server's limit, less room for its own keys and the owner mark. */
const MAX_LABEL_BYTES = 127 * 1024;

/** What the server's version and size allow, and whether the final config agrees with itself. */
export function checkSupport({ written, input: { resolved }, kinds, findings }: Analysis): void {
  for (const item of written) {
    const { account, behaviour, target, definition, desired } = item;
    if (!account || !target) continue;
    const { version } = account.server;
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
    const size = Object.entries(definition.labels).reduce((sum, [key, value]) => sum + key.length + value.length, 0);
    if (size * 3 > MAX_LABEL_BYTES && byteLength(Object.entries(definition.labels).flat().join("")) > MAX_LABEL_BYTES) {
      findings.block(
        item,
        "limit",
        `The labels of ${item.address} are larger than the 128 KiB that NATS stores. Shorten them.`,
      );
    }
    if (item.found && onlyRelabels(item)) continue;
    const sent = { ...target.config };
    for (const key of target.derived) delete sent[key];
    // What the server holds today, it has accepted.
    const accepted = updates(item) ? faultsIn(behaviour.constraints, item.found?.config ?? {}) : [];
    for (const { field, detail } of faultsIn(behaviour.constraints, sent)) {
      if (accepted.some((fault) => fault.detail === detail)) continue;
      const site = desired?.site ?? { document: definition.document, pointer: "" };
      const pointer = site.pointer + (kinds[definition.kind].pointerOf?.(field) ?? `/config/${field}`);
      findings.blockers.push(invalidAt(resolved.documents, { ...site, pointer }, detail, item.address));
    }
  }
}

/** Once for each place: NATS 2.9 has nowhere to keep labels. */
export function checkLabelSupport({ items, findings }: Analysis): void {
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
