import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findNatsServer, natsServerAt, startNatsServer } from "../src/index.ts";
import { releaseName } from "../src/release.ts";

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "headgate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function writeStandIn(folder, version) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "nats-server"), `#!/bin/sh\necho nats-server: v${version}\n`, { mode: 0o755 });
}

/** The makers' release page on loopback, with only 2.14.5 on it. */
async function mockReleases({ tampered = false } = {}) {
  const [folder, name] = [temporaryFolder(), releaseName("2.14.5")];
  writeStandIn(join(folder, name), "2.14.5");
  const archive = execFileSync("tar", ["-czf", "-", name], { cwd: folder });
  const sum = createHash("sha256").update(archive).digest("hex");
  const files = {
    "/v2.14.5/SHA256SUMS": `${"0".repeat(64)}  ${name}.sbom.spdx.json\n${sum}  ${name}.tar.gz\n`,
    [`/v2.14.5/${name}.tar.gz`]: tampered ? Buffer.concat([archive, Buffer.from("x")]) : archive,
  };
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(files[url] ? 200 : 404).end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const releasesUrl = `http://127.0.0.1:${server.address().port}`;
  return { asked, options: { releasesUrl, cacheFolder: temporaryFolder(), sources: ["release"] } };
}

test("the one on PATH comes first, unless another series is asked for", async () => {
  const { options } = await mockReleases();
  const folder = temporaryFolder();
  writeStandIn(folder, "2.11.3");
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const sources = ["path", "release"];
  expect((await findNatsServer({ ...options, sources })).version).toBe("2.11.3");
  expect((await findNatsServer({ ...options, sources, series: "2.14" })).version).toBe("2.14.5");
});

test("any one can be named by its path", async () => {
  const folder = temporaryFolder();
  writeStandIn(folder, "2.12.15");
  const path = join(folder, "nats-server");
  expect(await natsServerAt(path)).toEqual({ path, version: "2.12.15" });
  await expect(natsServerAt(`${path}2`)).rejects.toThrow(/nats-server2 cannot be run as nats-server/);
});

test("first uses at once all get the release, which is then cached", async () => {
  const { options, asked } = await mockReleases();
  const found = await Promise.all([1, 2, 3].map(() => findNatsServer(options)));
  expect(found.map(({ version }) => version)).toEqual(["2.14.5", "2.14.5", "2.14.5"]);
  expect(readdirSync(options.cacheFolder)).toHaveLength(1);
  asked.length = 0;
  expect(await findNatsServer({ ...options, series: "2.14" })).toEqual(found[0]);
  expect(asked).toEqual([]);
});

test("an archive that fails its checksum is not kept, and the message says how to install", async () => {
  const { options } = await mockReleases({ tampered: true });
  await expect(findNatsServer(options)).rejects.toThrow(/does not match its published checksum.*brew install/s);
  expect(readdirSync(options.cacheFolder)).toEqual([]);
});

test("releases are named as their makers name them", () => {
  expect(releaseName("2.14.5", "darwin", "arm64")).toBe("nats-server-v2.14.5-darwin-arm64");
  expect(releaseName("2.14.5", "win32", "x64")).toBe("nats-server-v2.14.5-windows-amd64");
});

test("a server that cannot start says why", { timeout: 120_000 }, async () => {
  const starting = startNatsServer({ folder: temporaryFolder(), config: { no_such_option: true } });
  await expect(starting).rejects.toThrow(/no_such_option/);
});

test("a server does not outlive a parent that is killed", { timeout: 120_000 }, async () => {
  const script = `import(process.argv[1])
    .then((module) => module.startNatsServer({ folder: process.argv[2], config: {} }))
    .then((server) => console.log(String(server.port)))`;
  const args = ["--import", "tsx", "-e", script, join(import.meta.dirname, "../src/index.ts"), temporaryFolder()];
  const parent = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void parent.kill("SIGKILL"));
  const [port] = await once(parent.stdout, "data");
  const client = connect(Number(String(port)), "127.0.0.1").on("error", () => {});
  expect(String((await once(client, "data"))[0])).toMatch(/^INFO /);
  parent.kill("SIGKILL");
  await vi.waitFor(() => expect(client.destroyed).toBe(true), 10_000);
});
