import {
  type Action,
  type Change,
  countedAction,
  countedHazards,
  type FieldChange,
  type Hazard,
  type RecoversFrom,
  type Summary,
} from "@headgate/shared/contract";
import { type FieldType, formatValue, HIDDEN } from "@headgate/shared/fields";
import { fieldAt } from "@headgate/shared/kinds";
import {
  approximateSize,
  canonicalJson,
  equal,
  formatCount,
  formatDuration,
  isObject,
  type Json,
  own,
} from "@headgate/shared/values";
import type { Style, Tone } from "../output/style.ts";
import { shortTime, wrap } from "../output/text.ts";

/** A tenant's change, or the part of one that a fleet's group has. */
export type ShownChange = Pick<Change, "address" | "action" | "deferred" | "fields" | "hazards"> & Partial<Change>;

export const LOOKS: Record<Action, { mark: string; tone: Tone }> = {
  create: { mark: "+", tone: "green" },
  update: { mark: "~", tone: "yellow" },
  replace: { mark: "±", tone: "magenta" },
  delete: { mark: "-", tone: "red" },
  import: { mark: "←", tone: "cyan" },
  move: { mark: "→", tone: "cyan" },
  forget: { mark: "○", tone: "dim" },
  restore: { mark: "↺", tone: "magenta" },
  purge: { mark: "-", tone: "red" },
  "delete-message": { mark: "-", tone: "red" },
  "skip-message": { mark: "»", tone: "yellow" },
  reset: { mark: "«", tone: "yellow" },
  pause: { mark: "‖", tone: "cyan" },
  resume: { mark: "›", tone: "cyan" },
};

const INDENT = "    ";
/** A longer list gets a line for each item. */
const LONGEST_INLINE = 60;

/** "2 to create, 1 to delete, 7 unchanged". */
export function summaryText(summary: Summary, style: Style): string {
  const parts = Object.entries(LOOKS).flatMap(([action, { tone }]) => {
    const count = summary[action as Action] ?? 0;
    return count > 0 ? [style[tone](countedAction(action as Action, count))] : [];
  });
  return [...parts, ...(summary.unchanged > 0 ? [`${formatCount(summary.unchanged)} unchanged`] : [])].join(", ");
}

/** In a group of several `tenants`, the figures are sums. */
export function changeLines(change: ShownChange, style: Style, blockedBy: string[] = [], tenants = 1): string[] {
  const { mark, tone } = LOOKS[change.action];
  const notes = [
    change.from && `from ${change.from}`,
    change.parent && `backs ${change.parent}`,
    change.migration === "planned" && "by migration, keeping its messages",
    change.recoversFrom && recoveryText(change.recoversFrom, tenants),
    change.protected && "protected",
    change.deferred && "waits until it is there",
  ].filter(Boolean);
  const head = [
    `${style[tone](mark)} ${style.bold(change.address)}`,
    style[tone](change.action) + style.dim(notes.map((note) => ` · ${note}`).join("")),
    blockedBy.length > 0 && style.red(style.bold(`✗ blocked: ${blockedBy.join(", ")}`)),
  ];
  const width = change.fields.reduce((most, { path }) => Math.max(most, Math.min(path.length, 32)), 0);
  return [
    head.filter(Boolean).join("  "),
    ...change.fields.flatMap((field) => fieldLines(change.address, field, width, style)).map((line) => INDENT + line),
    ...change.hazards.flatMap((hazard) => hazardLines(hazard, style, tenants)),
  ];
}

function recoveryText({ messages, asOf }: RecoversFrom, tenants: number): string {
  const minutes = Math.floor((Date.now() - Date.parse(asOf)) / 60_000);
  const age = minutes < 1 ? "under a minute" : formatDuration(BigInt(minutes) * 60_000_000_000n);
  return `${formatCount(messages, "message")}${tenants > 1 ? " in all, the oldest" : ""} as of ${shortTime(asOf)}, ${age} old`;
}

function fieldLines(address: string, field: FieldChange, width: number, style: Style): string[] {
  const { path, before, after } = field;
  const type = fieldAt(address, path);
  const notes = [
    field.forcesReplace ? style.magenta("  (forces a replace)") : "",
    field.drift ? style.yellow("  (drift: changed outside Headgate)") : "",
  ].join("");
  // An application's value must not end up in a pipeline's log or a pull request.
  const hides = field.hidden !== undefined && (field.hidden || !style.onScreen);
  const [was, is] = [hides ? HIDDEN : (before ?? undefined), after ?? undefined];
  const parts = partLines(type, was, is, style);
  if (!parts) return [valueLine(path.padEnd(width), type, was, is, style) + notes];
  const mark = was === undefined ? style.green("+") : is === undefined ? style.red("-") : style.yellow("~");
  return [`${mark} ${path}${notes}`, ...parts.map((line) => INDENT + line)];
}

type Side = Json | undefined;

function valueLine(name: string, type: FieldType | undefined, was: Side, is: Side, style: Style): string {
  const label = name && `${name}  `;
  const [old, fresh] = [was, is].map((value) => formatValue(type, value ?? null)) as [string, string];
  if (was === undefined) return `${style.green("+")} ${label}${style.green(fresh)}`;
  if (is === undefined) return `${style.red("-")} ${label}${style.red(old)}`;
  return `${style.yellow("~")} ${label}${style.red(old)} ${style.dim("→")} ${style.green(fresh)}`;
}

/** Lists item by item and maps key by key; undefined for a value that reads best on one line. */
function partLines(type: FieldType | undefined, was: Side, is: Side, style: Style): string[] | undefined {
  if (isObject(was) && isObject(is)) {
    const keys = Object.keys({ ...was, ...is }).filter((key) => !equal(own(was, key), own(is, key)));
    const typeOf = (key: string) => (type?.type === "object" ? own(type.fields, key) : undefined);
    return keys.map((key) => valueLine(key, typeOf(key), own(was, key), own(is, key), style));
  }
  const [had, has] = [was ?? [], is ?? []];
  if (!Array.isArray(had) || !Array.isArray(has) || (type?.type === "list" && type.ordered)) return undefined;
  if (!(was && is) && formatValue(type, was ?? is ?? null).length <= LONGEST_INLINE) return undefined;
  const item = type?.type === "list" ? type.item : undefined;
  const [gone, added] = [without(had, has), without(has, had)];
  if (gone.length + added.length === 0) return undefined;
  const kept = had.length - gone.length;
  return [
    ...gone.map((value) => valueLine("", item, value, undefined, style)),
    ...added.map((value) => valueLine("", item, undefined, value, style)),
    ...(kept > 0 ? [style.dim(`  ${formatCount(kept)} unchanged`)] : []),
  ];
}

function without(items: Json[], others: Json[]): Json[] {
  const known = new Set(others.map(canonicalJson));
  return items.filter((item) => !known.has(canonicalJson(item)));
}

function hazardLines(
  { code, detail, recoverable, snapshotBytes, unrecoverableReason }: Hazard,
  style: Style,
  tenants: number,
): string[] {
  const size = snapshotBytes === undefined ? "" : ` of ${approximateSize(snapshotBytes)}`;
  const taken = tenants > 1 ? `snapshots${size && `${size} in all`} are` : `a snapshot${size} is`;
  const undo = recoverable
    ? style.green(`Recoverable: ${taken} taken first.`)
    : recoverable === false && `Not recoverable. ${unrecoverableReason ?? ""}`.trim();
  const lines = [
    ...wrap(`${code}: ${detail}`, style.width - 7).map((line) => style.red(line)),
    ...(undo ? wrap(undo, recoverable ? Number.POSITIVE_INFINITY : style.width - 7) : []),
  ];
  return lines.map((line, index) => `${INDENT}${index === 0 ? style.red(style.bold("!")) : " "} ${line}`);
}

const totalOf = (hazards: Hazard[], key: "connections" | "copies") =>
  hazards.reduce((sum, hazard) => sum + (hazard[key] ?? 0), 0);
const kindOf = ({ address }: { address: string }) => address.split("/")[0];

/** "2 hazards, discarding 90 messages", or undefined if there is none. */
export function hazardsText(changes: Pick<ShownChange, "address" | "hazards">[]): string | undefined {
  const hazards = changes.flatMap((change) => change.hazards);
  if (hazards.length === 0) return undefined;
  const [lost, again, skipped] = (["data-loss", "replay", "skip"] as const).map((code) =>
    countedHazards(hazards, code),
  );
  const [connections, copies] = [totalOf(hazards, "connections"), totalOf(hazards, "copies")];
  // One client may be counted by its user's hazard and by its account's.
  const overlap = new Set(changes.filter((change) => totalOf(change.hazards, "connections")).map(kindOf)).size > 1;
  const isBound = overlap || hazards.some((hazard) => hazard.connections && hazard.accuracy === "at-most");
  return [
    formatCount(hazards.length, "hazard"),
    lost && `discarding ${lost}`,
    again && `delivering ${again} again`,
    skipped && `skipping ${skipped}`,
    connections && `closing ${isBound ? "up to " : ""}${formatCount(connections, "connection")}`,
    copies && `stalling ${formatCount(copies)} ${copies === 1 ? "copy" : "copies"}`,
  ]
    .filter(Boolean)
    .join(", ");
}
