import { TLSSocket } from "node:tls";
import { hostAndPort, listSome, type NatsFailureCode, type ServerAddress } from "@headgate/shared";
import { type AllowList, resolveAllowed } from "./allow-list.ts";
import { NatsFailure } from "./failure.ts";
import { logIn } from "./login.ts";
import type { Login, Profile } from "./profile.ts";
import { Session } from "./session.ts";
import { openSocket } from "./socket.ts";

export const DIAL_TIMEOUT_MS = 2_800;
const TICK_MS = 400;
const HEAD_START_MS = 200;
/** Every server has been tried by then, however long the list. */
const LAST_START_MS = 1_000;

/** A server that spoke says more about the profile than one that is down. */
const MOST_TELLING: NatsFailureCode[] = ["unauthorized", "permission", "tls", "timeout", "closed", "refused", "dns"];

type Attempt = (signal: AbortSignal) => Promise<Session>;

/** Connects to the first of `servers` that lets the profile in, and leaves no other socket open. */
export async function dial(
  profile: Profile,
  servers: ServerAddress[],
  allowList: AllowList,
  signal?: AbortSignal,
): Promise<Session> {
  const secrets = profile.issue ? await profile.issue() : profile.secrets();
  const deadline = new AbortController();
  const giveUp = () => deadline.abort();
  // Counted in ticks, so that a spell in which this process was too busy to listen is not held against the server.
  let waited = 0;
  const timer = setInterval(() => {
    waited += TICK_MS;
    if (waited >= DIAL_TIMEOUT_MS) giveUp();
  }, TICK_MS);
  signal?.addEventListener("abort", giveUp);
  const viaServer = (server: ServerAddress) => async (signal: AbortSignal) => {
    const addresses = await resolveAllowed(server.host, allowList);
    const viaAddress = (address: string) => (inner: AbortSignal) => open(server, address, profile, secrets, inner);
    const [only, ...more] = addresses.map(viaAddress);
    return only && more.length === 0
      ? only(signal)
      : firstToConnect(addresses.map(viaAddress), signal, () => silent([server], profile));
  };
  try {
    return await firstToConnect(servers.map(viaServer), deadline.signal, () => silent(servers, profile));
  } catch (error) {
    throw signal?.aborted ? new NatsFailure("closed", "Headgate is stopping.") : error;
  } finally {
    clearInterval(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

function silent(servers: ServerAddress[], profile: Profile): NatsFailure {
  const hint = profile.settings.tls?.handshakeFirst ? "" : " If it expects TLS first, set tls.handshakeFirst.";
  return new NatsFailure(
    "timeout",
    `${listSome(servers.map(hostAndPort), 3)} did not answer within ${DIAL_TIMEOUT_MS / 1000} s. Check the address, the server and any firewall between.${hint}`,
  );
}

/** Starts each attempt when the one before has failed or had its head start. The winner aborts the rest. */
function firstToConnect(attempts: Attempt[], signal: AbortSignal, timeout: () => NatsFailure): Promise<Session> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) throw timeout();
    const waiting = [...attempts];
    const running = new Set<AbortController>();
    const failures: unknown[] = [];
    let timer: NodeJS.Timeout | undefined;

    const finish = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", expire);
      waiting.length = 0;
      for (const loser of running) loser.abort();
      running.clear();
    };
    const fail = () => {
      finish();
      const telling = MOST_TELLING.flatMap((code) =>
        failures.filter((f) => f instanceof NatsFailure && f.code === code),
      );
      reject(telling[0] ?? failures[0]);
    };
    const expire = () => {
      failures.push(timeout());
      fail();
    };
    const startNext = () => {
      clearTimeout(timer);
      const attempt = waiting.shift();
      if (!attempt) return;
      const controller = new AbortController();
      running.add(controller);
      if (waiting.length > 0) timer = setTimeout(startNext, Math.min(HEAD_START_MS, LAST_START_MS / attempts.length));
      attempt(controller.signal).then(
        (session) => {
          if (!running.delete(controller)) return session.close();
          finish();
          resolve(session);
        },
        (failure) => {
          if (!running.delete(controller)) return;
          controller.abort();
          failures.push(failure);
          if (failures.length === attempts.length) fail();
          else startNext();
        },
      );
    };
    signal.addEventListener("abort", expire);
    startNext();
  });
}

async function open(server: ServerAddress, address: string, profile: Profile, secrets: Login, signal: AbortSignal) {
  const { settings } = profile;
  const where = hostAndPort(server);
  const tls = settings.tls && { ...settings.tls, key: secrets["tls.key"] };
  const greeted = await openSocket(server, address, tls, signal);
  const connection = await logIn(greeted, where, profile, secrets);
  return new Session(connection, settings, { address: where, tls: greeted.socket instanceof TLSSocket });
}
