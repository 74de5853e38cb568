import type { FieldChange } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import { SCHEMAS } from "../../kinds/index.ts";
import { type Definition, type Desired, keptProtection, ownNameOf, placeKey } from "../../resolve/index.ts";
import { differingKeys, normalOf } from "../behaviour.ts";
import {
  type Account,
  creates,
  deletes,
  type Found,
  hasParent,
  type Item,
  type Pair,
  type PlanInput,
  type Target,
} from "../item.ts";
import type { Kinds } from "../kind.ts";
import type { Accounts } from "../observe/accounts.ts";
import type { Location } from "../observe/locate.ts";
import type { Observation } from "../observe/observation.ts";
import { movedFrom } from "../pair/pair.ts";
import type { ManagedRecord } from "../record.ts";
import {
  acceptedDrift,
  changeIfAny,
  configChanges,
  fieldChange,
  hasMetadata,
  labelChanges,
  newFields,
  ownerChange,
  placeChange,
  recordChanges,
} from "./fields.ts";
import { type Inputs, targetOf } from "./target.ts";

export interface Deciding {
  input: PlanInput;
  kinds: Kinds;
  accounts: Accounts;
  observation: Observation;
  /** Places where something has been applied. Silence there is an outage, not a server still to come. */
  proven: ReadonlySet<string>;
}

/** Chooses the action for one pair. */
export function decide(pair: Pair, seen: Location, parent: Item | undefined, context: Deciding): Item {
  const unfinished = unfinishedAt(pair, seen, context.kinds);
  const location = without(unfinished ?? parent?.unfinished, seen);
  const { desired, record } = pair;
  const from = movedFrom(pair);
  const protection =
    desired && !from ? desired.protection : keptProtection(context.input.resolved, pair.definition, from);
  // Every key is named, so that all items share one shape: V8 is many times slower on a spread that grows later.
  const item: Item = {
    address: pair.address,
    definition: pair.definition,
    desired,
    record,
    pulledIn: pair.pulledIn,
    paths: pair.paths,
    leaves: pair.leaves,
    action: "none",
    behaviour: context.kinds[pair.definition.kind].behaviour,
    protection,
    account: location.account,
    found: undefined,
    occupant: undefined,
    unfinished,
    target: undefined,
    fields: [],
    writes: false,
    deferred: undefined,
    outage: undefined,
    missing: undefined,
    standIn: location.standIn,
    parent,
    carried: undefined,
    rebuilt: undefined,
  };
  chooseAction(item, location, context);
  if (context.input.mode === "recover" && isPresent(item)) leaveAlone(item);
  const isUnseen = item.action === "unknown" || (item.deferred && record);
  if (!isUnseen) context.kinds[item.definition.kind].decide?.(item, context.input, context.observation);
  return item;
}

function unfinishedAt({ desired, definition, record }: Pair, { own, other }: Location, kinds: Kinds) {
  const found = desired && (own ?? other);
  return found && kinds[definition.kind].isUnfinished?.(found.info, own && record) ? found : undefined;
}

/** The location as it would be without that stream, and all that is in it. */
function without(stream: Found | undefined, location: Location): Location {
  if (!stream) return location;
  const outside = (found?: Found) =>
    found?.account === stream.account && found.stream === stream.stream ? undefined : found;
  const { own, other, standIn } = location;
  return { ...location, own: outside(own), other: outside(other), standIn: outside(standIn) };
}

/** What belongs to a stream shares its fate, if that is made again or is someone else's. */
function isPresent({ action, found, occupant, parent }: Item): boolean {
  if (action === "unknown" || creates(parent)) return false;
  return Boolean(found ?? occupant) || (parent?.action === "none" && !parent.found);
}

/** A recovery changes nothing that is there, whatever has become of it. */
export function leaveAlone(item: Item): void {
  const target = item.found && { config: item.found.config, derived: [] };
  Object.assign(item, { action: "none", writes: false, fields: [], target, missing: undefined, standIn: undefined });
}

function chooseAction(item: Item, location: Location, context: Deciding): Item {
  const { desired, record, parent } = item;
  if (location.outage) {
    const { place, cause } = location.outage;
    if (cause.withheld && record) return asUnseen(item, record, context.accounts.assumedAt(place), cause.detail);
    if (!desired || record || !cause.notYet || (context.proven.has(placeKey(place)) && !cause.withheld)) {
      return Object.assign(item, { action: "unknown", outage: location.outage });
    }
    Object.assign(item, { deferred: cause.detail, withheld: cause.withheld });
    return asNew(item, desired, context.accounts.assumedAt(place));
  }
  if (!desired || !location.account) return asRemoved(item, location, context.input);
  if (location.own) return asManaged(item, desired, location.own, location, context);

  const { other } = location;
  // What stands under a replaced parent goes with it, so there is nothing to adopt.
  const doomed = deletes(parent) && parent?.found?.account === other?.account;
  const adopts = desired.adopt || context.kinds[item.definition.kind].isOurs?.(item, context.observation);
  if (record?.created && !(other && !adopts)) item.missing = true;
  if (other && adopts && !doomed) return asImported(item, other, context.input);
  if (!doomed) item.occupant = other;
  if (parent?.deferred) item.deferred = `It waits for ${parent.address}.`;
  return asNew(item, desired, location.account);
}

export function inputsOf(item: Item, account: Account, live?: Config): Inputs {
  const { definition, record, parent } = item;
  const around =
    parent?.target?.config ?? (hasParent(item) ? account.streams.get(definition.stream)?.config : undefined);
  const { version, clustered } = account.server;
  const fresh = item.action === "import" || !record || (record.created === null && live !== undefined);
  return {
    behaviour: item.behaviour,
    around: { version, clustered, name: ownNameOf(definition), parent: around },
    definition: live ? leavingOtherDrift(item, live) : definition,
    previous: item.action === "import" ? undefined : record?.definition,
    baseline: fresh ? live : record.readBack,
    live,
  };
}

/** Drift outside the pair's `paths` is treated like a field that is left to others. */
function leavingOtherDrift({ behaviour, definition, record, paths }: Item, live: Config): Definition {
  if (!paths || !record) return definition;
  const others = differingKeys(behaviour, live, record.readBack).filter((key) => !paths.has(key));
  return others.length > 0 ? { ...definition, ignore: [...definition.ignore, ...others] } : definition;
}

function asNew(item: Item, { adopt, definition }: Desired, account: Account): Item {
  const target = targetOf(inputsOf(item, account));
  if (adopt === "only") item.deferred ??= `Something else creates ${item.address}, and has not done so yet.`;
  return Object.assign(item, {
    action: adopt === "only" ? "import" : "create",
    account,
    target,
    writes: true,
    fields: newFields(item.behaviour, definition, target.config),
  });
}

function asUnseen(item: Item, record: ManagedRecord, account: Account, why: string): Item {
  const { behaviour, definition, desired } = item;
  Object.assign(item, { account, deferred: why });
  if (!desired) return Object.assign(item, { action: definition.onRemove === "keep" ? "forget" : "delete" });
  const target = targetOf(inputsOf(item, account, record.readBack));
  const last = { ...definition, account, config: record.readBack, info: { config: {}, created: "" } };
  const [before, after] = [record.definition.labels, definition.labels];
  const fields = [
    ...configChanges(behaviour, differingKeys(behaviour, record.readBack, target.config), last, target.config),
    ...Object.keys({ ...before, ...after }).flatMap((key) => changeIfAny(`labels.${key}`, before[key], after[key])),
    ...recordChanges(desired, item.protection, record),
  ];
  const action = fields.some(forcesReplace) ? "replace" : fields.length > 0 ? "update" : "none";
  return Object.assign(item, { action, target, fields });
}

function asRemoved(item: Item, { own }: Location, { mode }: PlanInput): Item {
  const kept = mode === "forget" || item.definition.onRemove === "keep";
  if (own) return Object.assign(item, { action: "delete", found: own, account: own.account, writes: true });
  // What is kept cannot outlive its parent, unless that is carried over.
  if (kept && deletes(item.parent) && !item.parent?.carried)
    return Object.assign(item, { action: "delete", account: item.parent?.found?.account });
  return Object.assign(item, { action: "forget", missing: !kept && item.record?.created ? true : undefined });
}

function asImported(item: Item, found: Found, { owner }: PlanInput): Item {
  Object.assign(item, { action: "import", found });
  return compareInPlace(item, found, owner);
}

function asManaged(item: Item, desired: Desired, found: Found, location: Location, { input, kinds }: Deciding): Item {
  const { behaviour, definition, record, parent } = item;
  const account = location.account ?? found.account;
  item.found = found;
  // Only its kind knows which part of it the joining resources are.
  if (item.pulledIn === "joined") return item;
  compareInPlace(item, found, input.owner);

  const elsewhere = placeKey(found.place) !== placeKey(definition.place);
  const identity: FieldChange[] = record ? placeChange(record.definition.place, definition.place, elsewhere) : [];
  const [before, after] = [ownNameOf(found), ownNameOf(definition)];
  if (before !== after) identity.push(fieldChange("name", before, after, { forcesReplace: true }));
  const parentKey = SCHEMAS[definition.kind].parent?.key;
  if (parentKey && found.stream !== definition.stream)
    identity.push(fieldChange(parentKey, found.stream, definition.stream, { forcesReplace: true }));
  if (creates(parent) || identity.some(forcesReplace) || item.fields.some(forcesReplace)) {
    const inputs = inputsOf(item, account);
    const target = targetOf(inputs);
    // What was left to others stays as they set it.
    const unnamed = behaviour.leftToPeople.filter(
      (key) => !(key in definition.named || key in (record?.definition.named ?? {})),
    );
    const theirs = asOthersLeftIt(item, found);
    for (const key of [...definition.ignore, ...unnamed]) setOrDelete(target.config, key, theirs[key]);
    const keys = differingKeys(behaviour, found.config, target.config);
    const fields = [
      ...changesOf(inputs, keys, found, target, record),
      ...labelChanges(definition.labels, found, record),
    ];
    Object.assign(item, { action: "replace", target, fields, writes: true, occupant: location.other });
  }
  item.fields.unshift(...identity);
  if (record) {
    const particular = kinds[definition.kind].recordChanges?.(item, record) ?? [];
    item.fields.push(...recordChanges(desired, item.protection, record), ...particular);
  }
  if (item.action === "replace") return item;
  if (item.pulledIn === "parent") return Object.assign(item, { fields: [], writes: false });
  if (record && item.paths) item.fields.push(...acceptedDrift(item, item.paths, found, record));
  if (item.standIn) item.fields.push(fieldChange("standIn", ownNameOf(item.standIn), null));
  if (movedFrom(item)) item.action = "move";
  else if (item.fields.length > 0) item.action = "update";
  return item;
}

const forcesReplace = (field: FieldChange) => field.forcesReplace;

function setOrDelete(config: Config, key: string, value: Config[string] | undefined): void {
  if (value === undefined) delete config[key];
  else config[key] = value;
}

/** What a run has left in an ignored field is nobody's choice, and keeping it would keep a stream closed for good. */
function asOthersLeftIt({ behaviour, definition, record, paths }: Item, found: Found): Config {
  // A repair of some fields would open it without the rest.
  const raw = definition.ignore.length > 0 && !paths && behaviour.beforeRun?.(found.info.config, record?.readBack);
  if (!raw) return found.config;
  const [config, before] = [{ ...found.config }, normalOf(behaviour, raw)];
  for (const key of definition.ignore) setOrDelete(config, key, before[key]);
  return config;
}

function compareInPlace(item: Item, found: Found, owner: string): Item {
  const { definition } = item;
  const record = item.action === "import" ? undefined : item.record;
  const inputs = inputsOf(item, found.account, asOthersLeftIt(item, found));
  const target = targetOf(inputs);
  const keys = differingKeys(inputs.behaviour, found.config, target.config);
  const labels = labelChanges(definition.labels, found, record).filter(({ path }) => item.paths?.has(path) ?? true);
  const mark = item.behaviour.hasMetadata ? ownerChange(found, owner, record) : undefined;
  const writesMetadata = mark !== undefined || (labels.length > 0 && hasMetadata(found.account.server.version));
  // A value that the server would only fill in during a write is no reason for one.
  const needed = keys.filter((key) => !isDormant(key, target, found, inputs));
  item.writes = needed.length > 0 || writesMetadata;
  item.target = item.writes ? target : { config: found.config, derived: [] };
  item.fields = [...changesOf(inputs, item.writes ? keys : [], found, target, record), ...labels];
  // Marking is part of every import and write, so it is listed only where it is news.
  if (mark && (mark.before !== null || (record && item.fields.length === 0))) item.fields.push(mark);
  return item;
}

function changesOf(
  { behaviour, around }: Inputs,
  keys: string[],
  found: Found,
  { config }: Target,
  record?: ManagedRecord,
) {
  const unsafe = keys.length > 0 ? behaviour.unsafeInPlace?.(found.config, config, around) : undefined;
  return configChanges(behaviour, keys, found, config, record).map((field) =>
    unsafe?.includes(field.path) ? { ...field, forcesReplace: true } : field,
  );
}

function isDormant(key: string, { derived }: Target, found: Found, { baseline }: Inputs): boolean {
  return derived.includes(key) && found.config[key] === undefined && baseline?.[key] === undefined;
}
