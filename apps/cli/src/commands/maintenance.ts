import { dataOf } from "@headgate/client";
import type { Command } from "commander";
import { usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { confirm } from "../output/confirm.ts";
import { done, showText } from "../output/print.ts";
import { subcommand, yesOption } from "./options.ts";
import { withoutPassword, withServer, withStorageOptions } from "./serve.ts";

const tell = (detail: string) => showText({ detail }, `${detail}\n`);

/** All but `take-over` open the database themselves, so on the embedded one the server must be stopped. */
export function maintenanceCommands(program: Command): void {
  withStorageOptions(program.command("backup <file>"))
    .description("Write Headgate's own data to a file")
    .action((file, flags) => withServer(async ({ backup }) => tell(await backup(flags, file))));

  withStorageOptions(program.command("restore-backup [file]"))
    .description("Read a backup into an empty data folder or database")
    .option("--take-over", "the original has stopped for good, so the copy need not wait on standby")
    .option("--from-store", "the newest scheduled one in HEADGATE_SNAPSHOT_URL, or the one named in place of a file")
    .action((file, flags) => {
      if (!file && !flags.fromStore) throw usage("Name the backup's file, or add --from-store.");
      return withServer(async (server) =>
        tell(await (flags.fromStore ? server.restoreFromStore : server.restoreBackup)(flags, file)),
      );
    });

  subcommand(program, "take-over", "Let a running copy that was restored from a backup take the original's place")
    .addOption(yesOption())
    .action(async ({ yes }) => {
      const installation = await dataOf(api().GET("/installation"));
      if (!installation.standbySince) return done("This Headgate is not on standby.", installation);
      if (!yes) await confirm("Has the original stopped for good? Two would undo each other's changes.");
      done("It has taken over.", await dataOf(api().POST("/installation/take-over")));
    });

  withStorageOptions(program.command("rotate-key"))
    .description("Change the secret key, to HEADGATE_NEW_SECRET_KEY or a generated one")
    .action((flags) => withServer(async ({ rotateKey }) => tell(await rotateKey(flags))));

  program
    .command("move-database")
    .argument("[url]", "the PostgreSQL database (else HEADGATE_DATABASE_URL)", withoutPassword)
    .description("Copy the embedded database to an empty one on a PostgreSQL server")
    .option("--data-dir <folder>", "where the embedded database is (HEADGATE_DATA_DIR, else your data folder)")
    .action((url, flags) => withServer(async ({ moveDatabase }) => tell(await moveDatabase(flags, url))));
}
