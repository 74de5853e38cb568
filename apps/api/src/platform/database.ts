import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Config } from "./config.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import type { Log } from "./log.ts";
import { migrate } from "./migrate.ts";
import { StartupError } from "./startup-error.ts";

export type Db = PrismaClient;
/** A transaction, or `Db` where one statement is enough. Inside a transaction, using `Db` waits for ever on PGlite. */
export type Tx = Prisma.TransactionClient;

export interface Database {
  db: Db;
  pool: pg.Pool;
  close(): Promise<void>;
}

/** Connects to PostgreSQL or starts the embedded one, and brings its tables up to date. */
export async function openDatabase(config: Pick<Config, "dataDir" | "databaseUrl">, log: Log): Promise<Database> {
  const embedded = config.databaseUrl ? undefined : await (await import("./embedded.ts")).startEmbedded(config.dataDir);
  const pool = new pg.Pool(embedded?.pool ?? { ...serverConnection(config.databaseUrl), max: 10 });
  // An error event without a listener ends the process. Whoever is using the connection gets the error too.
  pool.on("connect", (client) => client.on("error", () => {}));
  pool.on("error", (err) => log.warn({ err }, "Lost a database connection"));
  const db = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });
  async function close() {
    await db.$disconnect();
    await pool.end();
    await embedded?.stop();
  }
  try {
    await pool.query("SELECT 1").catch((error: NodeJS.ErrnoException) => {
      throw new StartupError(`Cannot connect to PostgreSQL: ${error.message || error.code}. Check the database URL.`);
    });
    await migrate(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { db, pool, close };
}

export function serverConnection(connectionString: string | undefined): pg.ClientConfig {
  return {
    connectionString,
    application_name: "headgate",
    keepAlive: true,
    connectionTimeoutMillis: 30_000,
    // A replica that is frozen inside a transaction must not hold its locks for ever.
    idle_in_transaction_session_timeout: 60_000,
  };
}

/** Until `tx` ends, other transactions that lock `name` wait. Unlike a row lock, it works before the row exists. */
export async function lockName(tx: Tx, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

/** Whether an error means that the database cannot be reached just now. */
export function isDatabaseDown(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const text = `${(error as { code?: unknown }).code} ${error.message}`;
  return /\b(P100[1278]|P1017|57P0[123]|ECONNREFUSED|ECONNRESET|EPIPE)\b|Connection terminated|not queryable|terminating connection|database system is|DatabaseNotReachable|timeout exceeded when trying to connect/.test(
    text,
  );
}
