// A healthy tenant's plan and apply, alone and while twenty tenants plan and apply against servers that never answer.
// Then its longest wait for a plan, while another tenant sends requests as large as the limits allow, and larger.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expandingTo, labels, text } from "../tests/api/large-drafts.ts";
import { streamsYaml } from "../tests/api/past-limits.ts";
import { type Http, ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, startProxy, type TestNats, until } from "../tests/support/nats.ts";
import { median, milliseconds } from "./measure.ts";

const SILENT_TENANTS = 20;
/** Long enough for the silent tenants' calls to time out and be made again. */
const MEASURE_MS = 12_000;

/** `BENCH_ONLY=9 MB|again` runs just the large requests whose names match. */
const ONLY = process.env.BENCH_ONLY ? new RegExp(process.env.BENCH_ONLY) : undefined;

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

async function besideSilent(): Promise<void> {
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

const written = (count: number, length: number) =>
  Array.from({ length: count }, (_, index) => ({ kind: "stream", name: `S${index}`, labels: { own: text(length) } }));
const drafting = (main: unknown) => ({ draft: { manifests: { main } } });

const LARGE: Record<string, () => object> = {
  "19,000 streams, a label of 10 B": () => expandingTo(19_000, { defaultLabels: labels(1, 10) }),
  "19,000 streams, a label of 800 B": () => expandingTo(19_000, { defaultLabels: labels(1, 800) }),
  "19,000 streams, 24 labels": () => expandingTo(19_000, { defaultLabels: labels(24, 1) }),
  "160 streams, a label of 100 kB": () => expandingTo(160, { defaultLabels: labels(1, 100_000) }),
  "20,000 streams written out, 9 MB": () => drafting({ resources: written(20_000, 400) }),
  "20,000 streams in YAML, with an error": () =>
    drafting(`${streamsYaml(19_999)}  - { kind: stream, name: "\${vars.absent}" }\n`),
  "past the limit: a label of 4 kB": () => expandingTo(19_000, { defaultLabels: labels(1, 4000) }),
  "past the limit: a label of 100 kB": () => expandingTo(19_000, { defaultLabels: labels(1, 100_000) }),
};

/** NATS takes minutes to make 19,000 streams, and seconds for as many consumers. */
function withConsumers(count: number, length: number) {
  const request = expandingTo(count, { defaultLabels: labels(1, length) }, { kind: "consumer", stream: "ALL" });
  const stream = { resources: [{ kind: "stream", name: "ALL", config: { storage: "memory", max_consumers: count } }] };
  return { draft: { manifests: { consumers: request.draft.manifests.main, stream } } };
}

async function besideLarge(): Promise<void> {
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "longest-block.cjs"))}` };
  const [nats, headgate] = await Promise.all([startNats(), startHeadgate({ env })]);
  const { api, url, token } = headgate;
  for (const slug of ["healthy", "large"]) await addTenant(api, slug, (await nats.login()).profile);
  const cpuMs = () => Number.parseInt(readFileSync(`/proc/${headgate.pid}/schedstat`, "latin1"), 10) / 1e6;
  const blocks = () => headgate.output().match(/(?<=^longest block: )\d+/gm) ?? [];

  async function longestBlock() {
    const { length } = blocks();
    process.kill(headgate.pid, "SIGUSR2");
    return Number(await until(() => blocks()[length]));
  }

  async function beside(work: () => Promise<unknown>) {
    await longestBlock();
    let [status, going, wait]: [unknown, boolean, number] = [undefined, true, 0];
    const answered = milliseconds(async () => {
      status = await work().finally(() => {
        going = false;
      });
    });
    let spent = 0;
    for (; going; await sleep(20)) {
      const before = cpuMs();
      wait = Math.max(wait, await milliseconds(() => ok(api.post("/tenants/healthy/plans", draftOf("second")))));
      spent = Math.max(spent, cpuMs() - before);
    }
    return {
      status,
      "answer ms": Math.round(await answered),
      "another's slowest plan ms": Math.round(wait),
      "most CPU ms during one": Math.round(spent),
      "longest block, CPU ms": await longestBlock(),
    };
  }

  // Parsing the answer here would hold up the caller who is being timed.
  async function send(method: string, path: string, body?: string, more = {}) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...more };
    const answer = await fetch(`${url}/api/v1/tenants/large${path}`, { method, headers, body });
    await answer.body?.pipeTo(new WritableStream());
    return answer.status;
  }

  const rows: Record<string, object> = { "baseline: nobody else": await beside(() => sleep(2000, "")) };
  async function time(name: string, work: () => Promise<unknown>) {
    if (ONLY?.test(name) ?? true) rows[name] = await beside(work);
  }
  for (const [name, request] of Object.entries(LARGE)) {
    const body = JSON.stringify(request());
    await time(name, () => send("POST", "/plans", body));
  }
  await time("listing those plans", () => send("GET", "/plans"));
  const consumers = JSON.stringify(withConsumers(19_000, 800));
  await time("applying 19,000 consumers, a label of 800 B", () => send("POST", "/apply", consumers));
  for (const name of ["saving a manifest of 9 MB", "saving it again"]) {
    const body = JSON.stringify({ resources: written(20_000, 400) });
    await time(name, () => send("PUT", "/manifests/other", body));
  }
  const subjectsOf = (at) => Array.from({ length: 4000 }, (_, index) => `\${tenant.slug + '.${at * 4000 + index}'}`);
  const many = Array.from({ length: 25 }, (_, at) => ({
    kind: "stream",
    name: `M${at}`,
    config: { subjects: subjectsOf(at) },
  }));
  const computed = JSON.stringify({ resources: many });
  await time("saving 100,000 expressions", () => send("PUT", "/manifests/computed", computed));
  await send("DELETE", "/manifests/computed");
  const asYaml = { accept: "application/yaml" };
  await time("reading it as YAML", () => send("GET", "/manifests/other", undefined, asYaml));
  await send("DELETE", "/manifests/other");
  // NATS takes minutes to make that many streams, so they only stand in a variable.
  for (const name of ["applying a draft of 9 MB", "applying another"]) {
    const body = JSON.stringify({
      draft: { manifests: { bulk: { variables: { bulk: written(20_000, 400) } } } },
      scope: { manifests: ["bulk"] },
    });
    await time(name, () => send("POST", "/apply", body));
  }
  const half = JSON.stringify({ variables: { bulk: written(17_000, 400) } });
  for (const name of ["first", "second"]) await send("PUT", `/manifests/${name}`, half);
  const deleting = JSON.stringify({ mode: "forget", scope: { manifests: ["first", "second"] } });
  await time("deleting 16 MB of manifests in one run", () => send("POST", "/apply", deleting));
  console.table(rows);
  await Promise.all([headgate.kill(), nats.close()]);
}

export async function run(): Promise<void> {
  if (!ONLY) await besideSilent();
  await besideLarge();
}
