import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { type ConnectionInput, hostAndPort, type ServerAddress } from "@headgate/shared";
import { NatsFailure } from "./failure.ts";

const MAX_GREETING_BYTES = 256 * 1024;
/** All sockets read into this. Node would allocate 64 kB for each read, read no more than that, and queue it. */
const READ_BUFFER = Buffer.allocUnsafe(256 * 1024);

export type TlsSettings = NonNullable<ConnectionInput["tls"]>;

/** A socket on which a NATS server has sent its INFO line, and TLS is in place if it is due. */
export interface Greeted {
  socket: Socket;
  greeting: Buffer;
}

/**
 * Opens a socket to one resolved address of a server. Destroying it ends the connection, at any stage.
 * The NATS client's own dialling looks the name up again, cannot be aborted, leaves a silent server's socket open,
 * and ignores `tls://`.
 */
export function connectTo(address: string, port: number): Socket {
  const onread = { buffer: READ_BUFFER, callback: (bytes: number) => pass(plain, bytes) };
  const plain: Socket = connect({ host: address, port, noDelay: true, onread });
  return plain.on("error", ignore);
}

/** Takes a socket that has just been opened. */
export async function greet(plain: Socket, server: ServerAddress, tls: TlsSettings | undefined): Promise<Greeted> {
  const where = hostAndPort(server);
  await once(plain, "connect").catch((error) => {
    throw new NatsFailure(
      "refused",
      error.code === "ECONNREFUSED"
        ? `${where} refused the connection. Check the address, and that the server is running.`
        : `${where} cannot be reached (${error.code}). Check the address and the network.`,
    );
  });
  if (tls?.handshakeFirst) {
    const socket = await secure(plain, server, tls);
    return { socket, greeting: (await readGreeting(socket, where, tls)).greeting };
  }
  const { greeting, offer } = await readGreeting(plain, where);
  const wanted = server.tls || tls !== undefined;
  if (wanted && !offer.tls_required && !offer.tls_available) {
    throw new NatsFailure(
      "tls",
      `${where} does not offer TLS, which the profile requires. Enable TLS on the server, or use nats:// and no tls settings.`,
    );
  }
  return { socket: wanted || offer.tls_required ? await secure(plain, server, tls) : plain, greeting };
}

function ignore(): void {}

function pass(socket: Socket, bytes: number): true {
  socket.emit("data", Buffer.from(READ_BUFFER.subarray(0, bytes)));
  return true;
}

/** Waits for `work`, but rejects if the socket breaks or closes first. */
export function unlessBroken<T>(work: Promise<T>, socket: Socket, where: string, tls?: TlsSettings): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => reject(socketFailure(error instanceof Error ? error : undefined, where, tls));
    if (socket.destroyed) fail(socket.errored);
    socket.on("error", fail).on("close", fail);
    // Left in place, these would hold the whole dial in memory for as long as the connection.
    work.then(resolve, reject).then(() => socket.off("error", fail).off("close", fail));
  });
}

interface Offer {
  version?: string;
  tls_required?: boolean;
  tls_available?: boolean;
}

/** Keeps the INFO line alone: what follows it in plain text must not pass for part of a TLS session. */
async function readGreeting(socket: Socket, where: string, tls?: TlsSettings) {
  const reading = new Promise<Buffer>((resolve, reject) => {
    let received = Buffer.alloc(0);
    const onData = (chunk: Buffer) => {
      received = Buffer.concat([received, chunk]);
      const start = received.toString("latin1", 0, "INFO ".length);
      if (!"INFO ".startsWith(start) || received.length > MAX_GREETING_BYTES) return reject(notNats(where));
      const end = received.indexOf("\r\n");
      if (end < 0) return;
      socket.off("data", onData).pause();
      resolve(received.subarray(0, end + 2));
    };
    socket.on("data", onData);
  });
  const greeting = await unlessBroken(reading, socket, where, tls);
  try {
    const offer: Offer = JSON.parse(greeting.toString("utf8", "INFO ".length));
    if (offer.version?.match(/\d+\.\d+\.\d+/)) return { greeting, offer };
  } catch {}
  throw notNats(where);
}

function notNats(where: string): NatsFailure {
  return new NatsFailure("refused", `What answers at ${where} is not a NATS server. Check the port, often 4222.`);
}

async function secure(plain: Socket, server: ServerAddress, tls: TlsSettings = {}): Promise<Socket> {
  const { host } = server;
  const { ca, cert, key } = tls;
  const socket = connectTls({ socket: plain, host, servername: isIP(host) ? undefined : host, ca, cert, key });
  socket.on("error", ignore);
  plain.once("close", () => socket.destroy());
  await unlessBroken(once(socket, "secureConnect"), socket, hostAndPort(server), tls).catch((error) => {
    throw socketFailure(error, hostAndPort(server), tls);
  });
  return socket;
}

/** Names what ended a connection before its login was through. `tls` is given once TLS is in use. */
export function socketFailure(error: unknown, where: string, tls?: TlsSettings): NatsFailure {
  if (error instanceof NatsFailure) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? "ECONNRESET";
  if (!tls) {
    return new NatsFailure("closed", `${where} closed the connection. It may be starting or stopping: try again.`);
  }
  return new NatsFailure("tls", `TLS with ${where} failed (${code}). ${tlsAdvice(code, tls)}`);
}

function tlsAdvice(code: string, tls: TlsSettings): string {
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") return "Its certificate is for another host. Dial a name that it lists.";
  if (code === "CERT_HAS_EXPIRED") return "Its certificate has expired. Renew it on the server.";
  if (code === "CERT_NOT_YET_VALID") return "Its certificate is not valid yet. Check both machines' clocks.";
  if (/SELF_SIGNED|UNABLE_TO_|CERT_SIGNATURE|CERT_UNTRUSTED/.test(code)) {
    return "Its certificate is not trusted. Put the certificate of the authority that signed it in tls.ca.";
  }
  if (/WRONG_VERSION|PACKET_LENGTH/.test(code)) return "It does not start with TLS. Turn tls.handshakeFirst off.";
  return tls.cert
    ? "It may not accept the client certificate. Check that it trusts the authority that signed tls.cert."
    : "It may require a client certificate. Set tls.cert and tls.key.";
}
