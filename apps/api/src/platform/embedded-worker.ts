// The thread that the embedded database runs on. PGlite never waits, so on the main thread each query and each sync
// of the disk would hold up every request.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { DURABLE } from "./embedded-sync.ts";

export interface EmbeddedStart {
  folder: string;
  /** It only sets the folder up, which is synced as a whole afterwards. */
  isDraft: boolean;
}
/** Whole messages of the wire protocol, or a new connection, or the end. Each gets one `EmbeddedAnswer`, in order. */
export type EmbeddedOrder = Uint8Array[] | "connect" | "close";
export type EmbeddedAnswer = { data?: Uint8Array; error?: string };

const port = parentPort as MessagePort;
const { folder, isDraft } = workerData as EmbeddedStart;
const opening = PGlite.create(folder, isDraft ? {} : DURABLE);

async function carryOut(order: EmbeddedOrder): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const db = await opening;
  if (order === "close") return db.close().then(() => undefined);
  // The one session outlives a connection, and so would a transaction that the last one left open.
  if (order === "connect") return db.isInTransaction() ? db.exec("ROLLBACK").then(() => undefined) : undefined;
  const answers: Uint8Array[] = [];
  const onRawData = (data: Uint8Array) => answers.push(data.slice());
  // In a folder there is nothing to sync: PGlite has written its files by then.
  for (const message of order) await db.execProtocolRawStream(message, { onRawData, syncToFs: false });
  // A buffer of its own, so that it can be handed over.
  const whole = new Uint8Array(answers.reduce((sum, { length }) => sum + length, 0));
  answers.reduce((at, answer) => {
    whole.set(answer, at);
    return at + answer.length;
  }, 0);
  return whole;
}

let last: Promise<unknown> = opening.catch(() => {});
port.on("message", (order: EmbeddedOrder) => {
  last = last
    .then(() => carryOut(order))
    .then(
      (data) => port.postMessage({ data } satisfies EmbeddedAnswer, data ? [data.buffer] : []),
      (error) => port.postMessage({ error: String(error?.message ?? error) } satisfies EmbeddedAnswer),
    );
});
