import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Config } from "./config.ts";
import { startEmbedded } from "./embedded.ts";
import { Prisma, PrismaClient } from "./generated/client.ts";
import type { Log } from "./log.ts";
import { migrate } from "./migrate.ts";
import { StartupError } from "./startup-error.ts";

/** PGlite has no autovacuum. */
const EMBEDDED_VACUUM_MS = 15 * 60_000;

export type Db = PrismaClient;
/** A transaction, or `Db` where one statement is enough. Inside a transaction, using `Db` waits for ever on PGlite. */
export type Tx = Prisma.TransactionClient;

interface Connection {
  pool: pg.Pool;
  close(): Promise<void>;
}

export type Storage = Pick<Config, "dataDir" | "databaseUrl">;

/** Connects to PostgreSQL, or starts the embedded one. */
export async function connect({ dataDir, databaseUrl }: Storage, log: Log): Promise<Connection> {
  const embedded = databaseUrl ? undefined : await startEmbedded(dataDir);
  const pool = new pg.Pool(embedded?.pool ?? { ...serverConnection(databaseUrl), max: 10, onConnect: limitIdling });
  // An error event without a listener ends the process. Whoever is using the connection gets the error too.
  pool.on("connect", (client) => client.on("error", () => {}));
  pool.on("error", (err) => log.warn({ err }, "Lost a database connection"));
  const upkeep = embedded && setInterval(() => pool.query("VACUUM (ANALYZE)").catch(() => {}), EMBEDDED_VACUUM_MS);
  async function close() {
    clearInterval(upkeep);
    await pool.end();
    await embedded?.stop();
  }
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    await close();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`Cannot connect to PostgreSQL: ${message || code}. Check the database URL.`);
  }
  return { pool, close };
}

/** Connects, and brings the tables up to date. */
export async function openDatabase(storage: Storage, log: Log): Promise<Connection & { db: Db }> {
  const { pool, close } = await connect(storage, log);
  await migrate(pool).catch(async (error) => {
    await close();
    throw error;
  });
  const db = new PrismaClient({
    adapter: new PrismaPg(pool),
    // Any other error format takes a stack trace for each query.
    errorFormat: "minimal",
    // Hundreds of callers may be queuing for the embedded database's one connection.
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });
  return { db, pool, close: () => db.$disconnect().then(close) };
}

export function serverConnection(connectionString: string | undefined): pg.ClientConfig {
  return {
    connectionString,
    application_name: "headgate",
    // The system's default would take two hours to notice a server that has vanished, as in a failover.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 30_000,
  };
}

/** A replica that is frozen inside a transaction must not hold its locks for ever. Poolers refuse this as a start-up parameter. */
async function limitIdling(client: pg.ClientBase): Promise<void> {
  await client.query("SET idle_in_transaction_session_timeout = '60s'");
}

/** Until `tx` ends, other transactions that lock `name` wait. Unlike a row lock, it works before the row exists. */
export async function lockName(tx: Tx, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

/**
 * A SELECT of rows that are given as columns, each with its SQL type. A value that all rows share is sent once: an array
 * triples the work of both ends, and one row may be megabytes long.
 */
export function selectRows(columns: [type: string, values: unknown[]][]): Prisma.Sql {
  const sources = [Prisma.sql`generate_series(1, ${columns[0]?.[1].length ?? 0}::int)`];
  const selected = columns.map(([type, values]) => {
    if (values.every((value) => value === values[0])) return Prisma.sql`${values[0] ?? null}::${Prisma.raw(type)}`;
    return Prisma.raw(`c${sources.push(Prisma.sql`unnest(${values}::${Prisma.raw(type)}[])`)}`);
  });
  const names = Prisma.raw(sources.map((_, index) => `c${index + 1}`).join());
  return Prisma.sql`SELECT ${Prisma.join(selected)} FROM ROWS FROM (${Prisma.join(sources)}) AS given (${names})`;
}

type DriverFault = { cause?: { originalCode?: string; kind?: string } };

/** Postgres's SQLSTATE, else the socket's code or Prisma's, wherever Prisma has put it. */
export function errorCode(error: Error & { code?: unknown; meta?: { driverAdapterError?: DriverFault } }): string {
  const { cause } = error.meta?.driverAdapterError ?? (error as DriverFault);
  return String(cause?.originalCode ?? cause?.kind ?? error.code);
}

const DOWN =
  /^(57P0[123]|25P03|P100[1278]|P1017|ECONNREFUSED|ECONNRESET|EPIPE|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;
/** The `pg` driver gives its own errors no code. */
const DRIVER_GAVE_UP = /Connection terminated|not queryable|timeout exceeded when trying to connect/;

/** Whether an error means that the database cannot be reached just now. */
export function isDatabaseDown(error: unknown): boolean {
  return error instanceof Error && (DOWN.test(errorCode(error)) || DRIVER_GAVE_UP.test(error.message));
}
