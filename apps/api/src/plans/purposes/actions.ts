import { randomUUID } from "node:crypto";
import {
  type ActionRequest,
  type AnyAction,
  BadValue,
  type Kind,
  type PlanRequest,
  pairsBehind,
  pairUp,
  parseAddress,
  parseDuration,
  parseInstant,
  quote,
  subjectFault,
} from "@headgate/shared";
import { type Actor, authorize } from "../../access/index.ts";
import { invalidAt, Problem } from "../../http/index.ts";
import { contentsOf, findRestorable, readKeptMessage, SnapshotFailure } from "../../snapshots/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { requireProfile } from "./restore.ts";
import type { PurposeRules } from "./rules.ts";

/** Purges, resets and the like, which change no definition. */
export interface Actions {
  type: "actions";
  list: AnyAction[];
  profiles: string[];
  /** As they were asked for, before a duration became a time. */
  asked?: ActionRequest[];
}

export function actionsRules({ list, profiles, asked }: Actions): PurposeRules<Actions> {
  const snapshotId = list.find((action) => action.type === "restore")?.snapshotId;
  return {
    input: { actions: { list, profiles } },
    async select({ resolved, records }) {
      const everything = pairUp(resolved, records);
      const pairs = [...new Set(list.flatMap(({ address }) => pairsBehind(everything, address)))];
      // A fault in some manifest must not hold up whoever is on call.
      return { pairs, everything, errors: [], warnings: [] };
    },
    readsSnapshots: snapshotId ? true : undefined,
    shown: () => ({ actions: asked, restores: snapshotId }),
    authorize(actor, slug) {
      if (snapshotId) authorize(actor, "admin", slug, { action: "Restoring a snapshot", ownManifests: true });
    },
    again: async ({ services, actor, state }) =>
      snapshotId ? (await republishOf(services, actor, snapshotId)).purpose : actionsOf(state, { actions: asked }),
  };
}

const STREAMS: Kind[] = ["stream", "kv", "object-store"];

/** Throws 422. */
export function actionsOf(state: TenantState, request: PlanRequest): Actions {
  const { actions: asked = [] } = request;
  const clash = (["draft", "base", "scope", "only", "mode"] as const).find(
    (key) => request[key] && request[key] !== "apply",
  );
  if (clash) throw invalidAt(`/${clash}`, `A plan with actions holds those alone. Make another plan for the ${clash}.`);
  const list = asked.map((action, index) => checked(state, action, `/actions/${index}`));
  for (const [index, action] of list.entries()) {
    const rival = list.slice(0, index).findIndex((other) => clashes(other, action));
    if (rival >= 0)
      throw invalidAt(
        `/actions/${index}`,
        `It repeats or undoes /actions/${rival}, on ${action.address}. Leave one out.`,
      );
  }
  return { type: "actions", list, profiles: [...state.profiles.keys()], asked };
}

function clashes(a: ActionRequest, b: ActionRequest): boolean {
  if (a.address !== b.address || a.connection !== b.connection) return false;
  const moves = [a, b].every(({ type }) => type === "reset" || type === "skip-message");
  return "seq" in a && "seq" in b ? BigInt(a.seq) === BigInt(b.seq) : moves;
}

function checked(state: TenantState, action: ActionRequest, pointer: string): ActionRequest {
  const { type, address, connection } = action;
  const kind = parseAddress(address)?.kind;
  const takesStream = type === "purge" || type === "delete-message";
  if (!kind || (takesStream ? !STREAMS.includes(kind) : kind !== "consumer")) {
    const wanted = takesStream
      ? "a stream or bucket, such as stream/ORDERS"
      : "a consumer, such as consumer/ORDERS.billing";
    throw invalidAt(`${pointer}/address`, `${type} takes ${wanted}, and not ${quote(address)}.`);
  }
  if (/[\s*>]/.test(address))
    throw invalidAt(`${pointer}/address`, "An action takes one resource, with no spaces or wildcards.");
  if (connection !== undefined) requireProfile(state, connection, `${pointer}/connection`);
  const reading = <T>(key: string, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      throw error instanceof BadValue ? invalidAt(`${pointer}/${key}`, error.message) : error;
    }
  };
  if (action.type === "pause") return { ...action, until: reading("until", () => untilOf(action.until)) };
  if (action.type === "reset") return { ...action, to: reading("to", () => positionOf(String(action.to))) };
  if (action.type !== "purge") return action;
  const fault = action.subject !== undefined && subjectFault(action.subject);
  if (fault) throw invalidAt(`${pointer}/subject`, `${fault} To purge every subject, leave it out.`);
  if (action.before !== undefined && action.keep !== undefined)
    throw invalidAt(`${pointer}/keep`, "A purge takes before or keep. Leave one out.");
  return action;
}

const isDate = (text: string) => /^\s*\d{4}-/.test(text);
const LONGEST_PAUSE_MS = 10 * 365 * 24 * 60 * 60_000;

function untilOf(text: string): string {
  const at = isDate(text) ? Date.parse(parseInstant(text)) : Date.now() + Number(parseDuration(text)) / 1e6;
  if (at <= Date.now()) throw new BadValue(`${quote(text)} has passed. Give a later time, or a duration such as 30m.`);
  if (at > Date.now() + LONGEST_PAUSE_MS) throw new BadValue("A pause lasts at most ten years.");
  return parseInstant(isDate(text) ? text : new Date(Math.ceil(at / 1000) * 1000).toISOString());
}

function positionOf(text: string): string {
  if (/^(start|end|\d{1,19})$/.test(text)) return text;
  if (isDate(text)) return parseInstant(text);
  throw new BadValue(
    `${quote(text)} is no position. Give a sequence, a time such as 2027-01-31T09:00:00Z, start or end.`,
  );
}

/** Undoes the deletion of one message. Also gives the tenant whose snapshot it is. */
export async function republishOf(services: Services, actor: Actor, id: string) {
  const { row, slug } = await findRestorable(services.platform.db, actor, id, { orMessage: true });
  const state = await services.stateOf(actor, slug);
  const { place, stream, state: held, definition } = contentsOf(row);
  const { subject, seq } = await readKeptMessage(services.snapshots, row).catch((error) =>
    Promise.reject(error instanceof SnapshotFailure ? new Problem(409, error.code, error.message) : error),
  );
  const connection = definition ? undefined : place.profile;
  const action: AnyAction = {
    type: "restore",
    address: row.address,
    connection,
    snapshotId: id,
    attempt: randomUUID(),
    stream,
    subject,
    seq,
    bytes: held.bytes,
  };
  const purpose: Actions = { type: "actions", list: [action], profiles: [...state.profiles.keys()] };
  return { state, purpose };
}
