import { afterAll, expect, onTestFinished, test } from "vitest";
import { inParallel } from "../../bench/measure.ts";
import { nameOf } from "../faults/scene.ts";
import { startHeadgate } from "../support/headgate.ts";
import { startCluster, startNats } from "../support/nats.ts";
import { query, startPostgres } from "../support/postgres.ts";
import { POINTS, prepareVenture } from "./support/ventures.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

/** A restart takes seconds, so cases share one, but not so many that the first give their broken line up. */
const BATCH = 17;
const EVERY = Object.entries(POINTS).flatMap(([kind, points]) => points.map((point) => ({ kind, point })));
/** Servers differ in what a request leaves behind, not in what comes before it. */
const SENT = EVERY.filter(
  ({ kind, point }) => point.side === "after" && ["delete", "retype", "move", "undelete"].includes(kind),
);

/** Reports every case that fails, by its name. */
async function each(cases, width, work) {
  const failures = [];
  await inParallel(cases, width, (one) =>
    work(one).catch((error) => {
      error.message = `${one.kind}, ${nameOf(one.point)}: ${error.message}`;
      failures.push(error);
    }),
  );
  if (failures.length > 0) throw new AggregateError(failures, `${failures.length} of ${cases.length} failed`);
}

/** Kills Headgate once every run has come to its point, looks for the messages, and starts it again. */
async function crash(batch, headgate, env) {
  await each(batch, BATCH, async ({ venture, point }) => {
    const reached = venture.wiretap.breakAt(point).then(() => "at the point");
    await venture.start();
    // The kill cuts this request off, but only after the race is decided.
    const ended = venture.ended().then(({ status }) => status, String);
    expect(await Promise.race([reached, ended]), "where the run is").toBe("at the point");
  });
  await headgate.kill();

  await each(batch, BATCH, async ({ venture }) => {
    venture.wiretap.mend();
    await venture.publishLate();
    if (await venture.isOnServer()) return;
    const saved = await query(
      env.HEADGATE_DATABASE_URL,
      `SELECT size, contents, (SELECT sum(length(bytes)) FROM snapshot_parts WHERE object = snapshots.object) AS stored
       FROM snapshots JOIN tenants ON tenants.id = tenant_id
       WHERE slug = $1 AND snapshots.status = 'ready' ORDER BY snapshots.created_at`,
      [venture.scene.slug],
    );
    expect(saved, "a checked snapshot").not.toEqual([]);
    expect(JSON.parse(saved[0].contents).state.messages).toBe(venture.content.messages.length);
    expect(Number(saved[0].stored)).toBeGreaterThan(Number(saved[0].size));
  });

  // What waiting out the dead process's leases would come to.
  await query(env.HEADGATE_DATABASE_URL, "UPDATE turns SET expires_at = 'epoch'");
  await headgate.restart();
}

test.for([
  { name: "the newest NATS", start: () => startNats({ accounts: 96 }), points: EVERY },
  { name: "NATS 2.10", start: () => startNats({ version: "2.10" }) },
  { name: "NATS 2.9", start: () => startNats({ version: "2.9" }) },
  { name: "a cluster", start: () => startCluster({ accounts: 48 }), base: { num_replicas: 3 } },
])("kill -9 at any phase leaves a whole copy, and the run goes on: $name", { timeout: 900_000 }, async (server) => {
  const env = await postgres.createDatabase();
  const [nats, headgate] = await Promise.all([server.start(), startHeadgate({ env })]);
  const cases = (server.points ?? SENT).map((one) => ({ ...one, venture: undefined }));
  onTestFinished(() => Promise.all([headgate.kill(), nats.close(), ...cases.map((it) => it.venture?.wiretap.close())]));
  await each(cases, 6, async (one) => {
    // A snapshot of one chunk needs no acknowledgement, and a work queue keeps only two of the messages.
    const size = one.point.request === "ACK" ? 400_000 : 0;
    one.venture = await prepareVenture(one.kind, nats, headgate, { base: server.base, messages: 4, size });
  });

  for (let at = 0; at < cases.length; at += BATCH) await crash(cases.slice(at, at + BATCH), headgate, env);

  await each(cases, 8, async ({ venture }) => {
    const run = await venture.ended();
    // On a busy machine, a run may have given its broken line up before the kill.
    const gaveUp = run.status === "failed" && /did not (answer|get)|sent nothing more/.test(run.error.detail);
    if (gaveUp && venture.kind !== "undelete") await venture.expectAsItWas();
    await venture.expectDone(gaveUp ? await venture.repeat() : run);
  });
  expect(headgate.output()).not.toContain('"level":"error"');
});
