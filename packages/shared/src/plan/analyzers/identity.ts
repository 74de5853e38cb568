import { serverDoes } from "../../fields/index.ts";
import { SCHEMAS } from "../../kinds/index.ts";
import { describePlace, localKey, ownNameOf } from "../../resolve/index.ts";
import { append, listSome, quote } from "../../values/index.ts";
import { type Account, deletes, type Findings, type Found, type Item, replaceCauses } from "../item.ts";
import type { Analysis } from "../kind.ts";
import { isSameCreation } from "../observe/observation.ts";
import { objectKey } from "../pair/pair.ts";
import { metadataOf, OWNER_KEY } from "../record.ts";

/** Who owns what: one object has one address, and nothing is taken over unasked. */
export function checkIdentity({ items, changed, everything, input, findings }: Analysis): void {
  if (changed.length === 0) return;
  const claims = indexClaims(items);
  const planned = new Set(items.map(({ address }) => address));
  const outside = new Map(
    everything.flatMap(({ address, record }) =>
      record && !planned.has(address) ? [[`${record.created} ${localKey(record.definition)}`, address]] : [],
    ),
  );
  const twins = new Map<string, string[]>();
  if (planned.size < everything.length) {
    for (const { address, desired } of everything)
      if (desired && !planned.has(address)) append(twins, objectKey(desired.definition), address);
  }
  const withoutAccount = new Set(
    changed.flatMap(({ missing, definition: { kind, place } }) =>
      missing && SCHEMAS[kind].inClaims === "whole" ? place.profile : [],
    ),
  );

  for (const item of changed) {
    const { found, occupant, definition, account, desired } = item;
    const held = occupant ?? (item.action === "import" ? found : undefined);
    const rivals = [
      ...(desired && account ? (claims.get(account)?.get(localKey(definition)) ?? []) : [])
        .filter(
          (other) =>
            other !== item &&
            (other.desired
              ? localKey(other.definition) === localKey(definition)
              : item.action === "import" && deletes(other)),
        )
        .map(({ address }) => address),
      ...(desired && !item.pulledIn ? (twins.get(objectKey(definition)) ?? []) : []),
    ];
    const holder = held && outside.get(`${held.info.created} ${localKey(held)}`);
    if (holder || rivals.length > 0) {
      const others = listSome([...new Set(holder ? [holder, ...rivals] : rivals)]);
      findings.block(
        item,
        "conflict",
        `${item.address} and ${others} are the same object on the server, ${quote(ownNameOf(definition))}. Give one of them another config.name or connection.`,
      );
    } else if (occupant && !isVacated(occupant, claims))
      findings.block(item, "exists", existsDetail(item, occupant, input.owner));

    if (found && item.action !== "forget") checkOwner(item, found, input.owner, findings);
    if (found && (item.action === "import" || (item.action === "replace" && desired?.adopt === "only")))
      checkAdoption(item, findings);
    if (item.missing) reportMissing(item, withoutAccount, findings, input.mode === "recover");
  }
  for (const item of items) {
    if (
      item.behaviour.hasMetadata &&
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

function indexClaims(items: Item[]): Map<Account, Map<string, Item[]>> {
  const claims = new Map<Account, Map<string, Item[]>>();
  const claim = (account: Account, key: string, item: Item) => {
    const byName = claims.get(account) ?? new Map<string, Item[]>();
    claims.set(account, byName);
    if (byName.get(key)?.at(-1) !== item) append(byName, key, item);
  };
  for (const item of items) {
    if (item.desired && item.account) claim(item.account, localKey(item.definition), item);
    if (item.found && deletes(item)) claim(item.found.account, localKey(item.found), item);
  }
  return claims;
}

function isVacated(occupant: Found, claims: Map<Account, Map<string, Item[]>>): boolean {
  const claimants = claims.get(occupant.account)?.get(localKey(occupant)) ?? [];
  return claimants.some((other) => deletes(other) && other.found?.info.created === occupant.info.created);
}

export function describeOwner(mark: string, owner: string): string {
  const [installation, tenant = mark] = mark.split("/");
  return owner.startsWith(`${installation}/`)
    ? `the tenant ${quote(tenant)}`
    : `the tenant ${quote(tenant)} of another Headgate installation (${quote(mark)})`;
}

function existsDetail(item: Item, occupant: Found, owner: string): string {
  const mark = metadataOf(occupant.info.config)[OWNER_KEY];
  const name = `${quote(ownNameOf(occupant))} already exists on ${describePlace(occupant.place)}`;
  const mayBeOurs = mark ? mark === owner : !serverDoes(occupant.account.server.version, "storesMetadata");
  if (item.action === "replace" && item.carried === "migration" && mayBeOurs)
    return `${name}, and may be the copy that a run has made of ${item.address}. If one is under way, plan again when it has ended. If none is, compare the two before you remove either: that one may hold newer messages.`;
  if (item.action === "replace" && mark && mark !== owner)
    return `${name} and is managed by ${describeOwner(mark, owner)}, so ${item.address} cannot be recreated there. Choose another name.`;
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

function checkAdoption(item: Item, findings: Findings): void {
  const fixed = replaceCauses(item);
  if (fixed.length > 0 || item.action === "replace") {
    findings.block(
      item,
      "conflict",
      `${item.address} exists with another ${listSome(fixed) || SCHEMAS[item.definition.kind].parent?.key}, which NATS cannot change in place, and adopting never recreates. Make the definition match it.`,
    );
  }
}

function reportMissing(item: Item, withoutAccount: Set<string>, findings: Findings, isRecovery: boolean): void {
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
    item.action === "create" ? comingBack(item, withoutAccount) : "Applying adopts the one that takes its place";
  const doubt = isRecovery ? "" : " Check first that the connection points at the right server.";
  findings.risk(item, {
    code: "missing",
    detail: `It was applied before, and is gone from ${place}. ${effect}.${doubt}`,
  });
}

function comingBack({ definition: { kind, place } }: Item, withoutAccount: Set<string>): string {
  if (!SCHEMAS[kind].holdsMessages) return "Applying creates it again";
  return withoutAccount.has(place.profile)
    ? "So is its account. If the servers still have its files, it comes back with the account. Otherwise applying creates it again, empty"
    : "Applying creates it again, empty";
}
