import { cleanUp, headgateCommand, startHeadgate, temporaryFolder } from "./headgate.ts";
import { startPostgres } from "./postgres.ts";

/**
 * Bundles the server once, and starts the Headgate that test files share. They find both through the environment.
 * It has the embedded database in `npm test`, and PostgreSQL in the full suite.
 */
export default async function setUp({ name }) {
  process.env.HEADGATE_TEST_FOLDER = temporaryFolder();
  process.env.HEADGATE_TEST_COMMAND = await headgateCommand();
  // A scheduled check would cross a test's wiretap by chance, or dial a port that has passed to another test.
  process.env.HEADGATE_TEST_DRIFT_INTERVAL = "100h";
  const postgres =
    name === "full" || process.env.HEADGATE_TEST_DATABASE === "postgres" ? await startPostgres() : undefined;
  if (postgres) process.env.HEADGATE_TEST_POSTGRES_PORT = String(postgres.port);
  const headgate = await startHeadgate({ env: await postgres?.createDatabase() });
  process.env.HEADGATE_TEST_URL = headgate.url;
  process.env.HEADGATE_TEST_TOKEN = headgate.token;

  return async () => {
    await headgate.stop();
    await postgres?.stop();
    const faults = headgate.output().match(/^\{"level":"error".*/gm);
    if (faults) console.error(`The shared Headgate logged errors:\n${faults.slice(0, 20).join("\n")}`);
    cleanUp();
  };
}
