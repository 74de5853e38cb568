import type { Command } from "commander";
import { withServer, withStorageOptions } from "./serve.ts";

/** These open the database themselves, so on the embedded one the server must be stopped. */
export function maintenanceCommands(program: Command): void {
  withStorageOptions(program.command("backup <file>"))
    .description("Write Headgate's own data to a file")
    .action((file, flags) => withServer(async ({ backup }) => console.log(await backup(flags, file))));

  withStorageOptions(program.command("restore-backup <file>"))
    .description("Read a backup into an empty data folder or database")
    .action((file, flags) => withServer(async ({ restoreBackup }) => console.log(await restoreBackup(flags, file))));

  withStorageOptions(program.command("rotate-key"))
    .description("Change the secret key, to HEADGATE_NEW_SECRET_KEY or a generated one")
    .action((flags) => withServer(async ({ rotateKey }) => console.log(await rotateKey(flags))));

  program
    .command("move-database <url>")
    .description("Copy the embedded database to an empty one on a PostgreSQL server")
    .option("--data-dir <folder>", "where the embedded database is (HEADGATE_DATA_DIR, else your data folder)")
    .action((url, flags) => withServer(async ({ moveDatabase }) => console.log(await moveDatabase(flags, url))));
}
