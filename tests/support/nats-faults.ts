import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

async function listen(onConnection: (socket: Socket) => void, wanted = 0) {
  const sockets = new Set<Socket>();
  let accepted = 0;
  const server = createServer({ noDelay: true }, (socket) => {
    accepted++;
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    onConnection(socket);
  });
  await once(server.listen(wanted, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    port,
    url: `nats://127.0.0.1:${port}`,
    /** Connections so far, and those still open. */
    accepted: () => accepted,
    open: () => sockets.size,
    /** Ends every connection, and goes on listening. */
    cut,
    async close() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A port that takes connections, and says nothing after `greeting`. */
export function startSilentListener({ port = 0, greeting = "" } = {}) {
  return listen((socket) => socket.resume().write(greeting), port);
}

/** `swallow`: the server gets it, and that connection hears nothing more. `drop`: it gets lost. `cut`: hang up first. */
export type Verdict = "pass" | "swallow" | "drop" | "cut";

/** Cuts what one client sends into whole protocol messages, each a line and any payload. */
function messageSplitter() {
  let rest = Buffer.alloc(0);
  return function* (chunk: Buffer) {
    rest = Buffer.concat([rest, chunk]);
    for (let lineEnd = rest.indexOf("\r\n"); lineEnd >= 0; lineEnd = rest.indexOf("\r\n")) {
      const size = /^H?PUB .* (\d+)$/.exec(rest.toString("utf8", 0, lineEnd))?.[1];
      const end = lineEnd + 2 + (size ? Number(size) + 2 : 0);
      if (end > rest.length) return;
      yield rest.subarray(0, end);
      rest = rest.subarray(end);
    }
  };
}

/** A TCP proxy in front of a server on loopback, for faults between Headgate and NATS. `byMessage` needs plain text. */
export async function startProxy(target: { port: number }, { byMessage = false } = {}) {
  let swallowing = false;
  let judge: ((sent: string) => Verdict | undefined | Promise<Verdict | undefined>) | undefined;
  const listener = await listen((client) => {
    const server = connect({ host: "127.0.0.1", port: target.port, noDelay: true });
    let deaf = false;
    let turn = Promise.resolve();
    server.on("error", () => {}).on("close", () => client.destroy());
    server.on("data", (chunk) => swallowing || deaf || client.write(chunk));
    client.on("close", () => turn.then(() => server.end()));
    const split = byMessage ? messageSplitter() : (chunk: Buffer) => [chunk];
    const forward = (chunk: Buffer) => {
      turn = turn.then(async () => {
        const verdict = await judge?.(String(chunk));
        deaf ||= verdict === "swallow";
        if (verdict === "cut") client.destroy();
        else if (verdict !== "drop") server.write(chunk);
      });
    };
    client.on("data", (chunk: Buffer) => {
      for (const part of split(chunk)) forward(part);
    });
  });
  return {
    ...listener,
    /** While on, the server gets everything and nothing comes back. */
    swallowReplies(on = true) {
      swallowing = on;
    },
    /** Sees each chunk that a client sends, before the server does, and may wait. No argument ends it. */
    intercept(next?: typeof judge) {
      judge = next;
    },
  };
}
