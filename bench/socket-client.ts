// The least that a NATS client can be: one socket, requests, and their replies as JSON.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { credsParts, keyFromSeed } from "../apps/api/src/nats/nkey.ts";

function signedLogin(creds: string, greeting: string) {
  const { jwt, seed } = credsParts(creds);
  return {
    jwt,
    sig: keyFromSeed(seed)
      .sign(JSON.parse(greeting.slice("INFO ".length)).nonce)
      .toString("base64url"),
  };
}

export class SocketClient {
  readonly #waiting = new Map<string, (reply: string) => void>();
  #unread = "";
  #lastId = 0;

  private constructor(private readonly socket: Socket) {}

  static async open(port: number, auth: { user: string; password: string } | { creds: string }) {
    const socket = connect({ host: "127.0.0.1", port, noDelay: true }).setEncoding("latin1");
    const [greeting] = await once(socket, "data");
    const login = "creds" in auth ? signedLogin(auth.creds, greeting) : { user: auth.user, pass: auth.password };
    const client = new SocketClient(socket);
    socket.on("data", (text) => client.#read(text));
    socket.write(`CONNECT ${JSON.stringify({ ...login, verbose: false })}\r\nSUB _INBOX.${socket.localPort}.* 1\r\n`);
    return client;
  }

  /** `body` must be ASCII. Throws the reply's error. */
  async request(subject: string, body = {}) {
    const [inbox, payload] = [`_INBOX.${this.socket.localPort}.${++this.#lastId}`, JSON.stringify(body)];
    this.socket.write(`PUB ${subject} ${inbox} ${payload.length}\r\n${payload}\r\n`);
    const reply = JSON.parse(await new Promise((resolve) => this.#waiting.set(inbox, resolve)));
    if (reply.error) throw new Error(`${subject}: ${reply.error.description}`);
    return reply;
  }

  close() {
    this.socket.destroy();
  }

  #read(text: string) {
    this.#unread += text;
    for (let end = this.#unread.indexOf("\r\n"); end >= 0; end = this.#unread.indexOf("\r\n")) {
      const words = this.#unread.slice(0, end).split(" ");
      let next = end + 2;
      if (words[0] === "-ERR") throw new Error(words.join(" "));
      if (words[0] === "PING") this.socket.write("PONG\r\n");
      if (words[0] === "MSG") {
        next += Number(words.at(-1)) + 2;
        if (this.#unread.length < next) return;
        this.#waiting.get(words[1])?.(this.#unread.slice(end + 2, next - 2));
        this.#waiting.delete(words[1]);
      }
      this.#unread = this.#unread.slice(next);
    }
  }
}
