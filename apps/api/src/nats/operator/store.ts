import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Int, parseJson, stringifyJson } from "@headgate/shared";
import { batched, type Db, selectRows } from "../../platform/index.ts";
import { NatsFailure } from "../failure.ts";
import type { Claims } from "./jwt.ts";

/** If its holder dies, an account can be written again after this long. */
const HOLD_MS = 15_000;
/** A push must have arrived by the time that the hold ends. */
const LAST_PUSH_MS = 9000;
const RETRY_MS = 40;
const GATHER_MS = 60;

/** What the database knows of an account. */
export interface Stored {
  /** As Headgate last wrote them. */
  claims: Claims | null;
  /** Those claims' revocations, and every revoked credential. */
  revocations: Record<string, Int>;
}

/** The sole right to write one account. */
export interface Hold extends Stored {
  /** Throws if the right may run out before a request that is sent now arrives. */
  check(): void;
  /** Has these stored when the hold ends; null for an account that is gone. */
  keep(claims: Claims | null): void;
}

type Row = { key: string; claims: string | null; revoked: string | null };
type Holder = { key: string; holder: string; claims?: Claims | null };

const REVOKED = (key: string) => `
  (SELECT json_object_agg(public_key, floor(extract(epoch FROM greatest(revoked_at, created_at))) + 1)::text
   FROM credentials WHERE account = ${key} AND revoked_at IS NOT NULL) AS revoked`;

function storedIn(row: Row | undefined): Stored {
  const claims = row?.claims ? parseJson<Claims>(row.claims) : null;
  return { claims, revocations: withRevocations(claims?.nats.revocations, parseJson(row?.revoked ?? "{}")) };
}

/** Of two times for one user, the later revokes more. */
export function withRevocations(some: Stored["revocations"] = {}, more: Stored["revocations"]): Stored["revocations"] {
  const all = { ...some };
  for (const [user, time] of Object.entries(more)) if (!((all[user] ?? -1) >= time)) all[user] = time;
  return all;
}

/** Lets the writers of an account take turns, in this process and over replicas. No transaction waits for a server. */
export class AccountStore {
  readonly #queues = new Map<string, Promise<unknown>>();
  /** A statement costs far more than a row does, so the writers of many accounts wait a moment for each other. */
  readonly #inBulk = { gapMs: GATHER_MS, callers: () => this.#queues.size };

  constructor(readonly db: Db) {}

  readonly read = batched(async (keys: string[]) => {
    const rows = await this.db.$queryRawUnsafe<Row[]>(
      `SELECT key, claims, ${REVOKED("asked.key")} FROM unnest($1::text[]) AS asked (key) LEFT JOIN accounts USING (key)`,
      keys,
    );
    const byKey = new Map(rows.map((row) => [row.key, row]));
    return keys.map((key) => storedIn(byKey.get(key)));
  });

  readonly #take = batched(async (holders: Holder[]) => {
    const rows = await this.db.$queryRawUnsafe<Row[]>(
      `INSERT INTO accounts (key, holder, held_until)
       SELECT key, holder, now() + interval '${HOLD_MS} ms' FROM unnest($1::text[], $2::text[]) AS asked (key, holder) ORDER BY key
       ON CONFLICT (key) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
       WHERE accounts.held_until IS NULL OR accounts.held_until < now()
       RETURNING key, claims, ${REVOKED("accounts.key")}`,
      holders.map(({ key }) => key),
      holders.map(({ holder }) => holder),
    );
    const byKey = new Map(rows.map((row) => [row.key, row]));
    return holders.map(({ key }) => byKey.get(key));
  }, this.#inBulk);

  readonly #release = batched(async (holders: Holder[]) => {
    const column = (value: (holder: Holder) => unknown) =>
      holders.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map(value);
    await this.db.$executeRaw`
      UPDATE accounts SET holder = NULL, held_until = NULL, claims = CASE WHEN done.kept THEN done.claims ELSE accounts.claims END
      FROM (${selectRows([
        ["text", column(({ key }) => key)],
        ["text", column(({ holder }) => holder)],
        ["boolean", column(({ claims }) => claims !== undefined)],
        ["text", column(({ claims }) => (claims ? stringifyJson(claims) : null))],
      ])}) AS done (key, holder, kept, claims)
      WHERE accounts.key = done.key AND accounts.holder = done.holder`;
    return [];
  }, this.#inBulk);

  hold<T>(key: string, work: (hold: Hold) => Promise<T>): Promise<T> {
    const turn = (this.#queues.get(key) ?? Promise.resolve()).then(() => this.#holding(key, work));
    const over: Promise<unknown> = turn
      .catch(() => {})
      .then(() => this.#queues.get(key) === over && this.#queues.delete(key));
    this.#queues.set(key, over);
    return turn;
  }

  async #holding<T>(key: string, work: (hold: Hold) => Promise<T>): Promise<T> {
    const holder: Holder = { key, holder: randomUUID() };
    for (; ; await sleep(RETRY_MS)) {
      const since = performance.now();
      const row = await this.#take(holder);
      if (!row) continue;
      const check = () => {
        if (performance.now() - since > LAST_PUSH_MS)
          throw new NatsFailure(
            "not-ready",
            "The servers were too slow for the account to be written safely. Try again.",
          );
      };
      const keep = (claims: Claims | null) => {
        holder.claims = claims;
      };
      return work({ ...storedIn(row), check, keep }).finally(() => this.#release(holder));
    }
  }

  /** Has the account written again, as soon as the server that missed a write is back. */
  async oweRevocations(account: string): Promise<void> {
    const where = { account, revokedAt: { not: null }, unsent: false };
    await this.db.credential.updateMany({ where, data: { unsent: true } });
  }

  /** Revokes the credentials of one user, or of all. Call it with the account held. Gives their revocations. */
  async revokeAll(account: string, user?: string): Promise<Stored["revocations"]> {
    const where = { account, user, revokedAt: null };
    await this.db.credential.updateMany({ where, data: { revokedAt: new Date() } });
    return (await this.read(account)).revocations;
  }
}
