// Headgate's own login to an account that it manages.
import { type Config, OWN_ROLE } from "@headgate/shared";
import { Prefix } from "@nats-io/nkeys";
import { ConnectionsUsedUp, NatsFailure } from "../failure.ts";
import { keyOf } from "../nkey.ts";
import { DEFAULT_INBOX_PREFIX, type Profile } from "../profile.ts";
import { nowInSeconds, signClaims } from "./jwt.ts";
import type { AccountLine } from "./line.ts";
import { checkInForce } from "./validity.ts";

const HOUR_MS = 60 * 60_000;
/** A connection is replaced within the hour, so a transfer that has begun on it has three more. */
const LIFE_SECONDS = 4 * 60 * 60;
/** Where connections are limited, Headgate's takes an application's place. */
const BRIEF_IDLE_MS = 500;

const API = [
  "INFO",
  "STREAM.LIST",
  "STREAM.INFO.*",
  "STREAM.MSG.GET.*",
  "STREAM.CREATE.*",
  "STREAM.UPDATE.*",
  "STREAM.DELETE.*",
  "STREAM.PURGE.*",
  "STREAM.MSG.DELETE.*",
  "STREAM.SNAPSHOT.*",
  "STREAM.RESTORE.*",
  "CONSUMER.LIST.*",
  "CONSUMER.INFO.*.*",
  "CONSUMER.CREATE.*.*",
  "CONSUMER.DELETE.*.*",
  "CONSUMER.PAUSE.*.*",
  "CONSUMER.RESET.*.*",
  "DIRECT.GET.*",
];

/** The permissions of Headgate's signing key. */
export function ownTemplate(domain: string | undefined): Config {
  const prefixes = domain ? ["$JS.API", `$JS.${domain}.API`] : ["$JS.API"];
  const allow = [
    ...prefixes.flatMap((prefix) => API.map((api) => `${prefix}.${api}`)),
    ...["$SYS.REQ.USER.INFO", "$JS.SNAPSHOT.ACK.>", "$JS.SNAPSHOT.RESTORE.>", "$JS.ACK.>", "$KV.>"],
    // The server puts the login's name here, so one can be signed that publishes on one subject alone.
    "{{name()}}",
    ...(domain ? [`$JS.${domain}.API.$KV.>`] : []),
  ];
  return { pub: { allow }, sub: { allow: [`${DEFAULT_INBOX_PREFIX}.>`] }, subs: -1, data: -1, payload: -1 };
}

/** The profile that logs in to the account, with creds that are signed for each connection. It may publish on `name`. */
export function loginTo(line: AccountLine, name = OWN_ROLE): Profile {
  const { profile, key } = line;
  const login: Profile = {
    ...profile,
    etag: `${profile.etag} ${key} ${Math.floor(Date.now() / HOUR_MS)}`,
    async issue() {
      // The server would refuse in the same words whatever the cause, and only after a search.
      const claims = line.made ?? (await line.lookUp()).claims;
      if (!claims)
        throw new NatsFailure(
          "pending",
          "The servers do not have its account. Define a resource of the kind account if there is none, and apply it.",
        );
      checkInForce(claims);
      if (!line.admits(claims)) {
        const detail = `The JWT of the account ${key} does not let Headgate in, as after a push from elsewhere. Apply a plan that covers the account.`;
        throw new NatsFailure("unauthorized", detail);
      }
      const most = Number(claims.nats.limits?.conn ?? 0);
      if (most >= 0) login.idleMs = BRIEF_IDLE_MS;
      // A full server may close the socket before its reason has been read.
      if (most >= 0 && (await line.clients()).length >= most) throw new ConnectionsUsedUp();
      const user = keyOf(Prefix.User);
      const own = { sub: user.publicKey, name, exp: nowInSeconds() + LIFE_SECONDS, nats: { issuer_account: key } };
      const signed = { jwt: signClaims(own, "user", line.keyOf(OWN_ROLE)), key: user };
      return { signed, "tls.key": profile.settings.tls?.cert && profile.operator.system.secrets()["tls.key"] };
    },
  };
  return login;
}
