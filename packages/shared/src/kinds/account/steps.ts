import type { Config } from "../../fields/index.ts";
import {
  type Analysis,
  creates,
  deletes,
  type Findings,
  type Item,
  type Scheduled,
  type Write,
} from "../../plan/index.ts";
import { objectNameOf, ownNameOf } from "../../resolve/index.ts";
import { equal, type Int, type Json, type JsonObject, mapValues } from "../../values/index.ts";
import { PHASE } from "../phases.ts";
import { isStream } from "../stream/behaviour.ts";
import { intakeOf } from "../stream/intake.ts";
import { afterSnapshots } from "../stream/steps/snapshots.ts";
import { Doomed } from "./hazards.ts";
import { isAccount, isAt } from "./part.ts";

/** An account makes room before what is in it changes, and takes room away afterwards. */
export function scheduleAccounts(due: Item[], { findings }: Analysis): Map<Item, Scheduled> {
  const scheduled = due
    .filter((item) => isAccount(item) && item.writes)
    .map((item): [Item, Scheduled] => {
      const within = due.filter((other) => other !== item && isAt(other, item));
      const own = writesOf(item, within);
      const doomed = findings.notes(Doomed).streams.get(item);
      const { place } = item.definition;
      const victims = Object.keys(doomed?.counted ?? {}).map((stream) => ({ place, stream }));
      const step: Scheduled = {
        writes: doomed ? whileClosed(item, own, findings) : own,
        // Lower limits must not land on a stream that has failed to get under them.
        needs: doomed ? within.filter(deletes) : own.length > 1 ? within.filter(isStream) : [],
        neededBy: own[0]?.phase === PHASE.writeAccounts ? within.filter(({ target }) => target) : undefined,
        counted: doomed?.counted,
        victims: deletes(item) && victims.length > 0 ? victims : undefined,
      };
      return [item, step];
    });
  return new Map(scheduled);
}

function writesOf(item: Item, within: Item[]): Write[] {
  const { definition, found, target, fields } = item;
  const name = objectNameOf(definition);
  if (!target) return [{ ...name, op: "delete", phase: PHASE.finishAccounts }];
  // These are no fields of its config, so they are named only in what is sent.
  const strays = fields.filter(({ path }) => path.startsWith("undeclared")).map(({ path, before }) => [path, before]);
  const write = (op: "create" | "update", phase: number, config: Config): Write => ({
    ...name,
    op,
    phase,
    body: { ...config, ...Object.fromEntries(strays) },
  });
  if (creates(item) || !found)
    return [write("create", PHASE.writeAccounts, { ...target.config, users: newUsers(within) })];
  const roomy = roomiest(found.config, target.config);
  const first = write("update", PHASE.writeAccounts, roomy);
  return equal(roomy, target.config) ? [first] : [first, write("update", PHASE.finishAccounts, target.config)];
}

/** A new account's first JWT has its users, which spares the servers a JWT for each. Their own steps then record them. */
function newUsers(within: Item[]): JsonObject {
  const users = within.filter((item) => item.definition.kind === "user" && creates(item));
  return Object.fromEntries(users.map(({ definition, target }) => [ownNameOf(definition), target?.config ?? {}]));
}

/** The limits that a stream's own change may have to get under first, or that shut Headgate out. */
const FOR_STREAMS = ["disk_storage", "mem_storage", "streams", "disk_max_stream_bytes", "mem_max_stream_bytes"];
const FOR_CLIENTS = ["conn", "subs", "payload"];

/** `after`, with each of these limits at the higher of its two values. */
function keptHigh(before: Config, after: Config, keys: string[]): Config {
  const config = { ...after };
  for (const key of keys) {
    const [was, is] = [before[key], after[key]] as (Int | undefined)[];
    if (was === undefined) delete config[key];
    else if (is !== undefined && is >= 0 && (was < 0 || was > is)) config[key] = was;
  }
  return config;
}

/** The new config, with room for all that either allows. */
function roomiest(before: Config, after: Config): Config {
  const forStreams = (was: Config, is: Config, prefix: string) => {
    const config = keptHigh(
      was,
      is,
      FOR_STREAMS.map((name) => prefix + name),
    );
    if (!was[`${prefix}max_bytes_required`]) delete config[`${prefix}max_bytes_required`];
    return config;
  };
  const config = keptHigh(
    before,
    after,
    FOR_CLIENTS.map((name) => `limits.${name}`),
  );
  const [was, is] = [before, after].map((each) => each["limits.tiered_limits"] as Record<string, Config> | undefined);
  // A JWT has either tiers or plain limits, so between those there is no middle.
  if (!was || !is) return was || is ? config : forStreams(before, config, "limits.");
  const tiers = mapValues(is, (tier, name) => (was[name] ? forStreams(was[name], tier, "") : tier));
  return { ...config, "limits.tiered_limits": { ...was, ...tiers } as Json };
}

/** Snapshots come right before the last write. Streams that are about to go take no message that theirs would lack. */
function whileClosed(item: Item, own: Write[], findings: Findings): Write[] {
  const { account, counted = {} } = findings.notes(Doomed).streams.get(item) ?? {};
  const saved = afterSnapshots(item, own.slice(-1), findings);
  const closing = Object.keys(counted).flatMap((stream): Write<"close">[] => {
    const config = account?.streams.get(stream)?.config ?? {};
    const version = account?.server.version ?? "";
    const intake = (deletes(item) || config.storage === "memory") && intakeOf(config, version);
    const name = { place: item.definition.place, stream, phase: PHASE.finishAccounts };
    return intake ? [{ ...name, op: "close", intake, version, aside: true }] : [];
  });
  const intakes = new Map(closing.map(({ stream, intake }) => [stream, intake]));
  const saving = saved.map((write) =>
    write.op === "snapshot" ? { ...write, intake: intakes.get(write.stream) } : write,
  );
  return [...own.slice(0, -1), ...closing, ...saving];
}
