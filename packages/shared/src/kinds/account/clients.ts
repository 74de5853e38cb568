// At every write of a JWT, whatever it changes, the servers hold each open connection against the limits again.
import { type Config, serverDoes, textsIn } from "../../fields/index.ts";
import { type Analysis, creates, deletes, type Item, type StreamInfo } from "../../plan/index.ts";
import { localKey } from "../../resolve/index.ts";
import { formatCount, formatSize, type Int, listSome } from "../../values/index.ts";
import { claimsNameOf } from "../address.ts";
import { isConsumer } from "../consumer/behaviour.ts";
import { SCHEMAS } from "../registry.ts";
import { isStream, originsOf } from "../stream/behaviour.ts";
import { isLowered } from "../stream/hazards/loss.ts";
import { answerOf, isAccount, isAt, viewOf } from "./part.ts";
import type { ClientConnection, LiveAccount } from "./view.ts";

/** Adds the hazard if any of the account's clients is cut off. */
export function riskDisconnect(
  item: Item,
  analysis: Analysis,
  count: (connections: ClientConnection[]) => number,
  why: (connections: string) => string,
  isBound: (connections: ClientConnection[]) => boolean = () => false,
): void {
  const all = answerOf(analysis, { ask: "connections", place: item.found?.place ?? item.definition.place }, item);
  const connections = all ? count(all) : 0;
  if (connections === 0) return;
  const bound = isBound(all ?? []);
  analysis.findings.risk(item, {
    code: "disconnect",
    connections,
    ...(bound && { accuracy: "at-most" }),
    detail: why(`${bound ? "up to " : ""}${formatCount(connections, "connection")}`),
  });
}

/** The clients that a server has of its own for these streams, at most. */
export const ownClientsOf = (streams: Iterable<StreamInfo>) =>
  [...streams].reduce((sum, { config, state }) => sum + 2 + state.consumer_count + originsOf(config).length, 0);

export const tooFewConnections = (version: string, needed: number) =>
  `Whenever an account is written, NATS ${version} counts its own clients for streams and consumers against limits.conn, and closes those over it, which stops streams until a restart. Raise limits.conn to ${formatCount(needed)} or more, or upgrade to 2.10.28 or 2.11.2.`;

/** The item that answers for each account's clients: the account's own, else the first part that is written. */
export function assessClients(analysis: Analysis): void {
  const writers = analysis.written.filter(({ definition, deferred }) => SCHEMAS[definition.kind].inClaims && !deferred);
  const byProfile = new Map<string, Item>();
  for (const item of [...writers.filter((each) => !isAccount(each)).reverse(), ...writers.filter(isAccount)])
    byProfile.set(item.definition.place.profile, item);
  for (const item of byProfile.values()) {
    const view = viewOf(item, analysis.observation);
    if (!view?.live || item.action === "replace") continue;
    if (isAccount(item) && deletes(item)) {
      const why = (count: string) => `The servers close ${count}, and no credential of the account works again.`;
      riskDisconnect(item, analysis, (all) => all.length, why);
      continue;
    }
    const before = view.live.config;
    const after = (isAccount(item) && item.target?.config) || before;
    assessLimits(item, before, after, view.live, analysis);
    assessStrayUsers(item, view.live, analysis);
    if (serverDoes(view.server.version, "closesOwnClients"))
      checkOwnClients(item, after, view.server.version, analysis);
  }
}

/** Any write of the account closes such a connection. */
export function isAtSubsLimit({ issuer, subs, subscriptions }: ClientConnection, config: Config, live: LiveAccount) {
  const limits = [config["limits.subs"], subs, live.subsByIssuer.get(issuer)].map(Number);
  return limits.some((limit) => limit >= 0 && subscriptions >= limit);
}

function assessLimits(item: Item, before: Config, after: Config, live: LiveAccount, analysis: Analysis): void {
  const risk = riskDisconnect.bind(null, item, analysis);
  const conn = Number(after["limits.conn"] ?? Number.POSITIVE_INFINITY);
  risk(
    (all) => {
      // Each server of a cluster may close the whole excess by itself.
      const servers = [...new Set(all.map(({ server }) => server))];
      const held = servers.map((server) => all.filter((each) => each.server === server).length);
      return held.reduce((sum, count) => sum + Math.min(count, Math.max(0, all.length - conn)), 0);
    },
    (count) => `Only ${formatCount(conn)} may stay connected, so the servers close ${count}.`,
    (all) => new Set(all.map(({ server }) => server)).size > 1,
  );
  risk(
    (all) => all.filter((each) => isAtSubsLimit(each, after, live)).length,
    (count) => `When the account is written, the servers close ${count} whose subscriptions have reached their limit.`,
  );
  if (after["limits.disallow_bearer"] && !before["limits.disallow_bearer"]) {
    risk(
      (all) => all.filter(({ bearer }) => bearer).length,
      (count) => `The servers close ${count} of bearer tokens.`,
    );
  }
  if (isLowered(before, after, "limits.payload")) {
    const detail = `From now on, the servers disconnect a client of ${item.address} that publishes more than ${formatSize(after["limits.payload"] as Int)}.`;
    analysis.findings.warn(item, "payload-lowered", detail);
  }
}

function assessStrayUsers(item: Item, { parts }: LiveAccount, analysis: Analysis): void {
  const names = textsIn(item.fields.find(({ path }) => path === "undeclaredUsers")?.before ?? undefined);
  if (names.length === 0) return;
  const keys = names.map((name) => parts.get(localKey(claimsNameOf("user", name)))?.key);
  riskDisconnect(
    item,
    analysis,
    (all) => all.filter(({ issuer }) => keys.includes(issuer)).length,
    (count) => `The servers close ${count} of ${listSome(names)}, which no document defines.`,
  );
}

function checkOwnClients(item: Item, after: Config, version: string, analysis: Analysis): void {
  const { place } = item.definition;
  if (after["limits.conn"] === undefined) return;
  const [clients, holdings] = [
    answerOf(analysis, { ask: "connections", place }, item),
    answerOf(analysis, { ask: "holdings", place }, item),
  ];
  if (!clients || !holdings) return;
  const made = analysis.written.filter((other) => creates(other) && isAt(other, item));
  const own =
    ownClientsOf(holdings.streams.found.values()) + 2 * made.filter(isStream).length + made.filter(isConsumer).length;
  const needed = own + clients.length + 1;
  if (own > 0 && needed > Number(after["limits.conn"]))
    analysis.findings.block(item, "unsupported", tooFewConnections(version, needed));
}
