import { type Failure, type ManagedRecord, parseJson, type RunStatus, stringifyJson } from "@headgate/shared";
import { type AuditEvent, auditStatement } from "../access/index.ts";
import { type Move, moveTenants } from "../documents/revisions/index.ts";
import type { PlanRow } from "../plans/index.ts";
import { batched, type Platform, Prisma, type rows, type Tx } from "../platform/index.ts";
import type { TenantStates } from "../state/index.ts";
import type { Entry } from "./progress.ts";

export type RunRow = rows.Run;

/** A holder that has not renewed its lease for this long is taken to be dead. */
export const LEASE_MS = 15_000;
/** The topic that carries the ids of runs that have changed. */
export const RUNS_CHANGED = "runs";
/** Carries those whose turn is over instead, so that whoever waits for an end is not woken by each step. */
export const TURNS_OVER = "turns-over";
const IDS_PER_EVENT = 150;
/** By records, since the embedded database answers nobody else while it writes a batch. */
const BULK = { most: 500, weigh: ({ records }: Commit) => 1 + (records?.size ?? 0), gapMs: 100 };

export interface Lease {
  tenantId: string;
  fence: number;
}

/** The run whose turn it is, with all that it has done so far. */
export interface ClaimedRun {
  lease: Lease;
  run: RunRow;
  plan: PlanRow | undefined;
  entries: Entry[];
}

export interface RunUpdate {
  status?: RunStatus;
  error?: Failure;
  planId?: string;
  checked?: true;
  moves?: Move[];
  waitsUntil?: Date;
  /** It ends with a step whose outcome is unknown, so the watcher goes on looking. */
  unsettled?: true;
  done?: number;
  total?: number;
}

/** What a worker writes at once, or not at all. Every commit renews the lease. */
export interface Commit {
  lease: Lease;
  runId: string;
  seq?: number;
  entry?: Entry;
  /** By address; null drops the record. */
  records?: Map<string, ManagedRecord | null>;
  update?: RunUpdate;
  /** Gives the turn up. */
  release?: true;
  audit?: AuditEvent;
}

export interface CommitResult {
  /** False if another worker has the tenant's turn now. Nothing was written then. */
  held: boolean;
  cancelRequested: boolean;
  /** After a release: another run of the tenant is due. */
  more: boolean;
  recordsRevision: number;
}

/** The SQL of runs. Calls from many tenants at once are joined, so a fleet shares its round trips. */
export class RunStore {
  /** Takes the tenant's turn, if it is free and a run is due. */
  readonly claim = batched((tenantIds: string[]) => this.#claimAll(tenantIds));
  readonly commit = batched((commits: Commit[]) => this.#commitAll(commits));
  /** For a rollout's runs. A statement costs far more than a row does, so they wait for each other. */
  readonly #inBulk = batched((commits: Commit[]) => this.#commitAll(commits), {
    ...BULK,
    callers: () => this.bulkTurns.size,
  });
  /** Hundreds get their answers at once, and must not all go on before anyone's page does. */
  readonly commitInBulk = (commit: Commit) => this.#inBulk(commit).finally(() => this.platform.background.turn());
  /** The turns under way that commit in bulk. */
  readonly bulkTurns = new Set<ClaimedRun>();

  constructor(
    private readonly platform: Platform,
    private readonly states: Pick<TenantStates, "recorded">,
  ) {}

  async #claimAll(tenantIds: string[]): Promise<(ClaimedRun | undefined)[]> {
    const { db } = this.platform;
    const leases = await db.$queryRaw<Lease[]>`
      INSERT INTO turns (tenant_id, fence, expires_at)
      SELECT DISTINCT tenant_id, 1, now() + ${LEASE_MS} * interval '1 millisecond' FROM runs
      WHERE due AND tenant_id = ANY(${tenantIds}::uuid[]) ORDER BY tenant_id
      ON CONFLICT (tenant_id) DO UPDATE SET fence = turns.fence + 1, expires_at = excluded.expires_at
      WHERE turns.expires_at <= now()
      RETURNING tenant_id::text AS "tenantId", fence`;
    if (leases.length === 0) return [];
    try {
      return await this.#claimsOf(tenantIds, leases);
    } catch (error) {
      // `batched` tries the tenants again in halves, so their leases must be free.
      await db.turn.updateMany({ where: { OR: leases }, data: { expiresAt: new Date(0) } });
      throw error;
    }
  }

  async #claimsOf(tenantIds: string[], leases: Lease[]): Promise<(ClaimedRun | undefined)[]> {
    const { db } = this.platform;
    // A run that was cut short goes on before any other starts.
    const due = await db.run.findMany({
      where: { due: true, tenantId: { in: leases.map(({ tenantId }) => tenantId) } },
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    });
    const runs = new Map<string, RunRow>();
    for (const run of due) if (!runs.has(run.tenantId) || run.status === "running") runs.set(run.tenantId, run);
    const chosen = [...runs.values()];
    const plans = await db.plan.findMany({ where: { id: { in: chosen.flatMap(({ planId }) => planId ?? []) } } });
    const resumed = chosen.filter(({ startedAt }) => startedAt).map(({ id }) => id);
    const entries =
      resumed.length > 0
        ? await db.runEntry.findMany({ where: { runId: { in: resumed } }, orderBy: { seq: "asc" } })
        : [];

    const claims = new Map<string, ClaimedRun>();
    for (const lease of leases) {
      const run = runs.get(lease.tenantId);
      if (!run) await db.turn.updateMany({ where: lease, data: { expiresAt: new Date(0) } });
      else {
        const own = entries.filter(({ runId }) => runId === run.id).map(({ body }) => parseJson<Entry>(body));
        claims.set(lease.tenantId, { lease, run, plan: plans.find(({ id }) => id === run.planId), entries: own });
      }
    }
    return tenantIds.map((id, index) => (tenantIds.indexOf(id) === index ? claims.get(id) : undefined));
  }

  async #commitAll(commits: Commit[]): Promise<CommitResult[]> {
    const { db } = this.platform;
    const several = commits.some(({ update }) => update?.moves?.length);
    const receipts = await (several ? db.$transaction((tx) => this.commitIn(tx, commits)) : this.commitIn(db, commits));
    for (const [index, { lease, records }] of commits.entries()) {
      const { held, recordsRevision } = receipts[index] as CommitResult;
      if (held && records?.size) this.states.recorded(lease.tenantId, recordsRevision, records);
    }
    this.announce(commits.flatMap(({ runId, release, entry, update }) => (!release && (entry || update) ? runId : [])));
    this.announce(
      commits.flatMap(({ runId, release }) => (release ? runId : [])),
      TURNS_OVER,
    );
    return receipts;
  }

  announce(runIds: string[], topic = RUNS_CHANGED): void {
    for (let at = 0; at < runIds.length; at += IDS_PER_EVENT) {
      this.platform.events.publish(topic, runIds.slice(at, at + IDS_PER_EVENT));
    }
  }

  /** Nothing happens for a commit whose fence is out of date. */
  async commitIn(tx: Tx, commits: Commit[]): Promise<CommitResult[]> {
    const moves = commits.flatMap(
      ({ lease, runId, update }) => update?.moves?.map((move) => ({ ...move, ...lease, runId })) ?? [],
    );
    if (moves.length > 0) await moveTenants(tx, moves);
    const events: AuditEvent[] = [];
    const given = commits.map(({ lease, runId, seq, entry, records, update = {}, release, audit }, index) => ({
      index,
      event: audit && events.push(audit),
      tenant_id: lease.tenantId,
      fence: lease.fence,
      run_id: runId,
      seq,
      entry: entry && stringifyJson(entry),
      changes_records: (records?.size ?? 0) > 0,
      releases: release ?? false,
      status: update.status,
      error: update.error && stringifyJson(update.error),
      plan_id: update.planId,
      checked: update.checked,
      waits_until: update.waitsUntil,
      unsettled: update.unsettled,
      done: update.done,
      total: update.total,
    }));
    const records = commits.flatMap(({ records = [] }, index) =>
      [...records].map(([address, record]) => ({ commit: index, address, record })),
    );
    // JSON holds no line break, and as lines the bodies need no second round of quoting.
    const bodies = records.map(({ record }) => stringifyJson(record)).join("\n");
    const auditing = auditStatement(events, Prisma.sql`position = ANY(ARRAY(SELECT event FROM held))`);
    const answers = await tx.$queryRaw<(Omit<CommitResult, "held"> & { id: string; fence: number })[]>`
      WITH given AS (
        SELECT * FROM json_to_recordset(${JSON.stringify(given)}::json) AS g (
          index int, event int, tenant_id uuid, fence int, run_id uuid, seq int, entry text, changes_records boolean, releases boolean, status text,
          error text, plan_id uuid, checked boolean, waits_until timestamptz, unsettled boolean, done int, total int)
      ), held AS (
        UPDATE turns SET records_revision = records_revision + given.changes_records::int,
          expires_at = CASE WHEN given.releases THEN 'epoch' ELSE now() + ${LEASE_MS} * interval '1 millisecond' END
        FROM given WHERE turns.tenant_id = given.tenant_id AND turns.fence = given.fence
          -- Postgres's planner cannot see into the JSON, and would read every tenant's row.
          AND turns.tenant_id = ANY(ARRAY(SELECT tenant_id FROM given)) RETURNING given.*, turns.records_revision
      ), journalled AS (
        INSERT INTO run_entries (run_id, seq, body) SELECT run_id, seq, entry FROM held WHERE entry IS NOT NULL
      ), records AS (
        SELECT held.tenant_id, address, profile, nullif(body, 'null') AS body FROM unnest(
          ${records.map(({ commit }) => commit)}::int[], ${records.map(({ address }) => address)}::text[],
          ${records.map(({ record }) => record?.definition.place.profile ?? null)}::text[], string_to_array(${bodies}, chr(10))
        ) AS r (index, address, profile, body) JOIN held USING (index)
      ), dropped AS (
        DELETE FROM managed_records m USING records r
        WHERE r.body IS NULL AND m.tenant_id = r.tenant_id AND m.address = r.address
      ), saved AS (
        INSERT INTO managed_records (tenant_id, address, profile, body)
        SELECT tenant_id, address, profile, body FROM records WHERE body IS NOT NULL
        ON CONFLICT (tenant_id, address) DO UPDATE SET profile = excluded.profile, body = excluded.body
      ) ${events.length > 0 ? Prisma.sql`, audited AS (${auditing})` : Prisma.empty}
      UPDATE runs SET
        status = coalesce(held.status, runs.status),
        error = coalesce(held.error, runs.error),
        plan_id = coalesce(held.plan_id, runs.plan_id),
        checked = coalesce(held.checked, runs.checked),
        waits_until = coalesce(held.waits_until, runs.waits_until),
        done = coalesce(held.done, runs.done),
        total = coalesce(held.total, runs.total),
        due = CASE held.status WHEN 'running' THEN true WHEN 'waiting' THEN runs.cancel_requested ELSE runs.due AND held.status IS NULL END,
        wake_at = CASE WHEN held.status = 'waiting' OR held.unsettled THEN now() END,
        started_at = coalesce(runs.started_at, now()),
        ended_at = CASE WHEN held.status IS NULL THEN runs.ended_at WHEN held.status NOT IN ('running', 'waiting') THEN now() END
      FROM held WHERE runs.id = held.run_id
      RETURNING runs.id::text, held.fence, held.records_revision AS "recordsRevision", runs.cancel_requested OR coalesce(
        (SELECT cancel_requested FROM rollouts WHERE rollouts.id = runs.rollout_id), false) AS "cancelRequested",
      held.releases AND (runs.due OR EXISTS (
        SELECT FROM runs other WHERE other.due AND other.tenant_id = runs.tenant_id AND other.id <> runs.id)) AS more`;

    const byRun = new Map(answers.map((answer) => [`${answer.id} ${answer.fence}`, answer]));
    return commits.map(({ runId, lease }) => {
      const answer = byRun.get(`${runId} ${lease.fence}`);
      return {
        held: answer !== undefined,
        cancelRequested: answer?.cancelRequested ?? false,
        more: answer?.more ?? false,
        recordsRevision: answer?.recordsRevision ?? 0,
      };
    });
  }
}
