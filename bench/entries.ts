// A plan over a bucket's 1,000 managed entries, beside a bare client that reads them. An application writes meanwhile.
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { inParallel, median, milliseconds, ratio } from "./measure.ts";

const ROUNDS = 41;

export async function run() {
  const [nats, headgate] = await Promise.all([startNats({ accounts: 1 }), startHeadgate()]);
  const { api } = headgate;
  const { client, js, profile } = await nats.account();
  const keys = Array.from({ length: 1000 }, (_, index) => `flag${index}`);
  const value = { name: "${each.key}", enabled: true, regions: ["eu", "us"] };
  const entries = { kind: "kv-entry", bucket: "flags", name: "${each.key}", forEach: keys, config: { value } };
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", profile));
  const resources = [{ kind: "kv", name: "flags" }, entries];
  await ok(api.post("/tenants/acme/apply", { draft: { manifests: { main: { resources } } } }));

  const subjects = keys.map((key) => `$KV.flags.${key}`);
  const ways = {
    async plan() {
      const { status } = await ok(api.post("/tenants/acme/plans"));
      if (status !== "empty") throw new Error(`The plan is ${status}.`);
    },
    "a get for each key, 64 in flight": () =>
      inParallel(subjects, 64, async (subject) =>
        (await client.request(`$JS.API.DIRECT.GET.KV_flags.${subject}`)).string(),
      ),
    async "one request for all keys"() {
      const request = JSON.stringify({ multi_last: subjects });
      for await (const message of await client.requestMany("$JS.API.DIRECT.GET.KV_flags", request)) {
        if (message.headers.code === 204) break;
        message.string();
      }
    },
  };
  const taken = Object.fromEntries(Object.keys(ways).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    await js.publish("$KV.flags.unmanaged", String(round));
    for (const [name, work] of Object.entries(ways)) taken[name].push(await milliseconds(work));
  }

  const { plan, ...bare } = taken;
  const row = (times) => ({
    "bare ms": Number(median(times).toFixed(1)),
    "plan ms": Number(median(plan).toFixed(1)),
    ratio: ratio(median(plan), median(times)),
  });
  console.table(Object.fromEntries(Object.entries(bare).map(([name, times]) => [name, row(times)])));
  await Promise.all([headgate.kill(), nats.close()]);
}
