import type { Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { hostAndPort, listSome, type NatsFailureCode, type ServerAddress } from "@headgate/shared";
import { type AllowList, resolveAllowed } from "./allow-list.ts";
import { NatsFailure } from "./failure.ts";
import { logIn } from "./login.ts";
import type { Login, Profile } from "./profile.ts";
import { Session } from "./session.ts";
import { connectTo, greet } from "./socket.ts";

export const DIAL_TIMEOUT_MS = 2_800;
const TICK_MS = 400;
const HEAD_START_MS = 200;
/** Every server has been tried by then, however long the list. */
const LAST_START_MS = 1_000;

/** A server that spoke says more about the profile than one that is down. */
const MOST_TELLING: NatsFailureCode[] = ["unauthorized", "permission", "tls", "timeout", "closed", "refused", "dns"];

/** A session, and the plain socket under it. */
interface Link {
  socket: Socket;
  session: Session;
}

/** Connects to the first of `servers` that lets the profile in, and leaves no other socket open. */
export async function dial(
  profile: Profile,
  servers: ServerAddress[],
  allowList: AllowList,
  signal?: AbortSignal,
): Promise<Session> {
  const secrets = profile.issue ? await profile.issue() : profile.secrets();
  const [unwanted, failures] = [new Set<Socket>(), [] as unknown[]];
  let isOver = false;
  const note = (failure: unknown) => {
    failures.push(failure);
    throw failure;
  };
  const viaAddress = (server: ServerAddress, address: string) => {
    if (isOver) return Promise.reject();
    const socket = connectTo(address, server.port);
    unwanted.add(socket);
    return open(socket, server, profile, secrets).catch((failure) => {
      socket.destroy();
      return note(failure);
    });
  };
  const viaServer = async (server: ServerAddress) => {
    if (isOver) return Promise.reject();
    const addresses = await resolveAllowed(server.host, allowList).catch(note);
    return firstToConnect(addresses, (address) => viaAddress(server, address));
  };
  try {
    const link = await inTime(firstToConnect(servers, viaServer), signal, () => silent(servers, profile));
    unwanted.delete(link.socket);
    return link.session;
  } catch (last) {
    throw signal?.aborted ? new NatsFailure("closed", "Headgate is stopping.") : mostTelling([...failures, last]);
  } finally {
    isOver = true;
    for (const socket of unwanted) socket.destroy();
  }
}

function mostTelling(failures: unknown[]): unknown {
  const ranked = MOST_TELLING.flatMap((code) => failures.filter((f) => f instanceof NatsFailure && f.code === code));
  return ranked[0] ?? failures[0];
}

function silent(servers: ServerAddress[], profile: Profile): NatsFailure {
  const hint = profile.settings.tls?.handshakeFirst ? "" : " If it expects TLS first, set tls.handshakeFirst.";
  return new NatsFailure(
    "timeout",
    `${listSome(servers.map(hostAndPort), 3)} did not answer within ${DIAL_TIMEOUT_MS / 1000} s. Check the address, the server and any firewall between.${hint}`,
  );
}

/** Time is counted in ticks, so that a spell in which this process was too busy to listen is not held against the server. */
function inTime(connecting: Promise<Link>, signal: AbortSignal | undefined, late: () => NatsFailure): Promise<Link> {
  let timer: NodeJS.Timeout;
  let giveUp: () => void;
  return new Promise<Link>((resolve, reject) => {
    let waited = 0;
    giveUp = () => reject(late());
    timer = setInterval(() => {
      waited += TICK_MS;
      if (waited >= DIAL_TIMEOUT_MS) giveUp();
    }, TICK_MS);
    signal?.addEventListener("abort", giveUp);
    connecting.then(resolve, reject);
  }).finally(() => {
    clearInterval(timer);
    signal?.removeEventListener("abort", giveUp);
  });
}

/** Tries each target when the one before has failed or had its head start. Rejects once all have failed. */
function firstToConnect<T>(targets: T[], attempt: (target: T) => Promise<Link>, at = 0): Promise<Link> {
  const own = attempt(targets[at] as T);
  if (at >= targets.length - 1) return own;
  const nextIsDue = new Promise((due) => {
    const timer = setTimeout(due, Math.min(HEAD_START_MS, LAST_START_MS / targets.length));
    own.catch(due).finally(() => clearTimeout(timer));
  });
  return Promise.any([own, nextIsDue.then(() => firstToConnect(targets, attempt, at + 1))]);
}

async function open(socket: Socket, server: ServerAddress, profile: Profile, secrets: Login): Promise<Link> {
  const { settings } = profile;
  const where = hostAndPort(server);
  const greeted = await greet(socket, server, settings.tls && { ...settings.tls, key: secrets["tls.key"] });
  const connection = await logIn(greeted, where, profile, secrets);
  const session = new Session(connection, settings, { address: where, tls: greeted.socket instanceof TLSSocket });
  return { socket, session };
}
