import type { Command } from "commander";
import { usage } from "../failure.ts";
import { showText } from "../output/print.ts";
import { subcommand } from "./options.ts";

type Server = typeof import("@headgate/api");

export function serveCommand(program: Command): void {
  withStorageOptions(subcommand(program, "serve", "Run the API, the console and the workers"))
    .option("--host <address>", "address to listen on (HEADGATE_HOST, else 127.0.0.1)")
    .option("--port <number>", "port to listen on, or 0 for any (HEADGATE_PORT, else 7420)")
    .option("--sample", "start a local NATS server and sample tenants, apart from real data")
    .action((flags) => {
      const stopSignal = untilStopped();
      return withServer(({ serve }) => serve(flags, stopSignal));
    });
}

export function withStorageOptions(command: Command): Command {
  return command
    .option("--data-dir <folder>", "where data is kept (HEADGATE_DATA_DIR, else your data folder)")
    .option(
      "--database-url <url>",
      "a PostgreSQL server (HEADGATE_DATABASE_URL, else the embedded one)",
      withoutPassword,
    );
}

/** Other users of the machine can read arguments. Commander's own error would repeat this one. */
export function withoutPassword(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.password && !parsed?.searchParams.has("password")) return url;
  throw usage("Leave the password out of the argument. Set PGPASSWORD, or put the whole URL in HEADGATE_DATABASE_URL.");
}

/** Loads the server's code, which the other commands never pay for, and ends the process with `action`. */
export async function withServer(action: (server: Server) => Promise<unknown>): Promise<never> {
  try {
    await action(await import("@headgate/api"));
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "StartupError") console.error(error);
    else {
      console.error(`headgate: ${error.message}`);
      showText({ code: "startup", detail: error.message, errors: [] }, "");
    }
    process.exit(1);
  }
  process.exit(0);
}

/** Package managers pass a terminal's signal on, so it comes several times at once; only a later one means "now". */
function untilStopped(): Promise<void> {
  let askedAt: number | undefined;
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        askedAt ??= Date.now();
        if (Date.now() - askedAt > 1000) process.exit(130);
        resolve();
      });
    }
  });
}
