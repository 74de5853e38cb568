import { setTimeout as sleep } from "node:timers/promises";
import {
  type AccountInfo,
  accountInfoOf,
  type Config,
  equal,
  formatCount,
  hasJetStream,
  type Info,
  isIntakeWrite,
  OWN_ROLE,
  type Place,
  type RequestWrite,
  type Step,
  textsIn,
  toleratedLoss,
} from "@headgate/shared";
import { ConnectionsUsedUp, NatsFailure } from "../failure.ts";
import type { Claims } from "../operator/jwt.ts";
import { type AccountLine, scopesIn, withMark } from "../operator/line.ts";
import { ownTemplate } from "../operator/login.ts";
import { deleteAccounts } from "../operator/resolver.ts";
import { hasExpired } from "../operator/validity.ts";
import { listStreams } from "../read.ts";
import { accountAnswers, accountInfoIn, PARTS, refusalToRemove } from "./account-answers.ts";
import { accountConfigOf, writeAccountConfig } from "./account-config.ts";
import { changedSince, shortfall } from "./claims.ts";
import type { Driver, Places } from "./driver.ts";
import { reopen } from "./reopen.ts";
import { requestWrite } from "./request.ts";
import { streamDriver } from "./stream.ts";
import { setScope } from "./user.ts";

const PROOF_TRIES = 8;
const PROOF_PAUSE_MS = 150;

/** From its first write on, the account that a step adopts is the profile's. */
const lineOf = (servers: Places, write: { place: Place; body?: Config }) =>
  servers.accountAt(write.place, write.body?.key as string | undefined);

export const accountDriver: Driver = {
  through: "operator",
  answers: accountAnswers,
  async read(_, name, servers) {
    const { claims } = await lineOf(servers, name).lookUp();
    return claims && accountInfoIn(claims);
  },
  async send(_, write, servers) {
    if (isIntakeWrite(write)) return servers.use(write.place, (session) => streamDriver.send(session, write, servers));
    const line = lineOf(servers, write);
    if (write.op === "delete") return remove(line);
    if (write.op !== "create" && write.op !== "update") throw new Error(`An account takes no ${write.op}.`);
    return accountInfoIn(await put(line, write.body, () => proveWorks(servers, write.place, write.body)));
  },
  hasLanded,
  shortfall: (step, write, info) => (write.aside ? [] : shortfall(step, write, info)),
  guard,
  takeBack: reopen,
};

/** A step that changes no field still has to be written, and its first write is then always sent again. */
function hasLanded(step: Step, write: RequestWrite, info: Info | null): boolean {
  if (write.op === "delete" || !info) return write.op === "delete" && !info;
  if (isIntakeWrite(write) || shortfall(step, write, info).length > 0) return false;
  return write.op === "create" || changedSince(step, info) !== undefined;
}

/** An account that has gone from the servers comes back with the claims that Headgate does not manage. */
function startOf(line: AccountLine, last: Claims | null): Claims {
  const claims = structuredClone(last) ?? { sub: line.key, iss: "", iat: 0, name: line.tenancy.slug, nats: {} };
  // The servers drop a JWT that has expired, and would drop it again.
  if (hasExpired(claims)) delete claims.exp;
  const users = [...PARTS.user.readAll(claims, line).values()].map(({ key }) => key);
  claims.nats.signing_keys &&= claims.nats.signing_keys.filter(
    (each) => typeof each === "string" || !users.includes(each.key),
  );
  for (const part of [PARTS.share, PARTS.feed])
    for (const name of part.readAll(claims, line).keys()) void part.remove(claims, name, line);
  return claims;
}

async function put(line: AccountLine, config: Config, prove: () => Promise<void>): Promise<Claims> {
  const { profile, tenancy } = line;
  const { before, claims } = await line.holding(async (live, hold) => {
    const wanted = structuredClone(live.claims) ?? startOf(line, hold.claims);
    writeAccountConfig(wanted, config);
    wanted.nats.tags = withMark(wanted, tenancy.owner);
    // Whoever had the account before can no longer log in to it.
    const former = scopesIn(wanted).filter(({ role, key }) => role === OWN_ROLE && key !== line.publicKeyOf(role));
    wanted.nats.signing_keys = wanted.nats.signing_keys?.filter((each) => !former.some((scope) => scope === each));
    setScope(wanted, line, OWN_ROLE, ownTemplate(profile.settings.domain));
    for (const stream of textsIn(config.undeclaredShares)) await PARTS.share.remove(wanted, stream, line);
    for (const name of textsIn(config.undeclaredUsers)) await PARTS.user.remove(wanted, name, line);
    for (const [name, user] of Object.entries((config.users ?? {}) as Record<string, Config>))
      await (await PARTS.user.write(name, user, line))(wanted);
    // The servers would close an application's newer connection to make room for Headgate's.
    if (live.claims && live.claims.nats.limits?.conn !== wanted.nats.limits?.conn) await line.hangUp();
    return { before: live.claims, claims: (await line.push(live, wanted, hold)).claims };
  });
  if (!before) line.made = claims;
  try {
    await prove();
  } catch (error) {
    if (!(error instanceof DoesNotWork)) throw error;
    // Limits that the server cannot meet would leave the account without JetStream at its next start.
    if (before) await line.edit((now) => writeAccountConfig(now, accountConfigOf(before)));
    else await remove(line).catch(() => {});
    throw new NatsFailure(
      "api",
      `${error.message} ${before ? "It has its earlier limits again." : "It was not made."}`,
    );
  }
  return claims;
}

class DoesNotWork extends Error {}

/** Logs in to the account, and holds what JetStream says of its limits against the config. */
async function proveWorks(servers: Places, place: Place, config: Config): Promise<void> {
  const storageOf = ({ limits, tiers = { "": { limits } } }: AccountInfo) =>
    Object.entries(tiers)
      .map(([tier, { limits }]) => `${tier} ${limits.max_storage} ${limits.max_memory}`)
      .sort();
  const wanted = hasJetStream(config) ? storageOf(accountInfoOf(config)) : undefined;
  for (let tries = 1; ; tries++) {
    const info = await servers
      .use(place, (session) => (wanted ? session.request<AccountInfo>("INFO") : Promise.resolve(undefined)))
      .catch((error) => {
        if (error instanceof ConnectionsUsedUp || error.code === "no-jetstream") return error as NatsFailure;
        throw error;
      });
    // A server that counts the login has accepted the JWT.
    if (!info || info instanceof ConnectionsUsedUp) return;
    if (!(info instanceof NatsFailure) && equal(storageOf(info), wanted)) return;
    if (tries === PROOF_TRIES)
      throw new DoesNotWork(
        "The servers took the account's JWT, and did not give it those JetStream limits. They may have promised their storage to other accounts, or have no JetStream.",
      );
    await sleep(PROOF_PAUSE_MS);
  }
}

/** Its files go first too, since nothing would show them if the run stopped after the JWT had gone. */
function remove(line: AccountLine): Promise<null> {
  const purge = () =>
    line
      .system((session) => requestWrite(session, `ACCOUNT.PURGE.${line.key}`))
      .catch((error) => {
        if (error.code !== "no-jetstream") throw error;
      });
  return line.holding(async ({ claims }, hold) => {
    const refusal = claims && (await refusalToRemove(line));
    if (refusal) throw new NatsFailure("api", refusal.detail);
    await line.accounting.store.revokeAll(line.key);
    await purge();
    const failure = claims && (await line.system((session) => deleteAccounts(session, [line.key], line.signer())));
    if (failure) throw new NatsFailure("api", `The servers did not delete the account: ${failure}`);
    hold.keep(null);
    line.made = undefined;
    await line.accounting.hangUp(line.profile.tenantId);
    await purge();
    return null;
  });
}

async function guard(servers: Places, step: Step, write: RequestWrite): Promise<string | undefined> {
  if (!step.seen || write.aside) return undefined;
  const { claims } = await lineOf(servers, write).lookUp();
  const info = claims && accountInfoIn(claims);
  // A write that is repeated finds its own work.
  const isDone = write.op === "delete" ? !info : info && shortfall(step, write, info).length === 0;
  if (isDone) return undefined;
  const isFirst = write === step.writes.find(({ op, aside }) => !aside && op !== "snapshot");
  const changed = isFirst ? changedSince(step, info) : undefined;
  if (changed || !step.counted || write !== step.writes.at(-1)) return changed;
  const { found } = await servers.use(write.place, listStreams);
  for (const [stream, { state }] of found) {
    const counted = step.counted[stream];
    if (counted === undefined) return `${step.address} now has the stream ${stream}, which the plan did not show.`;
    if (state.messages > toleratedLoss(counted))
      return `${stream} would now lose ${formatCount(state.messages, "message")}, where the plan counted ${counted ? formatCount(counted) : "none"}.`;
  }
  return undefined;
}
