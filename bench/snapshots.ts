// Saving and restoring a large stream beside a bare client, Headgate's memory meanwhile, and a migration's interruption.
import { randomBytes, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { startNats, type TestAccount } from "../tests/support/nats.ts";
import { inParallel, memoryOf, milliseconds, ratio } from "./measure.ts";

const MEGABYTES = Number(process.env.BENCH_MEGABYTES || 1000);
const MESSAGE_BYTES = 16_000;
const CHUNK_BYTES = 512 * 1024;
const PATIENT = { timeout: 600_000 };

/** The protocol and no more: into a file that is flushed to the disk, neither encrypted nor read back. */
async function bareSave({ client, request }: TestAccount, path: string) {
  const file = createWriteStream(path, { flush: true });
  const inbox = `_INBOX.${randomUUID()}`;
  const chunks = client.subscribe(inbox);
  const { config, state } = await request("STREAM.SNAPSHOT.BIG", { deliver_subject: inbox });
  for await (const chunk of chunks) {
    if ((chunk.headers?.code ?? 0) >= 300) throw new Error(`The snapshot broke off: ${chunk.headers?.description}`);
    if (chunk.data.length === 0) break;
    file.write(chunk.data, () => chunk.respond());
  }
  await finished(file.end());
  return { config, state };
}

async function bareRestore({ client, request }: TestAccount, path: string, saved: object) {
  const { deliver_subject: subject } = await request("STREAM.RESTORE.BIG", saved);
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }))
    await client.request(subject, chunk, PATIENT);
  await client.request(subject, undefined, PATIENT);
}

/** The longest that a publisher, which tries again at once, goes without an acknowledgement. */
async function longestGap(accounts: TestAccount[], work: () => Promise<unknown>) {
  let [going, last, longest] = [true, performance.now(), 0];
  const publishing = (async () => {
    for (let misses = 0; going || last < endedAt; await sleep(10)) {
      const { js } = accounts[misses % accounts.length] as TestAccount;
      if (await js.publish("big", "live", { retries: 0, timeout: 500 }).catch(() => false)) {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      } else misses++;
    }
  })();
  let endedAt = 0;
  await work();
  [going, endedAt] = [false, performance.now()];
  await publishing;
  return longest;
}

async function measure(megabytes: number) {
  const [nats, headgate] = await Promise.all([startNats({ accounts: 2 }), startHeadgate()]);
  const [account, other] = [await nats.account(), await nats.account()];
  const { api } = headgate;
  const define = (connection: string) => {
    const resources = [
      { kind: "stream", name: "BIG", connection, onReplace: "migrate", config: { subjects: ["big"] } },
    ];
    return ok(
      api.post("/tenants/acme/apply", {
        draft: { manifests: { app: { resources } } },
        acknowledge: ["interruption:*"],
      }),
    );
  };
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", account.profile));
  await ok(api.put("/tenants/acme/connections/own", other.profile));
  await define("default");
  // A server that has been running has compiled all this.
  const rehearsal = await ok(api.post("/tenants/acme/snapshots", { address: "stream/BIG" }));
  const undo = await ok(api.post(`/snapshots/${rehearsal.id}/restore`, {}));
  await ok(api.post(`/plans/${undo.id}/apply`, { acknowledge: ["data-loss"] }));

  const count = Math.round((megabytes * 1e6) / MESSAGE_BYTES);
  // Random bytes, so that the server's compression spares nobody any work.
  await inParallel(Array(count).fill(0), 64, () => account.js.publish("big", randomBytes(MESSAGE_BYTES), PATIENT));
  const expectWhole = async ({ request }: TestAccount) => {
    const { messages } = (await request("STREAM.INFO.BIG")).state;
    if (messages < count) throw new Error(`The stream has ${messages} of its ${count} messages.`);
  };
  const remove = () => account.request("STREAM.DELETE.BIG", undefined, PATIENT.timeout);

  // Both sides save, then both restore, a stream that the server has just made from a snapshot.
  const file = join(temporaryFolder(), "bare");
  const saved = await bareSave(account, file);
  await remove();
  await bareRestore(account, file, saved);
  rmSync(file);

  // Linux then counts the peak from here.
  writeFileSync(`/proc/${headgate.pid}/clear_refs`, "5");
  const before = memoryOf(headgate.pid).now;
  let id = "";
  const bareSaving = await milliseconds(() => bareSave(account, file));
  const saving = await milliseconds(async () => {
    ({ id } = await ok(api.post("/tenants/acme/snapshots", { address: "stream/BIG" })));
  });
  await remove();
  const bareRestoring = await milliseconds(() => bareRestore(account, file, saved));
  await expectWhole(account);
  rmSync(file);
  await remove();
  const plan = await ok(api.post(`/snapshots/${id}/restore`, {}));
  const restoring = await milliseconds(() => ok(api.post(`/plans/${plan.id}/apply`, {})));
  await expectWhole(account);
  const grown = memoryOf(headgate.pid).peak - before;
  const interrupted = await longestGap([account, other], () => define("own"));
  await expectWhole(other);
  const grownInAll = memoryOf(headgate.pid).peak - before;
  await Promise.all([headgate.stop(), nats.close()]);
  rmSync(headgate.dataDir, { recursive: true });

  const seconds = (ms: number) => Number((ms / 1000).toFixed(2));
  return {
    "save (s)": seconds(saving),
    "bare save (s)": seconds(bareSaving),
    "restore (s)": seconds(restoring),
    "bare restore (s)": seconds(bareRestoring),
    "both, times bare": ratio(saving + restoring, bareSaving + bareRestoring),
    "memory grew (MB)": grown,
    "with the migration (MB)": grownInAll,
    "migration interrupts (s)": seconds(interrupted),
  };
}

const rows: Record<string, unknown> = {};
for (const megabytes of [MEGABYTES / 10, MEGABYTES]) rows[`${megabytes} MB`] = await measure(megabytes);
console.table(rows);
