import { type Change, Outage, type PlanResult, plan } from "@headgate/shared";
import pLimit from "p-limit";
import { Problem } from "../http/index.ts";
import { prepare } from "../plans/index.ts";
import { batched } from "../platform/batched.ts";
import type { rows } from "../platform/index.ts";
import type { Engine, TenantState } from "../state/index.ts";

export type CheckRow = rows.TenantCheck;
type Finding = Pick<CheckRow, "reachability" | "detail" | "resources" | "pending" | "drifted" | "blockers">;

/** Most of a check is waiting, and silent servers must not use up the places. */
const CONCURRENCY = 64;

export function isDrifted({ fields, hazards }: Change): boolean {
  return fields.some(({ drift }) => drift) || hazards.some(({ code }) => code === "missing");
}

/** Plans tenants without storing the plan, and keeps what that shows for the fleet's status. */
export class Checks {
  readonly #running = new Map<string, Promise<CheckRow | undefined>>();
  readonly #limit = pLimit(CONCURRENCY);
  readonly #save = batched((checks: CheckRow[]) => this.#saveAll(checks));

  constructor(
    private readonly engine: Engine,
    /** How long until the schedule takes a tenant again. */
    private readonly intervalMs: number,
  ) {}

  isRunning(tenantId: string): boolean {
    return this.#running.has(tenantId);
  }

  /** Callers that overlap share one check. Undefined if the tenant has gone. */
  check(tenantId: string): Promise<CheckRow | undefined> {
    const running =
      this.#running.get(tenantId) ??
      this.#limit(() => this.#check(tenantId)).finally(() => this.#running.delete(tenantId));
    this.#running.set(tenantId, running);
    return running;
  }

  async #check(tenantId: string): Promise<CheckRow | undefined> {
    const state = this.engine.platform.stopping.aborted ? undefined : await this.engine.states.load(tenantId);
    if (!state) return undefined;
    const checkedAt = new Date();
    const finding = await this.#find(state).catch((error): Finding => {
      if (!(error instanceof Problem)) throw error;
      return {
        reachability: "unknown",
        detail: error.message,
        resources: state.records.size,
        pending: 0,
        drifted: [],
        blockers: 1,
      };
    });
    // A random first turn spreads the tenants over the interval, and they stay spread.
    const dueAt = new Date(Date.now() + Math.random() * this.intervalMs);
    return this.#save({ tenantId, version: state.version, ...finding, checkedAt, dueAt });
  }

  async #find(state: TenantState): Promise<Finding> {
    const { input, selection } = await prepare(this.engine, state, {});
    const servers = this.engine.serversOf(state);
    const result = await servers.observe(plan(input, selection));
    const finding = summarise(result, selection.everything.length);
    if (selection.everything.length > 0) return finding;
    // With nothing defined, the plan has asked no server.
    const profile = state.profiles.get(state.documents.tenant.defaultConnection);
    if (!profile || profile.pending)
      return { ...finding, reachability: "pending", detail: "It has no connection with an address yet." };
    const [answer] = await servers.answer([{ ask: "account", place: { profile: profile.name } }]);
    return answer instanceof Outage ? { ...finding, reachability: "unreachable", detail: answer.detail } : finding;
  }

  async #saveAll(checks: CheckRow[]): Promise<CheckRow[]> {
    await this.engine.platform.db.$executeRaw`
      INSERT INTO tenant_checks (tenant_id, version, reachability, detail, resources, pending, drifted, blockers, checked_at, due_at)
      SELECT given.* FROM json_to_recordset(${JSON.stringify(checks)}::json) AS given ("tenantId" uuid, version text, reachability text,
        detail text, resources int, pending int, drifted text[], blockers int, "checkedAt" timestamptz, "dueAt" timestamptz)
      JOIN tenants ON tenants.id = given."tenantId" ORDER BY tenants.id
      ON CONFLICT (tenant_id) DO UPDATE SET version = excluded.version, reachability = excluded.reachability, detail = excluded.detail,
        resources = excluded.resources, pending = excluded.pending, drifted = excluded.drifted, blockers = excluded.blockers,
        checked_at = excluded.checked_at
      WHERE tenant_checks.checked_at <= excluded.checked_at`;
    return checks;
  }
}

function summarise({ changes, blockers, warnings }: PlanResult, resources: number): Finding {
  const outage = blockers.find(({ connection }) => connection !== undefined);
  const awaited = warnings.find(({ code, connection }) => code === "deferred" && connection !== undefined);
  const drifted = changes.filter(isDrifted);
  const isOnlyDrift = ({ fields, hazards }: Change) =>
    hazards.some(({ code }) => code === "missing") || fields.every(({ drift }) => drift);
  return {
    reachability: outage ? "unreachable" : awaited ? "pending" : "reachable",
    detail: (outage ?? awaited)?.detail ?? null,
    resources,
    pending: changes.length - drifted.filter(isOnlyDrift).length,
    drifted: drifted.map(({ address }) => address),
    blockers: blockers.length,
  };
}
