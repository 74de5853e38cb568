// A share is five private exports of one stream. A feed is the five imports of them, each with a token of its own.
import {
  type Config,
  DELIVERIES,
  externalOf,
  isObject,
  matchesGlob,
  OWN_ROLE,
  originsOf,
  type Shared,
  sharedIn,
  sharedOf,
  textsIn,
} from "@headgate/shared";
import pMap from "p-map";
import { NatsFailure } from "../failure.ts";
import { type Claims, type Link, nowInSeconds, signClaims } from "../operator/jwt.ts";
import type { AccountLine } from "../operator/line.ts";
import { listHoldings, workingImports } from "../operator/monitoring.ts";
import { infoOf, type Part, partDriver } from "./claims.ts";
import { SERVERS_ONLY } from "./user.ts";

const NAME = "headgate:";
const TAKERS_AT_ONCE = 16;

/** What a mirror or a source needs: to make its consumer, with a filter or without, its messages, and flow control. */
function subjectsOf(
  { tenant, stream }: Shared,
  taker: string,
): (Pick<Link, "subject" | "type"> & { local?: string })[] {
  const { api, deliver } = externalOf({ tenant, stream }, taker);
  const create = (rest: string) => ({
    type: "service" as const,
    subject: `$JS.API.CONSUMER.CREATE.${stream}${rest}`,
    local: `${api}.CONSUMER.CREATE.${stream}${rest}`,
  });
  return [
    create(""),
    create(".>"),
    { type: "stream", subject: `${deliver}.>` },
    { type: "service", subject: `$JS.FC.${stream}.*.*` },
    { type: "service", subject: `$JS.FC.*.*.${stream}.*.*` },
  ];
}

/** The first of the links that Headgate has written under each name. */
function byName(links: Link[] = []): Map<string, Link> {
  const own = links.filter(({ name }) => name?.startsWith(NAME));
  return new Map(own.toReversed().map((link) => [String(link.name).slice(NAME.length), link]));
}

function replaced(links: Link[] = [], name: string, fresh: Link[]): Link[] | undefined {
  const all = [...links.filter((link) => link.name !== NAME + name), ...fresh];
  return all.length > 0 ? all : undefined;
}

const globsOf = (link: Link | undefined) => (link?.description ? String(link.description).split(",") : []);
const matches = (globs: string[], slug: string) => globs.some((glob) => matchesGlob(glob, slug));
const isOffered = ({ nats }: Claims, stream: string, slug: string) =>
  matches(globsOf(byName(nats.exports).get(stream)), slug);

const takersOf = ({ accounting, key }: AccountLine, stream: string) =>
  accounting.store.db.shareTaker.findMany({ where: { owner: key, stream }, orderBy: { tenant: "asc" } });

export const sharePart: Part = {
  readAll: (claims) =>
    new Map(
      [...byName(claims.nats.exports)].map(([name, link]) => [name, infoOf(claims, { shareWith: globsOf(link) })]),
    ),
  // The live JWT says who may have tokens, and the tokens of all others are revoked in it.
  write: async (stream, config, line) => async (claims) => {
    const globs = textsIn(config.shareWith);
    const outsiders = (await takersOf(line, stream)).filter(({ tenant }) => !matches(globs, tenant));
    const revocations = Object.fromEntries(outsiders.map(({ taker }) => [taker, nowInSeconds() + 60]));
    const exports = subjectsOf({ tenant: line.tenancy.slug, stream }, "*").map(({ subject, type }) => ({
      name: NAME + stream,
      description: globs.join(),
      subject,
      type,
      token_req: true,
      ...(outsiders.length > 0 && { revocations }),
    }));
    claims.nats.exports = replaced(claims.nats.exports, stream, exports);
  },
  remove(claims, stream) {
    claims.nats.exports = replaced(claims.nats.exports, stream, []);
  },
};

/** The account that shares the stream with `taker`'s tenant. */
async function findOffer(taker: AccountLine, { tenant, stream }: Shared): Promise<AccountLine | undefined> {
  for (const owner of await taker.accounting.accountsOf(tenant, taker.profile.operator.name)) {
    const { claims } = await owner.lookUp();
    if (claims && owner.admits(claims) && isOffered(claims, stream, taker.tenancy.slug)) return owner;
  }
  return undefined;
}

/** The owner's account is held, and not written, so that taking the share back cannot miss these tokens. */
async function signImports(taker: AccountLine, name: string): Promise<Link[]> {
  const shared = sharedOf(name);
  const { slug } = taker.tenancy;
  const notShared = new NatsFailure("api", `${shared.tenant} no longer shares ${shared.stream} with this tenant.`);
  const owner = await findOffer(taker, shared);
  if (!owner) throw notShared;
  await owner.holding(async ({ claims }, hold) => {
    if (!claims || !isOffered(claims, shared.stream, slug)) throw notShared;
    const id = { owner: owner.key, stream: shared.stream, taker: taker.key };
    const row = { where: { owner_stream_taker: id }, create: { ...id, tenant: slug }, update: { tenant: slug } };
    await owner.accounting.store.db.shareTaker.upsert(row);
    hold.check();
  });
  const signer = owner.keyOf(OWN_ROLE);
  return subjectsOf(shared, slug).map(({ subject, type, local }) => {
    const activation = { sub: taker.key, nats: { subject, kind: type, issuer_account: owner.key } };
    const token = signClaims(activation, "activation", signer);
    return { name: NAME + name, account: owner.key, subject, type, token, ...(local && { local_subject: local }) };
  });
}

/** Users that Headgate did not make, and that have no permissions of their own, get these. */
function withoutPrefixes(permissions: Config = {}): Config {
  const pub = isObject(permissions.pub) ? permissions.pub : {};
  return { ...permissions, pub: { ...pub, deny: [...new Set([...textsIn(pub.deny), ...SERVERS_ONLY])] } };
}

export const feedPart: Part = {
  readAll: (claims) =>
    new Map([...byName(claims.nats.imports)].map(([name, link]) => [name, infoOf(claims, {}, String(link.account))])),
  async write(name, _, line) {
    const imports = await signImports(line, name);
    return (claims) => {
      claims.nats.imports = replaced(claims.nats.imports, name, imports);
      claims.nats.default_permissions = withoutPrefixes(claims.nats.default_permissions);
    };
  },
  remove(claims, name) {
    claims.nats.imports = replaced(claims.nats.imports, name, []);
  },
  async prove(name, line) {
    const working = await line.system((session) => workingImports(session, line.key));
    const { tenant, stream } = sharedOf(name);
    if (working.some((subject) => subject.startsWith(`${DELIVERIES}.${tenant}.${stream}.`))) return;
    await line.edit((claims) => feedPart.remove(claims, name, line));
    throw new NatsFailure(
      "api",
      `The servers took the imports of ${stream} from ${tenant}, and do not use them. See their log.`,
    );
  },
};

export const shareDriver = partDriver(sharePart, {
  takers: {
    async outside(line, { stream }) {
      const copiesIn = async ({ taker, tenant }: { taker: string; tenant: string }) => {
        const { streams } = await line.system((session) => listHoldings(session, taker, line.profile.settings.domain));
        const origins = [...streams.found.values()].map(({ config }) => originsOf(config).map(sharedIn));
        const copies = origins.filter((some) =>
          some.some((each) => each?.tenant === line.tenancy.slug && each.stream === stream),
        );
        return { tenant, copies: copies.length };
      };
      const { claims } = await line.lookUp();
      const served = (await takersOf(line, stream)).filter(({ tenant }) => claims && isOffered(claims, stream, tenant));
      return pMap(served, copiesIn, { concurrency: TAKERS_AT_ONCE });
    },
  },
});

export const feedDriver = partDriver(feedPart, {
  offer: {
    async outside(line, shared) {
      const owner = await findOffer(line, shared);
      return owner ? { account: owner.key } : null;
    },
  },
});
