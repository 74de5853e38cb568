// One chain's tenant, through the public API alone.
import { setTimeout as sleep } from "node:timers/promises";
import { type Http, ok, uniqueSlug } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { addressOf } from "./draft.ts";

const GOING = ["queued", "running", "waiting"];
const SETTLING_MS = 45_000;

export class Tenant {
  readonly path = `/tenants/${uniqueSlug("ledger")}`;

  constructor(readonly api: Http) {}

  /** Asks again while Headgate is down. Each call here may be repeated: applying a plan twice gives the same run. */
  call(method: string, path: string, body?: unknown) {
    return until(() => this.api.request(method, path, body), `an answer to ${method} ${path}`, 120_000);
  }

  async open(profiles: Record<string, object>, document = {}) {
    await ok(this.call("PUT", this.path, document));
    for (const [name, profile] of Object.entries(profiles)) {
      await ok(this.call("PUT", `${this.path}/connections/${name}`, profile));
    }
  }

  /** The saved definitions, with those that a restore has brought back. */
  async definitions(withRestored: boolean) {
    const read = async (name) => {
      const answer = this.call("GET", `${this.path}/manifests/${name}`);
      return (await answer).status === 404 ? [] : (await ok(answer)).resources;
    };
    const own = await read("main");
    const restored = withRestored ? await read("restored") : [];
    const more = restored.filter((each) => !own.some((other) => addressOf(other) === addressOf(each)));
    return [...own, ...more].map((each) => ({ config: {}, ...each }));
  }

  plan(request: object) {
    return this.call("POST", `${this.path}/plans`, request);
  }

  planRestore(id: string, request = {}) {
    return this.call("POST", `/snapshots/${id}/restore`, request);
  }

  async snapshots() {
    const { items } = await ok(this.call("GET", `${this.path}/snapshots?limit=1000`));
    return items.filter(({ status, cause }) => status === "ready" && cause !== "backup").reverse();
  }

  /** Acknowledges each hazard by its address, and gives the run once it has ended and knows its outcome. */
  async apply(plan) {
    const acknowledge = plan.changes.flatMap(({ address, hazards }) => hazards.map(({ code }) => `${code}:${address}`));
    const answer = await this.call("POST", `/plans/${plan.id}/apply?wait=0`, { acknowledge, timeout: "30s" });
    const id = answer.status < 300 ? answer.body.id : (await ok(this.call("GET", `/plans/${plan.id}`))).runId;
    if (!id) throw new Error(`A ready plan was not applied: ${answer.status} ${answer.text}`);
    const read = () => ok(this.call("GET", `/runs/${id}?wait=20`));
    let run = await read();
    for (const end = Date.now() + 180_000; GOING.includes(run.status); run = await read()) {
      if (Date.now() > end) throw new Error(`A run does not end: ${JSON.stringify(run)}`);
    }
    const isOpen = () => run.steps.some(({ status }) => status === "unknown");
    for (const end = Date.now() + SETTLING_MS; isOpen() && Date.now() < end; run = await read()) await sleep(250);
    return run;
  }
}
