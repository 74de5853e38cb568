import { startProxy, type Verdict } from "../support/nats-faults.ts";

/** `before`: the server never gets the request. `after`: it does, and its reply is lost. */
export interface Point {
  request: string | RegExp;
  nth: number;
  side: "before" | "after";
}

export const WRITE = /^(STREAM|CONSUMER)\.(CREATE|UPDATE|DELETE|PURGE|PAUSE|RESTORE)\./;

const subjectOf = (message: string) => /^H?PUB (\S+)/.exec(message)?.[1] ?? "";

/** A request's name. The parts of a transfer, whose subjects differ each time, are ACK, CHUNK and END. */
export function requestOf(message: string) {
  const [subject, isEmpty] = [subjectOf(message), /^PUB .* 0\r/.test(message)];
  // These only ask whether the login may, which a check may do at any moment.
  if (message.endsWith(" 1\r\n?\r\n")) return "";
  if (isEmpty && /\.STREAM\.(SNAPSHOT|RESTORE)\.|^\$JS\.SNAPSHOT\..*\.headgate/.test(subject)) return "";
  if (subject.startsWith("$JS.SNAPSHOT.ACK.")) return "ACK";
  if (subject.startsWith("$JS.SNAPSHOT.RESTORE.")) return isEmpty ? "END" : "CHUNK";
  return subject.replace("$JS.API.", "");
}

/** Stands between one tenant and its server. It lists the writes that get through, and breaks the line at a point. */
export async function startWiretap(target: { port: number }) {
  const proxy = await startProxy(target, { byMessage: true });
  const writes: string[] = [];
  const subjects = new Set<string>();
  let trap: { point: Point; seen: number; spring(): Verdict | Promise<Verdict> } | undefined;
  let broken = false;
  let brokenAt = 0;
  let brokenMs = 0;

  proxy.intercept(async (message) => {
    if (broken) return "drop";
    const request = requestOf(message);
    subjects.add(subjectOf(message));
    const wanted = trap?.point.request;
    const isWanted = wanted instanceof RegExp ? wanted.test(request) : wanted === request;
    const verdict = isWanted && ++trap.seen === trap.point.nth ? await trap.spring() : "pass";
    if (verdict !== "drop" && WRITE.test(request)) writes.push(request);
    return verdict;
  });

  /** Settles when the request comes. `decide` says what becomes of it. */
  const at = (point: Point, decide: () => Verdict | Promise<Verdict>) =>
    new Promise<void>((resolve) => {
      const spring = () => {
        resolve();
        return decide();
      };
      trap = { point, seen: 0, spring };
    });

  return {
    url: proxy.url,
    writes,
    /** Every subject that was published to. */
    subjects,
    close: proxy.close,
    cut: proxy.cut,
    /** From the point on, nothing passes either way until `mend`. */
    breakAt: (point: Point) =>
      at(point, () => {
        broken = true;
        brokenAt = performance.now();
        return point.side === "before" ? "drop" : "swallow";
      }),
    /** Loses that one request, or the replies on its connection. New connections work. */
    loseAt: (point: Point) => at(point, () => (point.side === "before" ? "drop" : "swallow")),
    /** Keeps the request, and those behind it, until `release` settles. Nothing is lost. */
    holdAt: (point: Point, release: Promise<unknown>) =>
      at(point, async () => {
        brokenAt = performance.now();
        await release;
        brokenMs = performance.now() - brokenAt;
        return "pass";
      }),
    /** Takes back a point that has not come. */
    disarm() {
      trap = undefined;
    },
    /** How long the line was broken or held, once that is over. */
    brokenMs: () => brokenMs,
    mend() {
      proxy.cut();
      if (broken) brokenMs = performance.now() - brokenAt;
      broken = false;
    },
  };
}
