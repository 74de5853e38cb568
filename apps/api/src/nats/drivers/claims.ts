// What the drivers of an account and of its parts share.
import {
  behaviourOf,
  type ClaimInfo,
  type Config,
  differingKeys,
  formatValue,
  type Info,
  normalOf,
  notAsSeen,
  ownNameOf,
  type RequestWrite,
  type Step,
  seenOf,
  valueIn,
} from "@headgate/shared";
import type { Claims } from "../operator/jwt.ts";
import type { AccountLine } from "../operator/line.ts";
import type { Driver } from "./driver.ts";

export const infoOf = ({ sub, iat }: Claims, config: Config, key?: string): ClaimInfo => ({
  config,
  created: sub,
  issued: new Date(iat * 1000).toISOString(),
  key,
});

export function shortfall({ kind }: Step, write: RequestWrite, info: Info): string[] {
  if (write.op !== "create" && write.op !== "update") return [];
  const behaviour = behaviourOf(kind);
  const [wanted, actual] = [normalOf(behaviour, write.body), normalOf(behaviour, info.config)];
  const show = (config: Config, key: string) =>
    formatValue(behaviour.table[key], valueIn(behaviour.table, config, key));
  return differingKeys(behaviour, wanted, actual).map(
    (key) => `${key} is ${show(actual, key)}, not ${show(wanted, key)}`,
  );
}

/** Why the step no longer holds, if its object is not as the plan saw it. */
export function changedSince(step: Step, info: Info | null): string | undefined {
  const now = info ? seenOf({ info, config: normalOf(behaviourOf(step.kind), info.config) }) : undefined;
  return notAsSeen(step, now);
}

/** One kind of part of an account's JWT. `write` and `remove` edit the claims that they are given. */
export interface Part {
  /** All of its kind that Headgate has written, by name. */
  readAll(claims: Claims, line: AccountLine): Map<string, ClaimInfo>;
  /** Runs before the account is held, and gives the edit. */
  write(name: string, config: Config, line: AccountLine): Promise<(claims: Claims) => void | Promise<void>>;
  remove(claims: Claims, name: string, line: AccountLine): void | Promise<void>;
  /** Throws if the servers have taken the write, and it does not work. */
  prove?(name: string, line: AccountLine): Promise<void>;
}

export function partDriver(part: Part, answers: Driver["answers"] = {}): Driver {
  const read: Driver["read"] = async (_, name, servers) => {
    const line = servers.accountAt(name.place);
    const { claims } = await line.lookUp();
    return (claims && part.readAll(claims, line).get(ownNameOf(name))) ?? null;
  };
  return {
    through: "operator",
    answers,
    read,
    async send(_, write, servers) {
      const [line, name] = [servers.accountAt(write.place), ownNameOf(write)];
      if (write.op === "delete") return line.edit((claims) => part.remove(claims, name, line)).then(() => null);
      if (write.op !== "create" && write.op !== "update") throw new Error(`A part of an account takes no ${write.op}.`);
      const cameWithAccount = write.op === "create" && line.made && part.readAll(line.made, line).get(name);
      if (cameWithAccount) return cameWithAccount;
      const claims = await line.edit(await part.write(name, write.body, line));
      await part.prove?.(name, line);
      return part.readAll(claims, line).get(name) ?? null;
    },
    hasLanded: (step, write, info) =>
      write.op === "delete" ? !info : !!info && shortfall(step, write, info).length === 0,
    shortfall,
    async guard(servers, step, write) {
      if (!step.seen || write !== step.writes[0] || write.op === "create") return undefined;
      return changedSince(step, await servers.use(write.place, (session) => read(session, write, servers), "operator"));
    },
  };
}
