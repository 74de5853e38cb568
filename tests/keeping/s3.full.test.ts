import { DeleteObjectCommand, GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startHeadgate } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { snapshotsOf } from "./support/data.ts";
import { startS3 } from "./support/s3.ts";
import { storeCases } from "./support/store-cases.ts";
import { LARGE, prepareVenture } from "./support/ventures.ts";

const [nats, s3] = await Promise.all([startNats(), startS3()]);
const line = await startProxy(s3);
const PREFIX = "headgate/eu west/";
const headgate = await startHeadgate({ env: s3.env("headgate/eu%20west", { via: line.port }) });
afterAll(() => Promise.all([headgate.kill(), nats.close(), line.close(), s3.stop()]));

const at = (name) => ({ Bucket: s3.Bucket, Key: PREFIX + name });
const names = async () => (await s3.keys(PREFIX)).map((key) => key.slice(PREFIX.length));

async function prepare(kind, options = {}) {
  const venture = await prepareVenture(kind, nats, headgate, options);
  onTestFinished(() => venture.wiretap.close());
  onTestFinished(() => line.intercept());
  return venture;
}

/** Settles when an upload's second part is on its way. From then on every request meets `verdict`. */
function fromSecondPart(verdict) {
  let reached = false;
  return new Promise<void>((resolve) =>
    line.intercept((sent) => {
      reached ||= /^PUT \S+partNumber=2/.test(sent);
      if (reached) resolve();
      return reached ? verdict : "pass";
    }),
  );
}

describe("an S3 store that fails", () => {
  test("a connection that is cut during the upload fails the step, and leaves no parts", async () => {
    const venture = await prepare("delete", LARGE);
    void fromSecondPart("cut");
    await venture.start();
    expect((await venture.ended()).error).toMatchObject({
      code: "snapshot-failed",
      detail: expect.stringMatching(/written to s3:\/\/backups\/.*as it was/),
    });
    await venture.expectAsItWas();
    expect(await snapshotsOf(venture.scene)).toEqual([]);
    line.intercept();
    await until(async () => (await names()).length === 0, "the parts to go");
    expect(headgate.output(), "the S3 client's own notices").not.toContain("AWS SDK");
  });

  test("after kill -9 during the upload, the snapshot is taken again, and no parts are left", async () => {
    const venture = await prepare("move", LARGE);
    const reached = fromSecondPart("drop");
    await venture.start();
    await reached;
    await headgate.kill();
    expect(await names()).toHaveLength(1);
    line.intercept();
    line.cut();
    await headgate.restart();
    await venture.expectDone(await venture.ended());
    expect(await names()).toHaveLength(1);
  });

  test("a key that may not write fails the step", async () => {
    await headgate.restart(s3.env("headgate/eu%20west", { via: line.port, readOnly: true }));
    onTestFinished(() => headgate.restart(s3.env("headgate/eu%20west", { via: line.port })));
    for (const kind of ["delete", "trim", "retype"]) {
      const venture = await prepare(kind);
      await venture.start();
      expect((await venture.ended()).error).toMatchObject({
        code: "snapshot-failed",
        detail: expect.stringMatching(/Access Denied/),
      });
      await venture.expectAsItWas();
    }
  });
});

describe("an S3 store", () =>
  storeCases(nats, headgate, {
    names,
    read: async (name) =>
      Buffer.from(await (await s3.client.send(new GetObjectCommand(at(name)))).Body.transformToByteArray()),
    write: (name, Body) => s3.client.send(new PutObjectCommand({ ...at(name), Body })),
    remove: (name) => s3.client.send(new DeleteObjectCommand(at(name))),
  }));
