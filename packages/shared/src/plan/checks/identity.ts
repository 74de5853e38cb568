import { describePlace, invalidAt, placeKey, type Resolved } from "../../resolve/index.ts";
import { listSome, nearest, quote } from "../../values/index.ts";
import { objectKey } from "../compare/pair.ts";
import { append, type Future } from "../future.ts";
import {
  type Account,
  deletes,
  type Findings,
  type Found,
  type Item,
  isConsumer,
  type Pair,
  type PlanInput,
} from "../item.ts";
import { isUsersConsumer } from "../kinds/index.ts";
import { type Info, isSameCreation } from "../live.ts";
import { metadataOf, OWNER_KEY } from "../record.ts";

const OUTAGES_LISTED = 100;

/** A managed resource that cannot be observed blocks the plan; a server still to come only warns. */
export function checkReach(items: Item[], { documents }: Resolved, findings: Findings): void {
  const listed = new Map<unknown, number>();
  const awaited = new Set<string>();
  for (const item of items) {
    if (item.outage) {
      const { cause, place } = item.outage;
      listed.set(cause, (listed.get(cause) ?? 0) + 1);
      if ((listed.get(cause) ?? 0) <= OUTAGES_LISTED) {
        // A place that cannot be used at all is a fault in the definition that names it.
        const site = cause.code === "invalid" && place === item.definition.place ? item.desired?.site : undefined;
        const at =
          site && invalidAt(documents, { ...site, pointer: `${site.pointer}/connection` }, cause.detail, item.address);
        findings.block(item, cause.code, cause.detail, { ...at, connection: place.profile });
      }
    }
    const { place } = item.definition;
    if (item.deferred && item.account?.assumed && !awaited.has(placeKey(place))) {
      awaited.add(placeKey(place));
      const detail = `The connection ${describePlace(place)} is not there yet, so the run will wait for it. ${item.deferred}`;
      findings.warnings.push({ code: "deferred", address: item.address, connection: place.profile, detail });
    } else if (item.deferred && !item.account?.assumed && !item.parent?.deferred)
      findings.warn(item, "deferred", `${item.deferred} The run will wait for it.`);
  }
}

/** Who owns what: one object has one address, and nothing is taken over unasked. */
export function checkIdentity(
  changed: Item[],
  everything: Pair[],
  future: Future,
  input: PlanInput,
  findings: Findings,
): void {
  const claims = indexClaims(future.items);
  const planned = new Set(future.items.map(({ address }) => address));
  const outside = new Map(
    everything.flatMap(({ address, record }) =>
      record && !planned.has(address)
        ? [[`${record.created} ${record.definition.stream} ${record.definition.consumer}`, address]]
        : [],
    ),
  );
  const twins = new Map<string, string[]>();
  if (planned.size < everything.length) {
    for (const { address, desired } of everything)
      if (desired && !planned.has(address)) append(twins, objectKey(desired.definition), address);
  }

  for (const item of changed) {
    const { found, occupant, definition, account, desired } = item;
    const held = occupant ?? (item.action === "import" ? found : undefined);
    const rivals = [
      ...(desired && account ? (claims.get(account)?.get(claimKey(definition)) ?? []) : [])
        .filter(
          (other) =>
            other !== item &&
            (other.desired
              ? claimKey(other.definition) === claimKey(definition)
              : item.action === "import" && deletes(other)),
        )
        .map(({ address }) => address),
      ...(desired && !item.guest ? (twins.get(objectKey(definition)) ?? []) : []),
    ];
    const holder = held && outside.get(`${held.info.created} ${held.stream} ${held.consumer}`);
    if (holder || rivals.length > 0) {
      const others = listSome([...new Set(holder ? [holder, ...rivals] : rivals)]);
      findings.block(
        item,
        "conflict",
        `${item.address} and ${others} are the same object on the server, ${quote(definition.consumer ?? definition.stream)}. Give one of them another config.name or connection.`,
      );
    } else if (occupant && !isVacated(occupant, claims))
      findings.block(item, "exists", existsDetail(item, occupant, input.owner));

    if (found && item.action !== "forget") checkOwner(item, found, input.owner, findings);
    if (found && (item.action === "import" || (item.action === "replace" && desired?.adopt === "only")))
      checkAdoption(item, found, findings);
    if (item.missing) reportMissing(item, findings);
    if (isConsumer(item) && desired && account) checkStreamExists(item, account, future, input, findings);
  }
  for (const item of future.items) {
    if (
      item.action === "none" &&
      isConsumer(item) &&
      item.desired &&
      item.account &&
      item.parent?.action === "delete"
    ) {
      checkStreamExists(item, item.account, future, input, findings);
    }
    if (
      item.found &&
      item.record?.created &&
      !item.record.marked &&
      !isSameCreation(item.record.created, item.found.info.created, item.found.account.server.version) &&
      item.action !== "import"
    ) {
      findings.warn(
        item,
        "recreated",
        `${item.address} has another creation time than at the last apply. It may have been deleted and made again outside Headgate.`,
      );
    }
  }
}

const claimKey = ({ stream, consumer = "" }: { stream: string; consumer?: string }) => `${stream} ${consumer}`;

function indexClaims(items: Item[]): Map<Account, Map<string, Item[]>> {
  const claims = new Map<Account, Map<string, Item[]>>();
  const claim = (account: Account, key: string, item: Item) => {
    const byName = claims.get(account) ?? new Map<string, Item[]>();
    claims.set(account, byName);
    if (byName.get(key)?.at(-1) !== item) append(byName, key, item);
  };
  for (const item of items) {
    if (item.desired && item.account) claim(item.account, claimKey(item.definition), item);
    if (item.found && deletes(item)) claim(item.found.account, claimKey(item.found), item);
  }
  return claims;
}

function isVacated(occupant: Found, claims: Map<Account, Map<string, Item[]>>): boolean {
  const claimants = claims.get(occupant.account)?.get(claimKey(occupant)) ?? [];
  return claimants.some((other) => deletes(other) && other.found?.info.created === occupant.info.created);
}

function describeOwner(mark: string, owner: string): string {
  const [installation, tenant = mark] = mark.split("/");
  return owner.startsWith(`${installation}/`)
    ? `the tenant ${quote(tenant)}`
    : `the tenant ${quote(tenant)} of another Headgate installation (${quote(mark)})`;
}

function existsDetail(item: Item, occupant: Found, owner: string): string {
  const mark = metadataOf(occupant.info.config)[OWNER_KEY];
  const name = `${quote(occupant.consumer ?? occupant.stream)} already exists on ${describePlace(occupant.place)}`;
  if (item.action === "replace")
    return `${name}, so ${item.address} cannot be recreated there. Choose another name, or remove that one first.`;
  const why =
    mark && mark !== owner
      ? `is managed by ${describeOwner(mark, owner)}`
      : item.record
        ? "is not the one that Headgate made"
        : "is not managed";
  return `${name} and ${why}. Set adopt: true to import it, or choose another name.`;
}

function checkOwner(item: Item, found: Found, owner: string, findings: Findings): void {
  const mark = metadataOf(found.info.config)[OWNER_KEY];
  if (mark && mark !== owner)
    findings.risk(item, { code: "takeover", detail: `It is marked as managed by ${describeOwner(mark, owner)}.` });
}

/** Another owner's mark also holds where a change to something else discards its messages, or its position. */
export function checkSideEffects(changed: Item[], future: Future, { owner }: PlanInput, findings: Findings): void {
  for (const item of changed) {
    const touched = new Map<string, Info | undefined>();
    for (const { victim, consumers = [] } of findings.risks.get(item) ?? []) {
      if (victim) touched.set(`the stream ${victim.stream}`, future.streams(victim.account).get(victim.stream)?.info);
      const { found } = item;
      const stream = found && consumers.length > 0 && future.streams(found.account).get(found.stream);
      const members = stream ? future.consumers(found.account, stream, item, findings) : undefined;
      for (const name of consumers) touched.set(`the consumer ${name}`, members?.get(name)?.info);
    }
    for (const [what, info] of touched) {
      const mark = metadataOf(info?.config ?? {})[OWNER_KEY];
      if (!mark || mark === owner) continue;
      const detail = `It causes a loss to ${what}, which is marked as managed by ${describeOwner(mark, owner)}.`;
      findings.risk(item, { code: "takeover", detail });
    }
  }
}

function checkAdoption(item: Item, found: Found, findings: Findings): void {
  const fixed = item.fields.filter(({ forcesReplace }) => forcesReplace).map(({ path }) => path);
  if (fixed.length > 0 || item.action === "replace") {
    findings.block(
      item,
      "conflict",
      `${item.address} exists with another ${listSome(fixed) || "stream"}, which NATS cannot change in place, and adopting never recreates. Make the definition match it.`,
    );
  }
  if (found.consumer !== undefined && !isUsersConsumer(found.info.config)) {
    findings.block(
      item,
      "conflict",
      `${quote(found.consumer)} is ephemeral or the server's own, so it cannot be adopted. Choose another name.`,
    );
  }
}

function reportMissing(item: Item, findings: Findings): void {
  const place = describePlace(item.record?.definition.place ?? item.definition.place);
  if (item.action === "forget") {
    findings.warn(
      item,
      "already-gone",
      `The ${item.address} that Headgate managed is no longer on ${place}, so only its record goes.`,
    );
    return;
  }
  const effect =
    item.action === "create" ? "Applying creates it again, empty" : "Applying adopts the one that takes its place";
  findings.risk(item, {
    code: "missing",
    detail: `It was applied before, and is gone from ${place}. ${effect}. Check first that the connection points at the right server.`,
  });
}

function checkStreamExists(
  item: Item,
  account: Account,
  future: Future,
  { resolved }: PlanInput,
  findings: Findings,
): void {
  const { definition, desired, parent } = item;
  const streams = future.streams(account);
  const address = `stream/${item.address.slice("consumer/".length).split(".")[0]}`;
  if (streams.get(definition.stream)?.after || parent?.action === "unknown" || resolved.unresolved.has(address)) return;
  if (!parent && item.deferred) return;
  if (item.guest) {
    findings.block(
      item,
      "conflict",
      `${item.address}, from ${definition.document}, reads a stream that this plan deletes. Remove it first, or widen the scope.`,
    );
    return;
  }
  const similar = nearest(
    definition.stream,
    [...streams.values()]
      .filter(({ after }) => after)
      .slice(0, 1000)
      .map(({ name }) => name),
  );
  const detail = resolved.desired.has(address)
    ? `${address} is not on ${describePlace(definition.place)}, and this plan does not create it there. Apply it first, or include it.`
    : `${item.address} reads ${address}, which ${parent ? "this plan deletes" : "no document defines and the server does not have"}.${similar && !parent ? ` The nearest is ${similar}.` : ""} Define the stream, or remove the consumer.`;
  const site = desired?.site ?? { document: definition.document, pointer: "" };
  findings.blockers.push(
    invalidAt(resolved.documents, { ...site, pointer: `${site.pointer}/stream` }, detail, item.address),
  );
}
