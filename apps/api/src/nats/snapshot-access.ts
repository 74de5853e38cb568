import { canPauseConsumers, type Questions, subjectCovers } from "@headgate/shared";
import { errors } from "@nats-io/nats-core";
import { NatsFailure } from "./failure.ts";
import { type Rules, readUserInfo } from "./read.ts";
import type { Session } from "./session.ts";

const PROBE_MS = 1000;
/** Long enough for one plan's questions to share an answer. */
const REMEMBERED_MS = 500;

/** Cache. Key: the session, for a moment. A plan asks once for each stream that it may save. */
const remembered = new WeakMap<Session, Promise<Rules | undefined>>();

/** Whether this login can take a snapshot of a stream, or restore one. It changes nothing. */
export async function readSnapshotAccess(
  session: Session,
  way: "snapshot" | "restore",
  stream: string,
): Promise<Questions["snapshot"]["answer"]> {
  const { apiPrefix } = session;
  if (!/^\$JS\.([^.]+\.)?API$/.test(apiPrefix))
    return { refusal: `Snapshots cannot cross accounts, and the profile reaches JetStream through ${apiPrefix}.` };
  const api = `STREAM.${way.toUpperCase()}.${stream}`;
  const channel = way === "snapshot" ? "$JS.SNAPSHOT.ACK" : "$JS.SNAPSHOT.RESTORE";
  const sample = `${channel}.${stream}.${way === "snapshot" ? "headgate.0.0" : "headgate"}`;
  const rules = await rulesOf(session);
  const [mayAsk, mayTransfer] = rules
    ? [allows(rules, `${apiPrefix}.${api}`), allows(rules, sample)]
    : await Promise.all([mayRequest(session, api), mayPublish(session, sample)]);
  const denied = [...(mayAsk ? [] : [`${apiPrefix}.${api}`]), ...(mayTransfer ? [] : [`${channel}.>`])];
  return refusalFor(denied);
}

/** Whether this login can do its part of an online migration. It changes nothing. */
export async function readOnlineAccess(session: Session, side: "lead" | "follow", stream: string) {
  const pause = canPauseConsumers(session.server.version) ? [`CONSUMER.PAUSE.${stream}.*`] : [];
  const follow = [`CONSUMER.RESET.${stream}.*`, `STREAM.PURGE.${stream}`, `STREAM.MSG.DELETE.${stream}`];
  const needed = [...pause, ...(side === "lead" ? [`STREAM.MSG.GET.${stream}`] : follow)];
  const rules = await rulesOf(session);
  const denied = needed.map(async (api) => {
    const subject = `${session.apiPrefix}.${api}`;
    const sample = subject.replace(/\*$/, "_headgate");
    // An empty purge would be carried out. One that is not JSON is refused.
    return (rules ? allows(rules, sample) : await mayPublish(session, sample, "?")) ? [] : [subject];
  });
  return refusalFor((await Promise.all(denied)).flat());
}

function refusalFor(denied: string[]): Questions["snapshot"]["answer"] {
  if (denied.length === 0) return {};
  return { refusal: `The login may not publish to ${denied.join(" or ")}. Allow that in the NATS user's permissions.` };
}

/** Why the login may not publish to a subject. Null also where the server does not tell, as NATS 2.9. */
export async function readDenial(session: Session, subject: string): Promise<string | null> {
  const rules = await rulesOf(session);
  return rules && !allows(rules, subject) ? `The login may not publish to ${subject}.` : null;
}

function allows({ allow, deny }: Rules, subject: string): boolean {
  const covers = (rule: string) => subjectCovers(rule, subject);
  return (!allow || allow.some(covers)) && !deny?.some(covers);
}

function rulesOf(session: Session): Promise<Rules | undefined> {
  let rules = remembered.get(session);
  if (!rules) {
    rules = readUserInfo(session, PROBE_MS)
      .then((user) => user && (user.permissions?.publish ?? {}))
      .finally(() => setTimeout(() => remembered.delete(session), REMEMBERED_MS).unref());
    remembered.set(session, rules);
  }
  return rules;
}

/** Without a body, the server calls it a bad request. */
async function mayRequest(session: Session, api: string): Promise<boolean> {
  return session.request(api).then(
    () => true,
    (error) => {
      if (error instanceof NatsFailure && ["api", "permission"].includes(error.code)) return error.code === "api";
      throw error;
    },
  );
}

function mayPublish({ connection }: Session, subject: string, body?: string): Promise<boolean> {
  return connection.request(subject, body, { timeout: PROBE_MS }).then(
    () => true,
    (error) => !isDenied(error),
  );
}

export function isDenied(error: unknown): boolean {
  return [error, (error as Error).cause].some((each) => each instanceof errors.PermissionViolationError);
}
