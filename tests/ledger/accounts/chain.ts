// The ledger for accounts: random changes to an account and its users, while applications publish.
// It takes only names and types from the field tables, and learns all else from plain clients.
import { setTimeout as sleep } from "node:timers/promises";
import { FIELD_TABLES } from "@headgate/shared";
import { EVERY_HAZARD, hazardsOf, type newTenant } from "../../accounts/support.ts";
import type { Http } from "../../support/headgate.ts";
import type { TestOperator } from "../../support/operator.ts";
import { type Random, randomOf } from "../random.ts";

const STEPS = 12;
const OUTGROWN = /has a hazard that the plan did not show|would now lose/;
const USERS = ["one", "two"];
const STREAMS = { KEPT: { storage: "file" }, FLEETING: { storage: "memory" } };

const leavesOf = (table, path = []) =>
  Object.entries(table).flatMap(([key, field]) =>
    field.spread ? leavesOf(field.fields, [...path, key]) : { path: [...path, key], field },
  );
export const FIELDS = randomOf("account fields").shuffled(
  ["account", "user"].flatMap((kind) => leavesOf(FIELD_TABLES[kind]).map((leaf) => ({ kind, ...leaf }))),
);
export const SEEDS_FOR_EVERY_FIELD = Math.ceil(FIELDS.length / (STEPS / 2));

/** Small enough to bite. */
function drawValue(type, random: Random) {
  if (type.type === "boolean") return random.chance(0.8) !== type.default;
  if (type.type === "integer") return random.pick([1, 2, 4, 5, 100]);
  if (type.type === "size") return random.pick([0, "2KiB", "64KiB", "10MiB"]);
  if (type.type === "duration") return "1m";
  if (type.type === "enum") return type.values[0];
  if (type.type === "list") return [type.item.type === "enum" ? type.item.values[0] : random.pick([">", "other.>"])];
  if (type.type === "string") return "text";
  const [first] = Object.keys(type.fields);
  const needed = Object.entries(type.fields).filter(([key, field]) => field.required || key === first);
  return Object.fromEntries(needed.map(([key, field]) => [key, drawValue(field, random)]));
}

export class AccountChain {
  readonly findings: string[] = [];
  readonly story: string[] = [];
  readonly figures = { drawn: 0, applied: 0, messages: 0, closed: 0 };
  #resources = [];
  #clients = [];
  /** The last sequence that each stream has acknowledged. */
  #acknowledged = new Map<string, number>();
  #revoked: string[] = [];

  constructor(
    readonly seed: number,
    readonly api: Http,
    readonly nats: TestOperator,
    readonly tenant: Awaited<ReturnType<typeof newTenant>>,
  ) {}

  async run() {
    for (let step = 0; step <= STEPS; step++) await this.#take(step, randomOf("account", this.seed, step));
    await Promise.all(this.#clients.map(({ client }) => client.close()));
  }

  #draw(step: number, random: Random) {
    const resources = structuredClone(this.#resources);
    if (resources.length === 0) {
      const users = USERS.map((name) => ({ kind: "user", name, config: {} }));
      return { edit: "onboard", resources: [{ kind: "account", name: "main", config: {} }, ...users] };
    }
    const move =
      step % 2 === 0 ? "field" : random.pick(["offboard", "off", "reset", "reset", "user", "protect", "revoke"]);
    const [account] = resources;
    if (move === "offboard") return { edit: move, resources: [] };
    if (move === "off") account.config = { limits: { disk_storage: 0, mem_storage: 0 } };
    if (move === "reset") for (const each of resources) each.config = {};
    if (move === "user" && resources.length > USERS.length) resources.pop();
    else if (move === "user") resources.push({ kind: "user", name: USERS[resources.length - 1], config: {} });
    if (move !== "field") return { edit: move, resources };
    const { kind, path, field } = FIELDS[((this.seed * STEPS + step) / 2) % FIELDS.length];
    const { config } = resources.find((each) => each.kind === kind);
    const value = drawValue(field, random);
    config[path[0]] = path.length > 1 ? { ...config[path[0]], [path[1]]: value } : value;
    return { edit: `${kind} ${path.join(".")} → ${JSON.stringify(value)}`, resources };
  }

  /** Up to three clients of each user, as far as the account lets them in. Each holds five subscriptions. */
  async #connect() {
    this.#clients = this.#clients.filter(({ client }) => !client.isClosed());
    for (const { name } of this.#resources.slice(1)) {
      const count = this.#clients.filter(({ user }) => user === name).length;
      const limits = {
        ...this.#resources[0].config.limits,
        ...this.#resources.find((each) => each.name === name).config,
      };
      // A client that breaks a limit by itself would be closed with no plan to blame.
      const isCramped =
        [limits.subs, this.#resources[0].config.limits?.subs].some((most) => most < 10) || limits.payload === 0;
      for (let made = count; made < 3 && !isCramped; made++) {
        const { id, creds } = await this.tenant.issue(name);
        const application = await this.nats.logIn(creds).catch(() => undefined);
        if (!application) break;
        for (const index of [1, 2, 3, 4]) application.client.subscribe(`other.${index}`, { callback() {} });
        await application.client.flush().catch(() => {});
        this.#clients.push({ ...application, id, creds, user: name });
      }
    }
    for (const [name, config] of Object.entries(STREAMS))
      await this.#clients
        .at(-1)
        ?.request(`STREAM.CREATE.${name}`, { name, subjects: [name], ...config }, 500)
        .catch(() => {});
  }

  #publish() {
    let going = true;
    const publisher = async ({ js, client }, stream) => {
      for (; going && !client.isClosed(); await sleep(15)) {
        const ack = await js.publish(stream, "x", { timeout: 500 }).catch(() => undefined);
        if (!ack) continue;
        this.figures.messages++;
        this.#acknowledged.set(stream, Math.max(ack.seq, this.#acknowledged.get(stream) ?? 0));
      }
    };
    const all = this.#clients.flatMap((client, index) => publisher(client, Object.keys(STREAMS)[index % 2]));
    return () => {
      going = false;
      return Promise.all(all);
    };
  }

  /** From the servers' monitoring, which needs no login to the account. */
  async #stored(key: string | undefined) {
    const { data } = key
      ? (await this.nats.system.request(`$SYS.REQ.ACCOUNT.${key}.JSZ`, '{"streams":true}')).json()
      : {};
    return new Map((data?.stream_detail ?? []).map(({ name, state }) => [name, state.messages]));
  }

  async #take(step: number, random: Random) {
    const { api, tenant } = this;
    const report = (finding) => this.findings.push(`step ${step}: ${finding}`);
    await this.#connect();
    const key = this.#resources.length > 0 ? await tenant.key() : undefined;
    const { edit, resources } = this.#draw(step, random);
    this.story.push(`${step}. ${edit}`);
    this.figures.drawn++;
    if (edit === "protect")
      await api.patch(tenant.path, { defaultProtect: !(await api.get(tenant.path)).body.defaultProtect });
    if (edit === "revoke" && this.#clients.length > 0) {
      const { id, creds } = this.#clients.pop();
      await api.delete(`${tenant.path}/credentials/${id}`);
      this.#revoked.push(creds);
    }
    const stop = this.#publish();
    await sleep(60);
    const open = this.#clients.filter(({ client }) => !client.isClosed());
    const { status, body: plan } = await api.post(`${tenant.path}/plans`, {
      draft: { manifests: { app: { resources } } },
    });
    if (status >= 500) report(`server error: ${plan.detail}`);
    const answer =
      plan.status === "ready" ? await api.post(`/plans/${plan.id}/apply`, { acknowledge: EVERY_HAZARD }) : undefined;
    // Publishers may outgrow a plan. Its run then writes nothing, and is judged as a plan that was not applied.
    const run = OUTGROWN.test(answer?.body.detail ?? "") ? undefined : answer;
    await sleep(60);
    await stop();
    const hazards = run ? hazardsOf(plan) : [];
    this.story.push(
      `     ${answer?.body.status ?? plan.blockers?.[0]?.detail ?? plan.detail ?? plan.status} ${hazards.map(({ code }) => code)}`,
    );
    if (run && run.status !== 200) report(`the run did not succeed: ${run.body.detail}`);
    if (run) this.#resources = resources;
    this.figures.applied += Number(run !== undefined);

    const closed = open.filter(({ client }) => client.isClosed());
    const announced = hazards.reduce((sum, { connections = 0 }) => sum + connections, 0);
    this.figures.closed += closed.length;
    if (closed.length > announced) report(`${closed.length} clients were cut off, and the plan counted ${announced}`);
    for (const { user, creds } of open)
      if (!this.#resources.some(({ name }) => name === user)) this.#revoked.push(creds);
    await this.#accountFor(await this.#stored(key), hazards, run?.body.id, report);
    // A login to an account that is gone takes seconds to refuse.
    for (const creds of this.#resources.length > 0 ? this.#revoked.slice(-3) : [])
      await this.nats.logIn(creds).then(
        () => report("a revoked credential works"),
        () => {},
      );
    const next = await tenant.plan();
    if (next.status !== "empty")
      report(`the next plan is ${next.status}: ${JSON.stringify([next.changes, next.blockers])}`);
  }

  async #accountFor(stored, hazards, runId, report) {
    const { defaultProtect } = (await this.api.get(this.tenant.path)).body;
    const { items: snapshots } = (await this.api.get(`${this.tenant.path}/snapshots`)).body;
    for (const [stream, acknowledged] of this.#acknowledged) {
      if (stored.get(stream) >= acknowledged) continue;
      this.#acknowledged.delete(stream);
      const hazard = hazards.find((each) => each.code === "data-loss" && each.stream === stream);
      const saved = snapshots.find((each) => each.runId === runId && each.stream === stream)?.messages ?? 0;
      if (!hazard || defaultProtect) report(`${stream} lost messages ${hazard ? "while protected" : "with no hazard"}`);
      else if (hazard.recoverable && saved < acknowledged && (stream === "FLEETING" || this.#resources.length === 0))
        report(`${stream} was called recoverable, and its snapshot has ${saved} of ${acknowledged} messages`);
    }
  }
}
