import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, ListMultipartUploadsCommand, ListObjectsV2Command, S3Client } from "@aws-sdk/client-s3";
import { temporaryFolder } from "../../support/headgate.ts";
import { freePort, until } from "../../support/nats.ts";

const Bucket = "backups";
const PARTS = ["master", "volume", "filer", "s3"];

/** SeaweedFS on loopback, with one bucket, a key that may do anything and one that may only read. */
export async function startS3() {
  const folder = temporaryFolder();
  const login = (name, actions) => ({
    name,
    actions,
    credentials: [{ accessKey: name, secretKey: randomBytes(16).toString("hex") }],
  });
  const identities = [login("writer", ["Admin", "Read", "List", "Write"]), login("reader", ["Read", "List"])];
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
  const flags = {
    dir: folder,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 256,
    "volume.max": 32,
    "filer.localSocket": join(folder, "filer.sock"),
    s3: true,
    "s3.config": join(folder, "s3.json"),
    "s3.localSocket": join(folder, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  for (const part of PARTS) for (const port of ["port", "port.grpc"]) flags[`${part}.${port}`] = await freePort();
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  const server = spawn("weed", [`-logdir=${folder}`, "server", ...args], { cwd: folder, stdio: "ignore" });
  await once(server, "spawn").catch(() => {
    throw new Error("These tests need SeaweedFS's weed on PATH. From conda-forge: micromamba install seaweedfs");
  });
  const ended = once(server, "exit");
  const halt = () => server.kill("SIGKILL");
  process.once("exit", halt);

  const port: number = flags["s3.port"];
  const [writer, reader] = identities.map(({ credentials: [{ accessKey, secretKey }] }) => ({
    accessKeyId: accessKey,
    secretAccessKey: secretKey,
  }));
  const endpoint = `http://127.0.0.1:${port}`;
  const client = new S3Client({ endpoint, region: "us-east-1", forcePathStyle: true, credentials: writer });
  await until(() => client.send(new CreateBucketCommand({ Bucket })), "the S3 server", 120_000);

  return {
    port,
    client,
    Bucket,
    /** The variables that put a Headgate's snapshots under `prefix`. */
    env(prefix: string, { via = port, readOnly = false } = {}) {
      const { accessKeyId, secretAccessKey } = readOnly ? reader : writer;
      return {
        HEADGATE_SNAPSHOT_URL: `s3://${Bucket}/${prefix}?endpoint=http://127.0.0.1:${via}`,
        AWS_ACCESS_KEY_ID: accessKeyId,
        AWS_SECRET_ACCESS_KEY: secretAccessKey,
        AWS_SESSION_TOKEN: undefined,
        AWS_PROFILE: undefined,
        AWS_EC2_METADATA_DISABLED: "true",
      };
    },
    /** The keys of the objects and of the unfinished uploads. */
    async keys(Prefix: string) {
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket, Prefix }));
      const { Uploads = [] } = await client.send(new ListMultipartUploadsCommand({ Bucket, Prefix }));
      return [...Contents, ...Uploads].map(({ Key }) => Key);
    },
    async stop() {
      process.off("exit", halt);
      client.destroy();
      halt();
      await ended;
    },
  };
}
