// A plan that deletes every consumer of an interest stream, at two sizes. Each has a backlog on a subject of its own.
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats } from "../tests/support/nats.ts";
import { addTenant } from "../tests/support/tenant.ts";
import { inParallel, medianOf, ratio } from "./measure.ts";

const SIZES = [100, 1000];
const ROUNDS = 5;

export async function run() {
  const [nats, headgate] = await Promise.all([startNats({ accounts: SIZES.length }), startHeadgate()]);
  const stream = { kind: "stream", name: "S", config: { subjects: ["s.>"], retention: "interest" } };
  const draftOf = (resources) => ({ draft: { manifests: { main: { resources } } } });
  const taken = [];
  for (const size of SIZES) {
    const { path, js } = await addTenant(headgate.api, nats);
    const forEach = Array.from({ length: size }, (_, index) => `c${index}`);
    const consumers = {
      kind: "consumer",
      stream: "S",
      name: "${each.key}",
      forEach,
      config: { filter_subject: "s.${each.key}" },
    };
    await ok(headgate.api.post(`${path}/apply`, draftOf([stream, consumers])));
    await inParallel(forEach, 64, (key) => js.publish(`s.${key}`, "x"));
    taken.push(
      await medianOf(ROUNDS, async () => {
        const { summary } = await ok(headgate.api.post(`${path}/plans`, draftOf([stream])));
        if (summary.delete !== size) throw new Error(`The plan deletes ${summary.delete} of ${size}.`);
      }),
    );
  }
  console.table(
    SIZES.map((consumers, at) => ({ consumers, "plan ms": Math.round(taken[at]), growth: ratio(taken[at], taken[0]) })),
  );
  await Promise.all([headgate.kill(), nats.close()]);
}
