// Saving and restoring a large stream beside a bare client, and Headgate's memory meanwhile.
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ok, startHeadgate, temporaryFolder } from "../tests/support/headgate.ts";
import { startNats, type TestAccount } from "../tests/support/nats.ts";
import { bareRestore, bareSave } from "./bare-snapshots.ts";
import { inParallel, memoryOf, milliseconds, ratio } from "./measure.ts";

const MEGABYTES = Number(process.env.BENCH_MEGABYTES || 1000);
const MESSAGE_BYTES = 16_000;
const PATIENT = { timeout: 600_000 };

async function measure(megabytes: number) {
  const [nats, headgate] = await Promise.all([startNats({ accounts: 1 }), startHeadgate()]);
  const account = await nats.account();
  const { api } = headgate;
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", account.profile));
  const resources = [{ kind: "stream", name: "BIG", config: { subjects: ["big"] } }];
  await ok(api.post("/tenants/acme/apply", { draft: { manifests: { app: { resources } } } }));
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
  const saved = await bareSave(account, "BIG", file);
  await remove();
  await bareRestore(account, "BIG", file, saved);
  rmSync(file);

  // Linux then counts the peak from here.
  writeFileSync(`/proc/${headgate.pid}/clear_refs`, "5");
  const before = memoryOf(headgate.pid).now;
  let id = "";
  const bareSaving = await milliseconds(() => bareSave(account, "BIG", file));
  const saving = await milliseconds(async () => {
    ({ id } = await ok(api.post("/tenants/acme/snapshots", { address: "stream/BIG" })));
  });
  await remove();
  const bareRestoring = await milliseconds(() => bareRestore(account, "BIG", file, saved));
  await expectWhole(account);
  rmSync(file);
  await remove();
  const plan = await ok(api.post(`/snapshots/${id}/restore`, {}));
  const restoring = await milliseconds(() => ok(api.post(`/plans/${plan.id}/apply`, {})));
  await expectWhole(account);
  const grown = memoryOf(headgate.pid).peak - before;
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
  };
}

const rows: Record<string, unknown> = {};
for (const megabytes of [MEGABYTES / 10, MEGABYTES]) rows[`${megabytes} MB`] = await measure(megabytes);
console.table(rows);
