// A healthy tenant's plan and apply, alone and while twenty tenants plan and apply against servers that never answer.
import { type Http, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, startProxy, type TestNats } from "../tests/support/nats.ts";
import { median, milliseconds } from "./measure.ts";

const SILENT_TENANTS = 20;
/** Long enough for the silent tenants' calls to time out and be made again. */
const MEASURE_MS = 12_000;

const draftOf = (description: string) => {
  const resources = [..."0123456789"].map((key) => ({ kind: "stream", name: `S${key}`, config: { description } }));
  return { draft: { manifests: { main: { resources } } } };
};

async function addTenant(api: Http, slug: string, profile: object) {
  await ok(api.put(`/tenants/${slug}`, {}));
  await ok(api.put(`/tenants/${slug}/connections/default`, profile));
  await ok(api.post(`/tenants/${slug}/apply`, draftOf("first")));
}

/** Its server has worked once, so silence is an outage and not a reason to wait. */
async function addSilentTenant(api: Http, nats: TestNats, slug: string) {
  const proxy = await startProxy(nats);
  await addTenant(api, slug, { ...(await nats.login()).profile, servers: [proxy.url] });
  proxy.swallowReplies();
  return { slug, proxy };
}

async function measure(api: Http) {
  const [plans, applies]: [number[], number[]] = [[], []];
  for (const end = Date.now() + MEASURE_MS; Date.now() < end; ) {
    let plan = { id: "", summary: { update: 0 } };
    const makePlan = async () => {
      plan = await ok(api.post("/tenants/healthy/plans", draftOf(String(performance.now()))));
    };
    plans.push(await milliseconds(makePlan));
    if (plan.summary.update !== 10) throw new Error(`The plan has ${plan.summary.update} updates, not 10.`);
    applies.push(await milliseconds(() => ok(api.post(`/plans/${plan.id}/apply`))));
  }
  return { plans, applies };
}

/** Keeps a plan and an apply of each tenant going until `work` has ended. */
async function whileHanging<T>(api: Http, slugs: string[], work: () => Promise<T>): Promise<T> {
  let going = true;
  const hang = async (path: string) => {
    while (going) {
      const { body, text } = await api.post(path, draftOf("second"));
      if ((body.plan ?? body).blockers?.[0]?.code !== "unreachable") throw new Error(`${path} answered: ${text}`);
    }
  };
  const hanging = slugs.flatMap((slug) => [hang(`/tenants/${slug}/plans`), hang(`/tenants/${slug}/apply`)]);
  const stop = () => {
    going = false;
  };
  return (await Promise.all([work().finally(stop), ...hanging]))[0];
}

function compare(alone: number[], crowded: number[]) {
  return {
    "alone ms": Math.round(median(alone)),
    "beside 20 silent ms": Math.round(median(crowded)),
    "delay ms": Math.round(median(crowded) - median(alone)),
    "at most": 1000,
    "slowest alone ms": Math.round(Math.max(...alone)),
    "slowest beside ms": Math.round(Math.max(...crowded)),
  };
}

export async function run(): Promise<void> {
  const [nats, headgate] = await Promise.all([startNats(), startHeadgate()]);
  const { api } = headgate;
  await addTenant(api, "healthy", (await nats.login()).profile);
  const silent = [];
  for (let index = 0; index < SILENT_TENANTS; index++) silent.push(await addSilentTenant(api, nats, `silent-${index}`));

  const alone = await measure(api);
  const slugs = silent.map(({ slug }) => slug);
  const crowded = await whileHanging(api, slugs, () => measure(api));
  console.table({
    "plan 10 updates": compare(alone.plans, crowded.plans),
    "apply them": compare(alone.applies, crowded.applies),
  });
  await Promise.all([headgate.kill(), nats.close(), ...silent.map(({ proxy }) => proxy.close())]);
}
