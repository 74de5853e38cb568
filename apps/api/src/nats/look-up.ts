import { type ChildProcess, spawn } from "node:child_process";

/**
 * Node gives look-ups half of its threads, whose number is fixed at start-up: hence a process of their own. Its
 * `Resolver`, and the libraries on it, need no thread, but skip /etc/hosts and the search domains.
 */
const THREADS = 256;
const IDLE_MS = 60_000;

// An ordinary exit would wait for the look-ups that hang.
const PROGRAM = `
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("SIGINT", () => {}).on("SIGTERM", () => {});
process.on("message", (host) =>
  require("node:dns").lookup(host, { all: true }, (_, found = []) =>
    process.send({ host, addresses: found.map(({ address }) => address) })));`;

interface Answer {
  host: string;
  addresses: string[];
}

/** One for each name, so that a name which hangs takes only one thread. */
const asked = new Map<string, { answer: Promise<string[]>; settle(addresses: string[]): void }>();
let helper: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;

/** A name's addresses by the operating system's rules, or none. Names that hang delay no other. */
export function lookUp(host: string): Promise<string[]> {
  const running = asked.get(host);
  if (running) return running.answer;
  let settle = (_: string[]) => {};
  const answer = new Promise<string[]>((resolve) => {
    settle = resolve;
  });
  asked.set(host, { answer, settle });
  clearTimeout(idle);
  helper ??= startHelper();
  helper.send(host);
  return answer;
}

function startHelper(): ChildProcess {
  const child = spawn(process.execPath, ["--input-type=commonjs", "--eval", PROGRAM], {
    env: { ...process.env, NODE_OPTIONS: undefined, UV_THREADPOOL_SIZE: String(THREADS) },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const end = () => {
    if (helper !== child) return;
    helper = undefined;
    child.kill("SIGKILL");
    for (const { settle } of asked.values()) settle([]);
    asked.clear();
  };
  child.on("error", end).on("exit", end);
  child.on("message", ({ host, addresses }: Answer) => {
    asked.get(host)?.settle(addresses);
    asked.delete(host);
    if (asked.size === 0) idle = setTimeout(end, IDLE_MS).unref();
  });
  child.unref();
  child.channel?.unref();
  return child;
}
