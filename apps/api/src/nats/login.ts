import { TLSSocket } from "node:tls";
import {
  type Authenticator,
  type ConnectionOptions,
  errors,
  type NatsConnection,
  NatsConnectionImpl,
  setTransportFactory,
  tokenAuthenticator,
  usernamePasswordAuthenticator,
} from "@nats-io/nats-core/internal";
import { NodeTransport, nodeResolveHost } from "@nats-io/transport-node/lib/node_transport.js";
import { release } from "../platform/garbage.ts";
import { ConnectionsUsedUp, NatsFailure } from "./failure.ts";
import { credsParts, expiredAt, type Key, keyFromSeed } from "./nkey.ts";
import { DEFAULT_INBOX_PREFIX, type Login, type Profile } from "./profile.ts";
import { type Greeted, socketFailure, unlessBroken } from "./socket.ts";

/** The system's probes find a host that has vanished. Pinging thousands of idle connections as often would take CPU time. */
const KEEP_ALIVE_MS = 15_000;
const PING_INTERVAL_MS = 5 * 60_000;

/**
 * The client's transport, over a socket that is open already. It takes internals, since the public `connect` always
 * dials for itself (see `connectTo`). The factory is global, so others pass through.
 */
class GreetedTransport extends NodeTransport {
  override async connect(server: Parameters<NodeTransport["connect"]>[0], options: ConnectionOptions) {
    if (!("greeted" in options)) return super.connect(server, options);
    const { socket, greeting } = options.greeted as Greeted;
    Object.assign(this, { options, socket, connected: true });
    this.yields.push(greeting);
    this.setupHandlers();
    // The client writes its login and its ping apart. They can share a packet.
    socket.cork();
    setImmediate(() => socket.uncork());
    socket.resume();
  }

  /** A large frame is the client's own copy of what was published. Like its own `send`, this leaves errors to the socket. */
  override send(frame: Uint8Array): void {
    if (!this.done) this.socket.write(frame, () => release(frame));
  }
}

function signingWith(key: Key, jwt: string | undefined): Authenticator {
  return (nonce) => ({ jwt, nkey: key.publicKey, sig: key.sign(nonce).toString("base64url") });
}

function authenticator({ settings: { auth } }: Profile, secrets: Login): Authenticator | undefined {
  if (secrets.signed) return signingWith(secrets.signed.key, secrets.signed.jwt);
  switch (auth.type) {
    case "none":
      return undefined;
    case "user":
      return usernamePasswordAuthenticator(auth.user ?? "", secrets["auth.password"]);
    case "token":
      return tokenAuthenticator(secrets["auth.token"] ?? "");
    case "nkey":
    case "creds": {
      const { jwt, seed = "" } = credsParts(secrets["auth.creds"] ?? secrets["auth.seed"] ?? "");
      return signingWith(keyFromSeed(seed), jwt);
    }
  }
}

/** Logs in on a greeted socket. The connection never reconnects, so a write is never sent twice or late. */
export async function logIn(
  greeted: Greeted,
  where: string,
  profile: Profile,
  secrets: Login,
): Promise<NatsConnection> {
  const tls = greeted.socket instanceof TLSSocket ? { ...profile.settings.tls } : undefined;
  greeted.socket.setKeepAlive(true, KEEP_ALIVE_MS);
  const options = {
    greeted,
    // The client wants an address, and must never dial one itself.
    servers: "unused.invalid",
    resolve: false,
    reconnect: false,
    ignoreClusterUpdates: true,
    name: "headgate",
    noAsyncTraces: true,
    pingInterval: PING_INTERVAL_MS,
    inboxPrefix: profile.settings.inboxPrefix ?? DEFAULT_INBOX_PREFIX,
    authenticator: authenticator(profile, secrets),
  };
  setTransportFactory({ factory: () => new GreetedTransport(), dnsResolveFn: nodeResolveHost });
  try {
    return await unlessBroken(NatsConnectionImpl.connect(options), greeted.socket, where, tls);
  } catch (error) {
    // The server never got the login, which says nothing about it. The protocol's errors have words, and no codes.
    if (error instanceof errors.AuthorizationError && /authentication timeout/i.test(error.message))
      throw new NatsFailure("timeout", `${where} did not get the login in time. Check the network, and try again.`);
    if (error instanceof errors.AuthorizationError || error instanceof errors.UserAuthenticationExpiredError) {
      if (profile.issue) {
        const detail = `${where} refused Headgate's login to the account (${error.message}). Check the operator, and apply a plan that covers the account.`;
        throw new NatsFailure("unauthorized", detail);
      }
      const name = `the ${profile.isOperators ? "operator" : "profile"} "${profile.name}"`;
      const expired = expiredAt(secrets["auth.creds"] ?? "")?.toISOString();
      if (expired) {
        const detail = `The creds in ${name} expired at ${expired}, so ${where} refused the login. Issue new ones, and save them there.`;
        throw new NatsFailure("unauthorized", detail);
      }
      const advice =
        profile.settings.auth.type === "none" ? "It needs one: set auth in" : "Check that it is current, and correct";
      throw new NatsFailure("unauthorized", `${where} refused the login (${error.message}). ${advice} ${name}.`);
    }
    if (profile.issue && /maximum account active connections/i.test(String(error))) throw new ConnectionsUsedUp();
    if (error instanceof errors.ProtocolError) {
      throw new NatsFailure("refused", `${where} turned the connection away: ${error.message.slice(0, 200)}.`);
    }
    throw socketFailure(error, where, tls);
  }
}
