// Requests of the system account. Every server answers these, so each says how many answers it waits for.
import { type Int, parseJson, type Raft, type Server, stringifyJson } from "@headgate/shared";
import type { Msg } from "@nats-io/nats-core";
import { NatsFailure } from "../failure.ts";
import { REQUEST_TIMEOUT_MS, type Session } from "../session.ts";

/** How long the others have, once one server has answered. */
const STRAGGLERS_MS = 1500;
/** Nothing says how many servers lie behind a gateway. */
const GATEWAYS_MS = 300;
const REMEMBERED_MS = 2000;

export interface Reply<T> {
  server: { name: string; id: string; domain?: string };
  data?: T;
  error?: { description: string };
}

interface Varz {
  server_id?: string;
  server_name?: string;
  remotes?: number;
  gateway?: { name?: string };
  system_account?: string;
  trusted_operators_claim?: { sub: string; name?: string; nats?: { signing_keys?: string[] } }[];
  jetstream?: { config?: { max_memory: Int; max_storage: Int }; meta?: Raft & { cluster_size?: number } };
}

/** The servers that answer now. */
export interface Census {
  servers: Varz[];
  /** Servers of the cluster that did not. */
  absent: number;
}

interface Gathering {
  payload?: string;
  isEnough(replies: Msg[]): boolean;
  /** What it means if nothing listens. */
  unheard: () => NatsFailure;
  graceMs?: (first: Msg) => number;
}

function gather(session: Session, subject: string, { payload, isEnough, unheard, graceMs }: Gathering): Promise<Msg[]> {
  const replies: Msg[] = [];
  let grace: NodeJS.Timeout | undefined;
  return new Promise<Msg[]>((resolve, reject) => {
    const giveUp = session.ask(subject, payload, REQUEST_TIMEOUT_MS, {
      reply(message) {
        replies.push(message);
        const isWhole = isEnough(replies);
        if (isWhole) resolve(replies);
        else grace ??= setTimeout(giveUp, graceMs?.(message) ?? STRAGGLERS_MS);
        return isWhole;
      },
      unheard: () => reject(unheard()),
      expired: () => (replies.length > 0 ? resolve(replies) : reject(session.unanswered(subject, REQUEST_TIMEOUT_MS))),
      failed: (failure) => reject(failure.code === "permission" ? denied(subject) : failure),
    });
  }).finally(() => clearTimeout(grace));
}

const denied = (subject: string) =>
  new NatsFailure("permission", `The operator's system user may not publish to ${subject}. Allow that.`);

const notSystem = () =>
  new NatsFailure(
    "unauthorized",
    "The operator's systemCreds are of another account than the system account. Give it the .creds file of a system user, such as nsc's SYS/sys.",
  );

const noResolver = () =>
  new NatsFailure(
    "not-allowed",
    'The servers\' resolver takes no updates. Headgate needs "resolver: { type: full, dir: …, allow_delete: true }" in their configuration.',
  );

/** An account without a limit reserves nothing. It reads as the largest 64-bit number, which would double the parsing. */
const NO_LIMIT = /("reserved_(?:memory|storage)":)18446744073709551615/g;

const replyOf = <T>(message: Msg) => parseJson<Reply<T>>(message.string().replace(NO_LIMIT, "$1 0"));

/** Cache. Key: the session, for a moment. A fleet's plans all want to know the same. */
export function briefly<T>(read: (session: Session) => Promise<T>): (session: Session) => Promise<T> {
  const remembered = new WeakMap<Session, Promise<T>>();
  return (session) => {
    const known = remembered.get(session);
    if (known) return known;
    const reading = read(session);
    remembered.set(session, reading);
    const forget = () => void remembered.delete(session);
    reading.then(() => setTimeout(forget, REMEMBERED_MS).unref(), forget);
    return reading;
  };
}

export async function takeCensus(session: Session): Promise<Census> {
  const varzOf = (message: Msg) => replyOf<Varz>(message).data ?? {};
  const expected = (all: Varz[]) => Math.max(...all.map(({ remotes = 0 }) => remotes + 1));
  const replies = await gather(session, "$SYS.REQ.SERVER.PING.VARZ", {
    isEnough: (sofar) => sofar.length >= expected(sofar.map(varzOf)) && !varzOf(sofar[0] as Msg).gateway?.name,
    graceMs: (first) => (varzOf(first).gateway?.name ? GATEWAYS_MS : STRAGGLERS_MS),
    unheard: notSystem,
  });
  const servers = replies.map(varzOf);
  const storing = servers.filter(({ jetstream }) => jetstream?.meta).length;
  const members = Math.max(...servers.map(({ jetstream }) => jetstream?.meta?.cluster_size ?? 0));
  return { servers, absent: Math.max(0, expected(servers) - servers.length, members - storing) };
}

export const censusOf = briefly(takeCensus);

export const serverOf = (session: Session, { servers }: Census): Server => ({
  version: session.server.version,
  clustered: servers.some(({ jetstream }) => jetstream?.meta),
});

export const noServerOf = (domain: string) =>
  `No server of the JetStream domain "${domain}" answers the system user. Check the operator's domain, and that those servers are up and share the system account.`;

/** The operator's identity key and its signing keys. */
export const trustedKeys = ({ servers }: Pick<Census, "servers">) =>
  servers
    .flatMap((varz) => varz.trusted_operators_claim ?? [])
    .flatMap(({ sub, nats }) => [sub, ...(nats?.signing_keys ?? [])]);

/** Throws unless every server would accept an account that `signer` has signed. */
export function checkSigner({ servers }: Census, signer: string): void {
  if (servers.every((varz) => trustedKeys({ servers: [varz] }).includes(signer))) return;
  const detail = servers.some((varz) => varz.trusted_operators_claim?.length)
    ? `The operator's JWT on the servers does not list the signing key ${signer}, so they would refuse every login to an account that it signs. Add the key there and restart them, or give Headgate one that is listed.`
    : "The servers are not in operator mode. Accounts in a configuration file need an ordinary profile.";
  throw new NatsFailure("unauthorized", detail);
}

async function askAll(
  session: Session,
  subject: string,
  payload: string | undefined,
  unheard: () => NatsFailure,
  awaited?: (reply: Msg) => boolean,
) {
  const { servers } = await censusOf(session);
  const replies = await gather(session, subject, {
    payload,
    unheard,
    isEnough: (sofar) => sofar.length >= servers.length && (!awaited || sofar.some(awaited)),
  });
  return { replies, isWhole: replies.length >= servers.length };
}

/** One answer from each server that is up. It waits for one from `domain` too, which may be a leaf node's. */
export async function monitor<T>(session: Session, subject: string, options: object, domain?: string) {
  const isOfDomain = domain ? (reply: Msg) => replyOf(reply).server.domain === domain : undefined;
  const { replies, isWhole } = await askAll(session, subject, stringifyJson(options), notSystem, isOfDomain);
  return { replies: replies.map((reply) => replyOf<T>(reply)), isWhole };
}

/** The texts that the servers' resolvers answer with. */
export async function askResolvers(session: Session, subject: string, payload?: string) {
  const { replies, isWhole } = await askAll(session, subject, payload, noResolver);
  return { texts: replies.map((reply) => reply.string()), isWhole };
}
