import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import {
  copyBlankDatabase,
  type Headgate,
  newSecretKey,
  runHeadgate,
  startHeadgate,
  temporaryFolder,
} from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { fillInstallation } from "./installation.ts";

const nats = await startNats();
const file = join(temporaryFolder(), "headgate.backup");
let headgate: Headgate;
let filled: Awaited<ReturnType<typeof fillInstallation>>;

beforeAll(async () => {
  headgate = await startHeadgate();
  filled = await fillInstallation(headgate, nats);
});
afterAll(() => Promise.all([headgate.kill(), nats.close(), filled.close()]));

const keyOf = ({ dataDir }) => readFileSync(join(dataDir, "secret-key"), "utf8").trim();
const failing = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });

test("a backup needs data, and the embedded database to itself", async () => {
  expect(await runHeadgate(["backup", file, "--data-dir", temporaryFolder()])).toMatchObject(
    failing(/no Headgate data/),
  );
  expect(await runHeadgate(["backup", file, "--data-dir", headgate.dataDir])).toMatchObject(failing(/in use/));
  expect(existsSync(file)).toBe(false);
});

test("a backup holds no key, and restores whole or not at all", async () => {
  await headgate.stop();
  expect(await runHeadgate(["backup", file, "--data-dir", headgate.dataDir])).toMatchObject({ code: 0 });
  const text = gunzipSync(readFileSync(file)).toString();
  expect(text).not.toContain(keyOf(headgate));
  expect(text).not.toMatch(/hgt_/);

  const dataDir = temporaryFolder();
  await copyBlankDatabase(dataDir);
  const env = { HEADGATE_SECRET_KEY: keyOf(headgate) };
  const restore = (from, variables = env) => runHeadgate(["restore-backup", from, "--data-dir", dataDir], variables);
  expect(await restore(file, { HEADGATE_SECRET_KEY: newSecretKey() })).toMatchObject(failing(/needs the secret key/));
  for (const damaged of [Buffer.from("not a backup"), gzipSync(text.replace('{"end":true}\n', ""))]) {
    writeFileSync(`${file}.damaged`, damaged);
    expect(await restore(`${file}.damaged`)).toMatchObject(failing(/not a whole Headgate backup/));
  }
  expect(await restore(file)).toMatchObject({ code: 0 });
  expect(await restore(file)).toMatchObject(failing(/already/));

  const restored = await startHeadgate({ dataDir, env });
  onTestFinished(restored.kill);
  await filled.expectSame(restored);
  const [name] = readdirSync(join(headgate.dataDir, "snapshots"));
  const snapshotIn = (folder) => readFileSync(join(folder, "snapshots", name));
  expect(snapshotIn(dataDir)).toEqual(snapshotIn(headgate.dataDir));
});

test("a rotation retires the old key and keeps every secret, also when it is cut short", async () => {
  await headgate.stop();
  const [keyFile, oldKey] = [join(headgate.dataDir, "secret-key"), keyOf(headgate)];
  copyFileSync(keyFile, `${keyFile}.old`);
  expect(await runHeadgate(["rotate-key", "--data-dir", headgate.dataDir])).toMatchObject({ code: 0 });
  const newKey = keyOf(headgate);
  await expect(headgate.restart({ HEADGATE_SECRET_KEY: oldKey })).rejects.toThrow(/is not the key/);

  // As if the process had died between writing the database and the file.
  renameSync(keyFile, `${keyFile}.next`);
  renameSync(`${keyFile}.old`, keyFile);
  await headgate.restart({ HEADGATE_SECRET_KEY: undefined });
  expect(keyOf(headgate)).toBe(newKey);
  await filled.expectSame(headgate);
  await filled.expectSnapshotRestores(headgate);
});
