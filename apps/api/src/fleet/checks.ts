import { type Change, isDrifted, listSome, Outage, type PlanResult } from "@headgate/shared";
import pLimit from "p-limit";
import { type AuditEvent, audit, SYSTEM_ACTOR } from "../access/index.ts";
import { Problem } from "../http/index.ts";
import { listingOnce } from "../nats/listing-once.ts";
import type { Answering } from "../nats/observer.ts";
import { APPLY_SAVED, keepEmpty, noRowToKeep, planOrReuseEmpty, prepare, rowToKeep } from "../plans/index.ts";
import { batched, type rows, type Tx } from "../platform/index.ts";
import { type Services, type TenantState, withRecordsAt } from "../state/index.ts";
import { healthLooks } from "./health/looks.ts";
import { type HealthLook, recordHealth } from "./health/record.ts";
import { resendRevived } from "./revived.ts";

export type CheckRow = rows.TenantCheck;
type CheckFigures = Pick<CheckRow, "reachability" | "detail" | "resources" | "pending" | "blockers">;

export interface DriftCheck extends HealthLook {
  row: CheckRow;
  drifted: Change[];
  /** An outage or an error in a document hid some resources. */
  incomplete: boolean;
  /** It is the tenant's scheduled one. */
  isTurn: boolean;
  /** What it leaves for the next fleet plan, which an empty plan spares its work. */
  kept: rows.EmptyPlan | undefined;
}

/** Most of a check is waiting, and silent servers must not use up the places. */
const CONCURRENCY = 64;

/** Plans tenants without storing the plan, and keeps what that shows for the fleet's status and health. */
export class DriftChecks {
  readonly #running = new Map<string, Promise<DriftCheck | undefined>>();
  readonly #turns = new Set<string>();
  readonly #limit = pLimit(CONCURRENCY);
  readonly #lookAtHealth: ReturnType<typeof healthLooks>;
  readonly #save = batched((checks: DriftCheck[]) =>
    this.services.platform.db.$transaction((tx) => saveChecks(tx, checks, this.intervalMs)),
  );

  constructor(
    private readonly services: Services,
    private readonly intervalMs: number,
  ) {
    this.#lookAtHealth = healthLooks(services.platform.db);
  }

  isRunning(tenantId: string): boolean {
    return this.#running.has(tenantId);
  }

  /** The tenant's next check to end is its scheduled one, and so puts its next turn an interval ahead. */
  countAsTurn(tenantId: string): void {
    this.#turns.add(tenantId);
  }

  /** Callers that overlap share one check. Undefined if the tenant has gone. */
  check(tenantId: string, notBefore = Promise.resolve()): Promise<DriftCheck | undefined> {
    const running =
      this.#running.get(tenantId) ??
      notBefore.then(() => this.#limit(() => this.#check(tenantId))).finally(() => this.#running.delete(tenantId));
    this.#running.set(tenantId, running);
    return running;
  }

  async #check(tenantId: string): Promise<DriftCheck | undefined> {
    const { background, stopping } = this.services.platform;
    const state = stopping.aborted ? undefined : await this.services.states.load(tenantId);
    if (!state) return undefined;
    // Tenants that were loaded together would all be resolved before any read got its turn.
    await background.turn();
    const checkedAt = new Date();
    const servers = listingOnce(this.services.serversOf(state));
    const planning = this.#look(state, servers).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return {
        reachability: "unknown",
        detail: error.message,
        resources: state.records.size,
        pending: 0,
        blockers: 1,
        drifted: [],
        hasErrors: true,
        kept: undefined,
      };
    });
    const [{ drifted, hasErrors, kept, ...figures }, facts] = await Promise.all([
      planning,
      this.#lookAtHealth(state, servers, checkedAt),
    ]);
    // Connections that close because Headgate stops say nothing about the servers.
    if (stopping.aborted) return undefined;
    await resendRevived(this.services.platform.db, tenantId, drifted);
    const dueAt = new Date(Date.now() + Math.random() * this.intervalMs);
    const row = {
      tenantId,
      version: state.version,
      ...figures,
      drifted: drifted.map(({ address }) => address),
      checkedAt,
      dueAt,
    };
    const incomplete = hasErrors || row.reachability === "unreachable";
    const isTurn = this.#turns.delete(tenantId);
    return this.#save({ state, row, drifted, incomplete, isTurn, kept, facts, endedAt: Date.now() });
  }

  async #look(
    state: TenantState,
    servers: Answering,
  ): Promise<CheckFigures & { drifted: Change[]; hasErrors: boolean; kept: DriftCheck["kept"] }> {
    const prepared = await prepare(this.services, state, APPLY_SAVED);
    const { result } = await planOrReuseEmpty(servers, prepared);
    const kept = result.changes.length > 0 ? noRowToKeep(state.id) : await rowToKeep(this.services, prepared);
    const { pairs, everything, errors } = prepared.selection;
    const found = { ...summarise(result, everything.length), hasErrors: errors.length > 0, kept };
    if (pairs.length > 0) return found;
    // With nothing to compare, the plan has asked no server.
    const profile = state.profiles.get(state.documents.tenant.defaultConnection);
    if (!profile || profile.pending)
      return { ...found, reachability: "pending", detail: "It has no connection with an address yet." };
    if (profile.operator) return { ...found, reachability: "pending", detail: "It has no account yet." };
    const [answer] = await servers.answer([{ ask: "account", place: { profile: profile.name } }]);
    return answer instanceof Outage ? { ...found, reachability: "unreachable", detail: answer.detail } : found;
  }
}

function summarise({ changes, blockers, warnings }: PlanResult, resources: number) {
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
    blockers: blockers.length,
    drifted,
  };
}

/** Stores checks, and audits drift that has appeared or gone, which is what webhooks are sent for. */
async function saveChecks(tx: Tx, checks: DriftCheck[], intervalMs: number): Promise<DriftCheck[]> {
  const ids = checks.map(({ state }) => state.id);
  const stored = await tx.$queryRaw<{ id: string; drifted: string[]; at: number }[]>`
    SELECT tenant_id::text AS id, drifted, round(date_part('epoch', checked_at) * 1000) AS at
    FROM tenant_checks WHERE tenant_id = ANY(${ids}::uuid[]) ORDER BY tenant_id FOR UPDATE`;
  const turns = await tx.$queryRaw<{ id: string; revision: number; held: boolean }[]>`
    SELECT tenant_id::text AS id, records_revision AS revision, expires_at > now() AS held FROM turns WHERE tenant_id = ANY(${ids}::uuid[])`;
  const events: AuditEvent[] = [];
  for (const check of checks) {
    const { state, row } = check;
    const before = stored.find(({ id }) => id === state.id)?.drifted ?? [];
    const turn = turns.find(({ id }) => id === state.id);
    if (turn && (turn.held || state.version !== withRecordsAt(state.version, turn.revision))) {
      // A run's own writes look like drift until its records have caught up.
      Object.assign(row, { drifted: before, version: "" });
      check.drifted = [];
    } else if (check.incomplete) row.drifted = [...new Set([...before, ...row.drifted])];

    const appeared = row.drifted.filter((address) => !before.includes(address));
    const event = { actor: SYSTEM_ACTOR, tenant: state.slug, target: `tenant/${state.slug}` };
    if (appeared.length > 0)
      events.push({ ...event, action: "drift.found", detail: listSome(appeared), after: { drifted: row.drifted } });
    else if (before.length > 0 && row.drifted.length === 0)
      events.push({ ...event, action: "drift.cleared", before: { drifted: before } });
  }
  await tx.$executeRaw`
    INSERT INTO tenant_checks (tenant_id, version, reachability, detail, resources, pending, drifted, blockers, checked_at, due_at)
    SELECT given.* FROM json_to_recordset(${JSON.stringify(checks.map(({ row }) => row))}::json) AS given ("tenantId" uuid, version text,
      reachability text, detail text, resources int, pending int, drifted text[], blockers int, "checkedAt" timestamptz, "dueAt" timestamptz)
    JOIN tenants ON tenants.id = given."tenantId" ORDER BY tenants.id
    ON CONFLICT (tenant_id) DO UPDATE SET version = excluded.version, reachability = excluded.reachability, detail = excluded.detail,
      resources = excluded.resources, pending = excluded.pending, drifted = excluded.drifted, blockers = excluded.blockers,
      checked_at = excluded.checked_at`;
  // Before health, which may ask for an earlier look.
  const scheduled = checks.flatMap(({ state, isTurn }) => (isTurn ? state.id : []));
  if (scheduled.length > 0)
    await tx.$executeRaw`
      UPDATE tenant_checks SET due_at = now() + (0.9 + random() / 10) * ${intervalMs} * interval '1 millisecond'
      WHERE tenant_id = ANY(${scheduled}::uuid[])`;
  await keepEmpty(
    tx,
    checks.flatMap(({ kept }) => kept ?? []),
  );
  await audit(tx, ...events);
  await recordHealth(tx, checks, new Map(stored.map(({ id, at }) => [id, at])));
  return checks;
}
