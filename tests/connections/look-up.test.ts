import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { lookUp } from "../../apps/api/src/nats/look-up.ts";
import { temporaryFolder } from "../support/headgate.ts";

// glibc reads HOSTALIASES before it asks DNS for a bare name. A pipe that nobody writes to holds it there, off the network.
test.runIf(process.platform === "linux")("sixty names whose look-ups hang delay no other", async () => {
  const pipe = join(temporaryFolder(), "aliases");
  execFileSync("mkfifo", [pipe]);
  vi.stubEnv("HOSTALIASES", pipe);
  onTestFinished(() => void vi.unstubAllEnvs());

  const answered = vi.fn();
  for (let index = 0; index < 60; index++) lookUp(`silent-${index}`).then(answered);
  expect(await lookUp("localhost")).toContain("127.0.0.1");
  expect(await lookUp("localhost")).toContain("127.0.0.1");
  expect(answered).not.toHaveBeenCalled();
});
