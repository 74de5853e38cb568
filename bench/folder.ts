// The plan of a folder in which nothing has changed, beside a plain fleet plan of the same tenants. Both are the whole
// command, so the folder's includes reading and sending its files.
import { workspace } from "../tests/cli/support.ts";
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, type TestAccount } from "../tests/support/nats.ts";
import { streamsManifest } from "./bare.ts";
import { cpuOf, inParallel, median, milliseconds, ratio } from "./measure.ts";

const TENANTS = Number(process.env.BENCH_TENANTS ?? 2000);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
const STREAMS = 4;

export async function run(): Promise<void> {
  const [nats, headgate] = await Promise.all([startNats({ accounts: TENANTS }), startHeadgate()]);
  const { api, pid } = headgate;
  const accounts: TestAccount[] = [];
  while (accounts.length < TENANTS) accounts.push(await nats.account());
  await ok(api.put("/blueprints/main", streamsManifest(STREAMS)));
  await inParallel([...accounts.entries()], 8, async ([index, { profile }]) => {
    const path = `/tenants/t${index}`;
    const own = `# Customer ${index}.\nresources:\n  - { kind: stream, name: EVENTS, config: { max_msgs: ${1000 + index} } }\n`;
    await ok(api.put(path, { name: `Customer ${index}`, blueprints: ["main"], defaultLabels: { team: `t${index}` } }));
    await ok(api.put(`${path}/connections/default`, profile));
    await ok(api.put(`${path}/manifests/own`, own));
  });
  const { out } = await workspace(headgate);
  await out("headgate export --dir fleet && headgate fleet apply --dir fleet --yes");

  const commands = { plain: "headgate fleet plan", folder: "headgate fleet plan --dir fleet --prune" };
  const rounds = [];
  // The first round warms up.
  for (let round = 0; round <= ROUNDS; round++) {
    const taken = {};
    for (const name of round % 2 === 0 ? ["plain", "folder"] : ["folder", "plain"]) {
      await inParallel(accounts, 16, ({ js }) => js.publish("EVENTS"));
      const cpu = cpuOf(pid);
      const ms = await milliseconds(() => out(`${commands[name]} --detailed-exitcode`));
      taken[name] = { ms, cpu: cpuOf(pid) - cpu };
    }
    if (round > 0) rounds.push(taken);
  }
  console.log(`${TENANTS} tenants x ${STREAMS + 1} streams, medians of ${ROUNDS} rounds. The target is 1.5.`);
  const row = (key) => ({
    plain: Math.round(median(rounds.map(({ plain }) => plain[key]))),
    folder: Math.round(median(rounds.map(({ folder }) => folder[key]))),
    ratio: median(rounds.map(({ plain, folder }) => ratio(folder[key], plain[key]))),
  });
  console.table({ "the command, ms": row("ms"), "the server's CPU, ms": row("cpu") });
  await Promise.all([headgate.kill(), nats.close()]);
}
