// Chains side by side on one server, which is restarted when all have made their changes.
import { type Reachable, startHeadgate } from "../support/headgate.ts";
import { startCluster, startNats } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";
import { Chain } from "./chain.ts";
import type { Figures } from "./figures.ts";
import { PLACES } from "./names.ts";
import { type Victim, World } from "./world.ts";

export interface RoundOptions {
  seeds: number[];
  headgate: Reachable;
  figures: Figures;
  cluster?: boolean;
  recovery?: boolean;
  /** With one, there are faults. */
  victim?: Victim;
}

/** `count` seeds from `first`, unless HEADGATE_LEDGER_SEED names the one to replay. */
export function seedsFrom(first: number, count: number) {
  const { HEADGATE_LEDGER_SEED: seed } = process.env;
  if (seed && !/^\d+$/.test(seed)) throw new Error(`HEADGATE_LEDGER_SEED is "${seed}". Give one seed, such as 17.`);
  return seed ? [Number(seed)] : Array.from({ length: count }, (_, at) => first + at);
}

/** A Headgate on a PostgreSQL of its own. */
export async function startVictim() {
  const postgres = await startPostgres();
  const env = await postgres.createDatabase();
  const headgate = await startHeadgate({ env });
  return { headgate, databaseUrl: env.HEADGATE_DATABASE_URL, stop: () => headgate.kill().then(postgres.stop) };
}

/** Gives each chain's findings, and its story in words. */
export async function runRound({ seeds, headgate, figures, cluster = false, recovery, victim }: RoundOptions) {
  const nats = await (cluster ? startCluster : startNats)({ accounts: seeds.length * PLACES.length });
  const world = new World(nats, headgate, figures, victim);
  const chains: Chain[] = [];
  const broken = new Set<Chain>();
  const each = (work: (chain: Chain) => Promise<unknown>) =>
    Promise.all(
      chains
        .filter((chain) => !broken.has(chain))
        .map((chain) =>
          work(chain).catch((error) => {
            broken.add(chain);
            chain.report("chain broke", `${error.stack}${error.cause ? `\nCaused by ${error.cause}` : ""}`);
            return chain.stopTraffic();
          }),
        ),
    );

  try {
    for (const seed of seeds) {
      const accounts = {};
      for (const place of PLACES) accounts[place] = await nats.account();
      chains.push(new Chain(seed, world, accounts, await world.lineTo(accounts), figures, recovery));
    }
    await each((chain) => chain.change());
    await world.restartNats();
    await each(async (chain) => {
      await chain.linger("restart NATS");
      await chain.finish();
    });
  } finally {
    await Promise.all(chains.flatMap((chain) => [chain.stopTraffic(), chain.line.close()]));
    await nats.close();
  }

  const options = `${cluster ? " --cluster" : ""}${victim ? " --faults" : ""}${recovery ? " --recovery" : ""}`;
  return chains.map(({ seed, findings, story }) => ({
    seed,
    findings,
    text: [
      `Seed ${seed} on NATS ${nats.version}. Replay it with: HEADGATE_LEDGER_SEED=${seed} npm run ledger${options && ` --${options}`}`,
      ...findings.map(({ step, kind, detail }) => `  ! step ${step}, ${kind}: ${detail}`),
      ...story.map((line) => `  ${line}`),
    ].join("\n"),
  }));
}

/** Throws the story of each chain that found something. */
export function expectClean(results: Awaited<ReturnType<typeof runRound>>) {
  const found = results.filter(({ findings }) => findings.length > 0);
  if (found.length === 0) return;
  throw new Error(
    `${found.length} of ${results.length} chains found something.\n\n${found.map(({ text }) => text).join("\n\n")}`,
  );
}
