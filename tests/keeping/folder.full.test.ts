import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll } from "vitest";
import { startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { storeCases } from "./support/store-cases.ts";

const [nats, headgate] = await Promise.all([startNats({ accounts: 12 }), startHeadgate()]);
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

const folder = join(headgate.dataDir, "snapshots");
storeCases(nats, headgate, {
  names: () => readdir(folder),
  read: (name) => readFile(join(folder, name)),
  write: (name, bytes) => writeFile(join(folder, name), bytes),
  remove: (name) => rm(join(folder, name)),
});
