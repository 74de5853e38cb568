import { type Logger, pino } from "pino";
import pretty from "pino-pretty";

export type Log = Logger;

/** Logs go to standard error: JSON lines for a collector, and only what needs attention for a terminal. */
export function createLog(level: string | undefined): Log {
  const terminal = process.stderr.isTTY;
  return pino(
    {
      level: level ?? (terminal ? "warn" : "info"),
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    terminal ? pretty({ destination: 2, sync: true, ignore: "pid,hostname" }) : pino.destination({ fd: 2, sync: true }),
  );
}

/** Libraries hang connections and requests on their errors, secrets included, so only these members are kept. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, code: (error as { code?: unknown }).code, stack: error.stack };
}
