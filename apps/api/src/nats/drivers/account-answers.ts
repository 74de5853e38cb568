import { hash } from "node:crypto";
import {
  type AccountView,
  behaviourOf,
  type ClaimInfo,
  claimsNameOf,
  equal,
  formatCount,
  type LiveAccount,
  localKey,
  normalOf,
  OWN_ROLE,
  stringifyJson,
} from "@headgate/shared";
import type { Claims } from "../operator/jwt.ts";
import { type AccountLine, scopesIn } from "../operator/line.ts";
import { ownTemplate } from "../operator/login.ts";
import { listHoldings, measureRoom } from "../operator/monitoring.ts";
import { deleteAccounts, lookUpAccount } from "../operator/resolver.ts";
import type { Stored } from "../operator/store.ts";
import { censusOf, checkSigner, serverOf, takeCensus, trustedKeys } from "../operator/system.ts";
import { checkInForce } from "../operator/validity.ts";
import { accountConfigOf } from "./account-config.ts";
import { infoOf } from "./claims.ts";
import type { Answerers } from "./driver.ts";
import { feedPart, sharePart } from "./sharing.ts";
import { userPart } from "./user.ts";

export const PARTS = { user: userPart, share: sharePart, feed: feedPart };

export const accountInfoIn = (claims: Claims) => infoOf(claims, accountConfigOf(claims));

export function viewOf(line: AccountLine): Promise<AccountView> {
  const { key, profile, accounting, tenancy } = line;
  return line.system(async (session) => {
    const census = await censusOf(session);
    checkSigner(census, profile.operator.signingPublicKey);
    const { jwt, claims, lagging } = await lookUpAccount(session, key);
    if (claims) checkInForce(claims);
    const stored = claims && (await accounting.store.read(key));
    const facts = {
      key,
      isOwnKey: key === profile.operator.ownKey,
      isSystem: census.servers.some((varz) => varz.system_account === key),
      server: serverOf(session, census),
      signer: profile.operator.signingPublicKey,
    };
    const given = [facts, jwt, lagging, stored, tenancy.owner, profile.operator.ownKey, profile.settings.domain];
    let live: LiveAccount | null = null;
    return {
      ...facts,
      basis: hash("sha256", stringifyJson(given), "base64url"),
      // It takes the private key of each user, and most plans of a fleet only compare `basis`.
      get live() {
        live ??= claims && stored && { ...liveOf(line, claims, stored), lagging };
        return live;
      },
    };
  });
}

function liveOf(line: AccountLine, claims: Claims, stored: Stored): Omit<LiveAccount, "lagging"> {
  const parts = new Map<string, ClaimInfo>();
  for (const [kind, part] of Object.entries(PARTS)) {
    for (const [name, info] of part.readAll(claims, line))
      parts.set(localKey(claimsNameOf(kind as keyof typeof PARTS, name)), info);
  }
  const { revocations = {} } = claims.nats;
  const template = line.admits(claims) ? line.scopeOf(claims, OWN_ROLE)?.template : undefined;
  return {
    info: accountInfoIn(claims),
    config: normalOf(behaviourOf("account"), accountConfigOf(claims)),
    subsByIssuer: new Map(scopesIn(claims).map(({ key, template }) => [key, Number(template?.subs ?? -1)])),
    issuer: claims.iss,
    admits: !template ? "no" : equal(template, ownTemplate(line.profile.settings.domain)) ? "yes" : "outdated",
    revived: Object.entries(stored.revocations).filter(([user, time]) => !((revocations[user] ?? -1) >= time)).length,
    returnedUsers: [...userPart.readAll(claims, line).keys()].filter(
      (name) => stored.claims && !line.scopeOf(stored.claims, name),
    ),
    parts,
  };
}

export function holdingsOf(line: AccountLine) {
  return line.system(async (session) => {
    const holdings = await listHoldings(session, line.key, line.profile.settings.domain);
    const { claims } = await lookUpAccount(session, line.key);
    if (claims) checkInForce(claims);
    // The servers do not load an account whose signer they no longer trust, and so say nothing of its files.
    const isDistrusted = claims && !trustedKeys(await censusOf(session)).includes(claims.iss);
    return { ...holdings, complete: holdings.complete && !isDistrusted };
  });
}

export function refusalToRemove(line: AccountLine) {
  return line.system(async (session) => {
    const { absent } = await takeCensus(session);
    if (absent > 0) {
      const detail = `${formatCount(absent, "server")} of the cluster did not answer, and would bring the account back. Plan again when all are up.`;
      return { code: "unreachable", detail } as const;
    }
    const detail = await deleteAccounts(session, [], line.signer());
    return detail === undefined ? undefined : ({ code: "unsupported", detail } as const);
  });
}

export const accountAnswers: Answerers = {
  claims: { outside: viewOf },
  connections: { outside: (line) => line.clients() },
  holdings: { outside: holdingsOf },
  room: { outside: (line) => line.system(measureRoom) },
  removal: { outside: async (line) => ({ refusal: await refusalToRemove(line) }) },
};
