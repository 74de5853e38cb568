import type { Series } from "@headgate/nats-server";
import { atLeast } from "@headgate/shared";
import { afterAll, beforeAll, describe, test } from "vitest";
import { type AccountOptions, natsBinary, startCluster, startNats, type TestNats } from "../../support/nats.ts";
import { Scene, type Step } from "./scene.ts";

export interface Server {
  since(version: string): boolean;
  clustered: boolean;
}

export interface Case {
  name: string;
  /** The servers that it makes sense on. By default, all. */
  on?(server: Server): boolean;
  account?: AccountOptions;
  /** It stops or restarts its server, so it gets one of its own. */
  alone?: true;
  steps: Step[] | ((server: Server) => Step[]);
}

export const from = (version: string) => (server: Server) => server.since(version);
export const single = (server: Server) => !server.clustered;
export const cluster = (server: Server) => server.clustered;

/** Takes each case through its steps, side by side on one server, each with its own tenant and account. */
export async function runCases(tables: Record<string, Case[]>, version?: Series, clustered = false) {
  const { version: real } = await natsBinary(version);
  const server = { clustered, since: (least) => atLeast(real, least) };
  const suits = ({ on }: Case) => on?.(server) ?? true;
  const start = (accounts: number) => (clustered ? startCluster : startNats)({ version, accounts });
  const logins = new Map();
  let shared: TestNats;

  // A new account reloads the server's configuration, so they are all made before the first case runs.
  beforeAll(async () => {
    const cases = Object.values(tables).flatMap((table) => table.filter((each) => suits(each) && !each.alone));
    shared = await start(cases.length);
    for (const each of cases) logins.set(each, await shared.login(each.account));
    if (clustered) await shared.ready();
  });
  afterAll(() => shared?.close());

  for (const [title, table] of Object.entries(tables)) {
    describe.concurrent(title, () => {
      for (const each of table.filter(suits)) {
        test(each.name, async () => {
          const nats = each.alone ? await start(1) : shared;
          try {
            const login = logins.get(each) ?? (await nats.login(each.account));
            // A retry must not find the first try's objects.
            logins.delete(each);
            const scene = await Scene.open(nats, await login.connect());
            const steps = typeof each.steps === "function" ? each.steps(server) : each.steps;
            for (const [index, step] of steps.entries()) {
              await scene.go(step).catch((error) => {
                throw Object.assign(error, { message: `Step ${index + 1}: ${error.message}` });
              });
            }
            await scene.account.client.close();
          } finally {
            if (each.alone) await nats.close();
          }
        });
      }
    });
  }
}

/** For tests that are no table: one server for the file, and a new scene on it for each call. */
export function useScenes(version?: Series) {
  let nats: TestNats;
  beforeAll(async () => {
    nats = await startNats({ version });
  });
  afterAll(() => nats?.close());
  return () => Scene.open(nats);
}
