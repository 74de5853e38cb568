import { atLeast, stringifyJson } from "@headgate/shared";
import { expect } from "vitest";
import { ok, type Reachable, sharedHeadgate, uniqueSlug } from "../../support/headgate.ts";
import { type TestAccount, type TestNats, until } from "../../support/nats.ts";

/** One desired state, and what must happen on the way to it. */
export interface Step {
  /** What people and applications do first. */
  given?(scene: Scene): unknown;
  /** The manifest `main`. Or draft several `manifests`, and a patch of the `tenant`. */
  resources?: object[];
  manifests?: Record<string, object | string | null>;
  tenant?: object;
  scope?: string[];
  only?: string[];
  mode?: "destroy" | "forget";

  /** Every change, as its action and, if they matter, all its fields: `update max_age max_msgs`. */
  changes?: Record<string, string>;
  /** All of them, as CODE:ADDRESS. Left out, there must be none. */
  blockers?: string[];
  hazards?: string[] | "any";
  /** Codes that must be among the warnings. */
  warns?: string[];
  says?: RegExp;
  /** The messages that the server really drops. Left out, none. The plan must count exactly these, or as `counted`. */
  drops?: number;
  counted?: { messages: number; accuracy: string };
  /** Brings on a loss that the server puts off. */
  later?(scene: Scene): unknown;
  /** Config by address, as a plain client reads it; null if it must be absent. */
  live?: Record<string, object | null>;
  check?(scene: Scene, plan): unknown;
}

const PREFIXES = { stream: "", kv: "KV_", "object-store": "OBJ_" };
const NOT_FOUND = [10059, 10014];

export const hazardsOf = (plan) =>
  plan.changes.flatMap(({ address, hazards }) => hazards.map((hazard) => ({ ...hazard, address })));
export const codesOf = (notices) => [...new Set(notices.map(({ code, address }) => `${code}:${address}`))].sort();
export const changeOf = (plan, address) => plan.changes.find((change) => change.address === address);
export const statusesOf = (run) => Object.fromEntries(run.steps.map(({ address, status }) => [address, status]));
export const draftOf = (resources) => ({ draft: { manifests: { main: { resources } } } });

/** A tenant of its own, whose default connection leads to an account of its own. */
export class Scene {
  readonly path: string;
  readonly api: Reachable["api"];
  account: TestAccount;
  nats: TestNats;

  private constructor(
    readonly slug: string,
    readonly headgate: Reachable,
  ) {
    this.path = `/tenants/${slug}`;
    this.api = headgate.api;
  }

  static async open(nats: TestNats, account?: TestAccount, headgate = sharedHeadgate()) {
    const own = account ?? (await nats.account());
    return Object.assign(await Scene.at(own.profile, headgate), { nats, account: own });
  }

  /** Without a plain client, for a server that is not there or is set up by the test. */
  static async at(profile: object, headgate = sharedHeadgate()) {
    const scene = new Scene(uniqueSlug("engine"), headgate);
    await ok(scene.api.put(scene.path, {}));
    await scene.connect("default", profile);
    return scene;
  }

  since(version: string) {
    return atLeast(this.nats.version, version);
  }

  connect(name: string, profile: object) {
    return ok(this.api.put(`${this.path}/connections/${name}`, profile));
  }

  save(name: string, manifest: object | string) {
    return ok(this.api.put(`${this.path}/manifests/${name}`, manifest));
  }

  patch(tenant: object) {
    return ok(this.api.patch(this.path, tenant));
  }

  read(path = "") {
    return ok(this.api.get(this.path + path));
  }

  plan(request = {}) {
    return ok(this.api.post(`${this.path}/plans`, request));
  }

  /** Acknowledges the plan's hazards, unless `body` says otherwise. */
  apply(plan, body = {}, query = "") {
    return this.api.post(`/plans/${plan.id}/apply${query}`, { acknowledge: codesOf(hazardsOf(plan)), ...body });
  }

  /** Applies a plan with deferred steps, and gives its run once that waits. */
  async applyAndWait(plan, body = {}) {
    const { id } = await ok(this.apply(plan, body, "?wait=0"));
    return this.runReaches(id, ({ status }) => status === "waiting");
  }

  runReaches(id: string, test: (run) => unknown) {
    return until(
      async () => {
        const run = await ok(this.api.get(`/runs/${id}`));
        return test(run) && run;
      },
      `a run to pass ${test}`,
      30_000,
    );
  }

  ended(run) {
    return ok(this.api.get(`/runs/${run.id}?wait=50`));
  }

  /** What a plain client finds at an address; null if the server says that it is not there. */
  info(address: string, tries = 5) {
    const [kind, name] = address.split("/");
    const api = kind === "consumer" ? `CONSUMER.INFO.${name}` : `STREAM.INFO.${PREFIXES[kind]}${name}`;
    // A cluster drops a request that comes while the object's leader changes.
    const isDropped = (error) => error.name === "TimeoutError" && tries > 1;
    return this.account.request(api, undefined, 4000).catch((error) => {
      if (isDropped(error)) return this.info(address, tries - 1);
      return NOT_FOUND.includes(error.code) ? null : Promise.reject(error);
    });
  }

  async config(address: string) {
    return (await this.info(address))?.config ?? null;
  }

  /** Makes or changes an object behind Headgate's back. */
  async byHand(address: string, config = {}) {
    const [kind, name] = address.split("/");
    const live = await this.config(address);
    if (kind === "stream")
      return this.account.request(`STREAM.${live ? "UPDATE" : "CREATE"}.${name}`, { name, ...live, ...config });
    const [stream, durable] = name.split(".");
    const whole = { durable_name: durable, ack_policy: "explicit", ...live, ...config };
    return this.account.request(`CONSUMER.CREATE.${name}`, { stream_name: stream, config: whole });
  }

  async publish(subject: string, count = 1, body = "message") {
    await Promise.all(Array.from({ length: count }, () => this.account.js.publish(subject, body, { timeout: 20_000 })));
  }

  /** Takes `count` messages from the consumer STREAM.NAME, and acknowledges each. */
  async ack(path: string, count: number) {
    const { client } = this.account;
    for (let taken = 0; taken < count; taken++) {
      const message = await client.request(`$JS.API.CONSUMER.MSG.NEXT.${path}`, "1", { timeout: 20_000, noMux: true });
      await client.request(message.reply, "+ACK", { timeout: 20_000 });
    }
  }

  /** Waits until what is at an address passes `test`. */
  reaches(address: string, test: (info) => unknown) {
    return until(async () => test(await this.info(address)), `${address} to pass ${test}`, 30_000);
  }

  holds(stream: string, messages: number) {
    return this.reaches(`stream/${stream}`, ({ state }) => state.messages === messages);
  }

  /** Plans a step, checks the plan, applies it, reads the result back, and requires an empty second plan. */
  async go(step: Step) {
    await step.given?.(this);
    const manifests = step.resources ? { main: { resources: step.resources }, ...step.manifests } : step.manifests;
    const bounds = { scope: step.scope && { manifests: step.scope }, only: step.only };
    const plan = await this.plan({ draft: { manifests, tenant: step.tenant }, ...bounds, mode: step.mode });
    checkPlan(plan, step);

    if (step.blockers?.length) {
      expect((await this.apply(plan)).body).toMatchObject({ status: 409, code: "plan-blocked" });
    } else {
      const before = await this.#census();
      const run = await this.apply(plan);
      expect(run.status, run.text).toBe(200);
      const again = await this.plan({ ...bounds, mode: (step.only || step.scope) && step.mode, preview: true });
      expect([...again.blockers, ...again.changes], "the second plan").toEqual([]);
      await step.later?.(this);
      await this.#checkLoss(plan, step, before);
      const reported = run.body.steps.filter(({ discarded }) => discarded !== undefined);
      const discarded = new Map(reported.map(({ address, discarded }) => [address, discarded]));
      // A loss that the server puts off comes after the run.
      if (discarded.size === 1 && !step.later) expect([...discarded.values()], "discarded").toEqual([step.drops ?? 0]);
    }
    for (const [address, wanted] of Object.entries(step.live ?? {})) {
      const config = await this.config(address);
      if (wanted === null) expect(config, address).toBeNull();
      else for (const key in wanted) expect(config?.[key], `${key} of ${address}`).toEqual(wanted[key]);
    }
    await step.check?.(this, plan);
    return plan;
  }

  async #census() {
    const { streams } = await this.account.request("STREAM.LIST");
    return new Map((streams ?? []).map((info) => [info.config.name, info]));
  }

  async #checkLoss(plan, { drops = 0, counted, later }: Step, before) {
    const dropped = async () => {
      const after = await this.#census();
      let sum = 0;
      for (const [name, { created, state }] of before) {
        // On older servers a restart, which `later` may be, shifts `created` too.
        const same = later || after.get(name)?.created === created;
        sum += Math.max(0, state.messages - ((same && after.get(name)?.state.messages) || 0));
      }
      return sum;
    };
    await until(async () => (await dropped()) === drops, "the drop", 20_000).catch(async () =>
      expect(await dropped(), "messages dropped by the server").toBe(drops),
    );

    const losses = hazardsOf(plan).filter(({ code, messages }) => code === "data-loss" && messages > 0);
    const messages = losses.reduce((sum, loss) => sum + loss.messages, 0);
    const accuracy = losses.find((loss) => loss.accuracy !== "exact")?.accuracy ?? "exact";
    expect({ messages, accuracy }, "the plan's count").toEqual(counted ?? { messages: drops, accuracy: "exact" });
    expect(messages).toBeGreaterThanOrEqual(drops);
  }
}

function checkPlan(plan, { changes, blockers = [], hazards = [], warns = [], says }: Step) {
  const { blockers: found, warnings } = plan;
  expect(codesOf(found), stringifyJson(found)).toEqual([...blockers].sort());
  if (changes) {
    const shown = plan.changes.map(({ address, action, fields }) => {
      const paths = changes[address]?.includes(" ") ? fields.map(({ path }) => path).sort() : [];
      return [address, [action, ...paths].join(" ")];
    });
    const sorted = (text) => [text.split(" ")[0], ...text.split(" ").slice(1).sort()].join(" ");
    const wanted = Object.entries(changes).map(([address, text]) => [address, sorted(text)]);
    expect(Object.fromEntries(shown), stringifyJson(plan.changes)).toEqual(Object.fromEntries(wanted));
  }
  if (hazards !== "any") expect(codesOf(hazardsOf(plan)), "hazards").toEqual([...hazards].sort());
  expect(warnings.map(({ code }) => code)).toEqual(expect.arrayContaining(warns));
  if (says) expect([...found, ...warnings, ...hazardsOf(plan)].map(({ detail }) => detail).join("\n")).toMatch(says);
}
