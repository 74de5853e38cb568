import type { Int } from "@headgate/shared";
import { getMessage, NO_MESSAGE, type StoredMessage } from "./read.ts";
import { replyIn, type Session } from "./session.ts";

const SILENCE_MS = 1000;

/**
 * The stored ones among those sequences, in order. They are asked for under one subscription and one timer, which takes
 * half the time of a call each. What gets no plain answer that way is asked again by itself, to learn why.
 */
export async function getMessages(session: Session, stream: string, sequences: Int[]): Promise<StoredMessage[]> {
  const answers = await askAtOnce(session, `${session.apiPrefix}.STREAM.MSG.GET.${stream}`, sequences);
  const again = sequences.flatMap((seq, index) =>
    answers[index] === undefined ? getMessage(session, stream, { seq }).then((found) => (answers[index] = found)) : [],
  );
  await Promise.all(again);
  return answers.filter((message) => message != null);
}

/** null is the server's own "no message". */
function askAtOnce(session: Session, api: string, sequences: Int[]): Promise<(StoredMessage | null | undefined)[]> {
  const { connection } = session;
  const [inbox, answers] = [session.inbox(), new Array<StoredMessage | null | undefined>(sequences.length)];
  if (connection.isClosed()) return Promise.resolve(answers);
  return new Promise((resolve) => {
    let [heard, heardBefore] = [0, 0];
    const finish = () => {
      clearInterval(timer);
      subscription.unsubscribe();
      resolve(answers);
    };
    const subscription = connection.subscribe(`${inbox}.*`, {
      callback(failure, reply) {
        if (failure) return;
        const { message, error } = replyIn(reply) as ReturnType<typeof replyIn> & { message?: StoredMessage };
        answers[Number(reply.subject.slice(inbox.length + 1))] = error?.err_code === NO_MESSAGE ? null : message;
        if (++heard === sequences.length) finish();
      },
    });
    const timer = setInterval(() => {
      if (heard === heardBefore) finish();
      heardBefore = heard;
    }, SILENCE_MS);
    for (const [index, seq] of sequences.entries())
      connection.publish(api, `{"seq":${seq}}`, { reply: `${inbox}.${index}` });
  });
}
