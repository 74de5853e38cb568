// One seed's changes, each planned and applied under traffic, and accounted for before the next.
import { setTimeout as sleep } from "node:timers/promises";
import { checkHazards, checkLeftovers, checkOutcomes } from "./claims.ts";
import { addressOf, Draft, parentOf, slotOfDefinition } from "./draft.ts";
import type { Figures } from "./figures.ts";
import { Ledger } from "./ledger.ts";
import { PLACES, slotOf } from "./names.ts";
import { filtersOf, Observer, type View } from "./observe.ts";
import type { Period } from "./period.ts";
import { Publishers } from "./publishers.ts";
import { type Random, randomOf } from "./random.ts";
import { checkRecovery } from "./recovery.ts";
import { checkDebt, type Debt } from "./restores.ts";
import { Tenant } from "./tenant.ts";
import { FIELDS } from "./values.ts";
import { Workers } from "./workers.ts";
import type { World } from "./world.ts";

const STEPS = 10;
/** Every other step takes the next field in turn, so that this many seeds in a row draw them all. */
export const SEEDS_FOR_EVERY_FIELD = Math.ceil(FIELDS.length / (STEPS / 2));
/** Longer than the short thresholds and lifetimes that are drawn. */
const LINGER_MS = 2400;
const MOVES = { change: 9, migrate: 3, recreate: 1, remove: 3, create: 1, move: 1, forget: 1, restore: 2, protect: 1 };

export interface Finding {
  seed: number;
  step: number;
  kind: string;
  detail: string;
}

function describe({ action, migration, address, hazards, step }) {
  const said = hazards.map(({ code, stream, affects, messages, accuracy, recoverable }) =>
    [code, stream && `in ${stream}`, affects?.join("+"), messages, accuracy, recoverable && "recoverable"]
      .filter((part) => part || part === 0)
      .join(" "),
  );
  const outcome = [step?.status, step?.discarded !== undefined && `discarded ${step.discarded}`, step?.error?.detail];
  return `${migration === "planned" ? "migrate" : action} ${address}${said.length > 0 ? ` [${said.join("; ")}]` : ""}: ${outcome.filter(Boolean).join(", ")}`;
}

export class Chain {
  readonly findings: Finding[] = [];
  /** The steps so far, in words. */
  readonly story: string[] = [];
  readonly tenant: Tenant;
  readonly observer: Observer;
  readonly workers: Workers;
  readonly #publishers: Publishers;
  readonly #ledger: Ledger;
  readonly #debts: Debt[] = [];
  #view: View;
  #definitions = [];
  /** Definitions whose records were dropped, and which the next step adopts. */
  #forgotten = [];
  #restored = false;
  #step = 0;

  constructor(
    readonly seed: number,
    readonly world: World,
    readonly accounts,
    readonly line,
    readonly figures: Figures,
    /** Backups run all along, and it ends with a recovery. */
    readonly recovers = false,
  ) {
    this.tenant = new Tenant(world.api);
    this.observer = new Observer(accounts, world);
    this.workers = new Workers(seed, accounts);
    this.#ledger = new Ledger(this.workers, this.report);
    this.#publishers = new Publishers(seed, accounts, (sent, seq) => this.#ledger.acknowledge(sent, seq));
  }

  /** A chain goes on after a finding, so it reports each only once. */
  report = (kind: string, detail: string, step = this.#step) => {
    const repeats = (other) => other.kind === kind && (other.detail === detail || kind === "hazard unclear");
    if (this.findings.some(repeats)) return;
    this.findings.push({ seed: this.seed, step, kind, detail });
    this.figures.count("findings", kind);
  };

  async change() {
    await this.tenant.open(this.line.profiles, this.recovers ? { defaultBackup: { every: "3s", keep: 2 } } : {});
    this.#view = await this.observer.look();
    this.#publishers.follow(this.#view);
    for (; this.#step <= STEPS; this.#step++) {
      const random = randomOf(this.seed, this.#step);
      await this.#publishers.fill();
      await this.#take(random);
    }
    await this.linger("wait");
  }

  /** Gives whatever takes its time a chance to happen, and accounts for it. */
  async linger(what: string) {
    const waits = this.#view.all.some(
      ({ config, readers }) =>
        config.allow_msg_ttl ||
        config.consumer_limits?.inactive_threshold ||
        [...readers.values()].some((reader) => reader.config.inactive_threshold),
    );
    this.story.push(`${this.#step}. ${what}`);
    await sleep(waits ? LINGER_MS : 100);
    await this.#account();
    this.#step++;
  }

  async stopTraffic() {
    await this.#publishers.stop();
    this.workers.stop();
  }

  async finish() {
    await this.#publishers.stop();
    await this.#account();
    await this.stopTraffic();
    this.figures.chains++;
    const { acknowledged } = this.#publishers;
    const counts = { acknowledged, "stored at the end": this.#ledger.stored, ...this.#ledger.ends };
    for (const [name, count] of Object.entries(counts)) this.figures.count("messages", name, count);
    if (this.recovers) await checkRecovery(this);
    for (const debt of this.#debts) {
      await checkDebt(this, debt);
      this.figures.count("restores", "checked");
      this.figures.count("restores", "messages", debt.entries.length);
    }
  }

  /** Draws the step's change, and gives the way to plan it. */
  async #draw(random: Random) {
    const draft = new Draft(this.#definitions, random, this.world.clustered);
    const planDraft = () => {
      const manifests = { main: { resources: draft.resources }, ...(this.#restored && { restored: null }) };
      return this.tenant.plan({ draft: { manifests } });
    };
    const move = random.weighted(Object.keys(MOVES), (name) => MOVES[name]);
    const snapshot = move === "restore" ? random.pick(await this.tenant.snapshots()) : undefined;

    if (this.#forgotten.length > 0) {
      for (const each of this.#forgotten) {
        const own = draft.resources.find((other) => addressOf(other) === addressOf(each));
        const adopted = each.kind === "source" ? {} : { adopt: true };
        if (own) Object.assign(own, adopted);
        else draft.resources.push({ ...structuredClone(each), ...adopted });
      }
      draft.edits.push(`adopt ${addressOf(this.#forgotten[0])}`);
      if (random.chance(0.4)) draft.changeAny(draft.holder(slotOfDefinition(this.#forgotten[0])));
    } else if (draft.holders.length === 0) draft.begin();
    else if (this.#step % 2 === 0 && this.#step > 0) {
      // Drawn below, whatever else the step does.
    } else if (snapshot) {
      const holder = draft.holder(slotOf(snapshot.stream));
      const request = holder && random.chance(0.2) ? { connection: random.pick(PLACES), move: true } : {};
      draft.edits.push(`restore ${snapshot.address} from its ${snapshot.cause} ${JSON.stringify(request)}`);
      return { draft, plan: () => this.tenant.planRestore(snapshot.id, request) };
    } else if (move === "forget") {
      const holder = random.pick(draft.holders);
      const forgets = draft.resources.filter((each) => slotOfDefinition(each) === slotOfDefinition(holder));
      if (holder.onRemove === "keep") {
        draft.remove(holder);
        return { draft, forgets, plan: planDraft };
      }
      draft.edits.push(`forget ${addressOf(holder)}`);
      return { draft, forgets, plan: () => this.tenant.plan({ mode: "forget", only: forgets.map(addressOf) }) };
    } else {
      if (move === "migrate" || move === "recreate") draft.replace(move);
      else if (move === "protect") draft.toggleProtection();
      else if (move === "change" || move === "restore") draft.changeAny();
      else draft[move]();
      if (draft.resources.length > 0 && random.chance(0.3)) draft.changeAny();
    }
    if (this.#step % 2 === 0 && this.#step > 0) {
      draft.change(FIELDS[((this.seed * STEPS + this.#step) / 2) % FIELDS.length]);
    }
    return { draft, plan: planDraft };
  }

  async #take(random: Random) {
    const { draft, plan: makePlan, forgets } = await this.#draw(random);
    const quiet = random.chance(0.3);
    const count = (name) => this.figures.count("changes", name);
    const tell = (text) => this.story.push(`     ${text}`);
    count("drawn");
    for (const { name } of draft.fields) this.figures.drawn.add(name);
    await this.#publishers.pause(quiet);
    await this.#account();
    this.story.push(`${this.#step}. ${draft.edits.join("; ")}${quiet ? " (publishers paused)" : ""}`);

    const plannedAt = Date.now();
    const { status, body: plan, text } = await makePlan();
    if (status >= 500) this.report("server error", text);
    if (status < 300) checkHazards(plan, this.report);
    if (status >= 300 || plan.status !== "ready") {
      const blockers = plan.blockers?.map(({ code, detail }) => `${code}: ${detail}`);
      const blocked = plan.blockers?.some(({ code }) => code === "protected") ? "blocked by protection" : "blocked";
      count(status >= 300 ? "invalid" : plan.status === "blocked" ? blocked : plan.status);
      tell(
        status >= 300 ? `refused: ${plan.errors?.[0]?.detail ?? plan.detail}` : `${plan.status} ${blockers.join(" ")}`,
      );
      return this.#publishers.pause(false);
    }

    const givesUp = this.#view.all.some(({ readers }) =>
      [...readers.values()].some(({ config }) => config.max_deliver > 0),
    );
    const planned = givesUp ? await this.observer.look() : undefined;
    const slots = plan.changes.flatMap(({ address, hazards }) => [address, ...hazards.map(({ stream }) => stream)]);
    this.#publishers.hurry(slots.filter(Boolean).map(slotOf));
    const watch = this.#watchReaders();
    const fault = this.#step > 0 ? this.line.arm(random, plan.changes) : undefined;
    const run = await this.tenant.apply(plan).finally(watch.stop);
    const happened = await fault?.end();
    if (happened) tell(happened);
    count(run.status === "succeeded" ? "applied" : run.status);

    const earlier = this.#definitions;
    this.#restored ||= Boolean(plan.restores);
    this.#definitions = await this.tenant.definitions(this.#restored);
    if (run.status === "succeeded") this.#forgotten = forgets ?? [];
    const changes = plan.changes.map((change) => ({
      ...change,
      step: run.steps.find(({ address, action }) => address === change.address && action === change.action),
      mayExpire: this.#definitions.some((each) => addressOf(each) === change.address && each.config.inactive_threshold),
    }));
    for (const change of changes) {
      tell(describe(change));
      if (change.step?.status !== "succeeded") continue;
      this.figures.count("actions", change.migration === "planned" ? "migrate" : change.action);
      for (const { name, slot } of draft.fields) if (slot === slotOf(change.address)) this.figures.applied.add(name);
    }
    if (run.status !== "succeeded") tell(`the run is ${run.status}: ${run.error?.detail}`);
    const known = new Set(earlier.map(addressOf));
    for (const each of this.#definitions) if (!known.has(addressOf(each))) tell(this.#describeDefinition(each));

    // A server removes some messages a moment after it has answered.
    await sleep(100);
    if (changes.some(({ action }) => action !== "update")) this.observer.forget();
    const lifted = (slot) => draft.holder(slot) && !draft.holder(slot).protect;
    const protectedSlots = new Set([...protectedIn(earlier)].filter((slot) => !lifted(slot)));
    const { lastSeen } = watch;
    const promised = await this.#account({ changes, quiet, plannedAt, planned, protectedSlots, lastSeen });
    const snapshots = promised.length > 0 ? await this.tenant.snapshots() : [];
    for (const each of promised) {
      const own = snapshots.filter(({ runId, stream }) => runId === run.id && slotOf(stream) === each.slot);
      this.#debts.push({ ...each, step: this.#step, snapshotIds: own.map(({ id }) => id) });
    }
    await this.#publishers.pause(false);
  }

  #describeDefinition({ kind, stream, bucket, name, ...rest }) {
    const pace = kind === "consumer" ? `, whose worker ${this.workers.paceOf(slotOf(stream), name[0])}` : "";
    return `${addressOf({ kind, stream, bucket, name })} is ${JSON.stringify(rest)}${pace}`;
  }

  /** Notes until when each consumer of an interest stream was there as it had been. */
  #watchReaders() {
    const lastSeen = new Map<string, number>();
    let watching = true;
    const watch = async ({ slot, place, config: stream }, was) => {
      for (; watching; await sleep(50)) {
        const at = Date.now();
        const now = await this.accounts[place]
          .request(`CONSUMER.INFO.${stream.name}.${was.name}`, undefined, 1000)
          .catch(() => {});
        if (!now || `${filtersOf(now.config)}` !== `${filtersOf(was.config)}`) return;
        lastSeen.set(slot + was.name[0], at);
      }
    };
    for (const stream of this.#view.all.filter(({ config }) => config.retention === "interest")) {
      for (const was of stream.readers.values()) void watch(stream, was);
    }
    return {
      lastSeen,
      stop() {
        watching = false;
      },
    };
  }

  async #account(run: Partial<Period> = {}) {
    const after = await this.observer.look();
    const period: Period = {
      before: this.#view,
      after,
      changes: [],
      protectedSlots: protectedIn(this.#definitions),
      quiet: false,
      plannedAt: 0,
      lastSeen: new Map(),
      ...run,
    };
    this.#view = after;
    const promised = this.#ledger.close(period, this.#publishers.sent);
    checkOutcomes(period, this.report);
    checkLeftovers(period, this.report);
    this.#publishers.follow(after);
    this.workers.follow(after);
    return promised;
  }
}

const protectedIn = (definitions) =>
  new Set<string>(definitions.filter((each) => each.protect === true && !parentOf(each)).map(slotOfDefinition));
