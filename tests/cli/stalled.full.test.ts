import { expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startHubAndLeaf, until } from "../support/nats.ts";
import { workspace } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;

test("an external copy that is out of touch shows on the resource and in an empty plan", async () => {
  const { hub, close } = await startHubAndLeaf();
  onTestFinished(close);
  const slug = uniqueSlug();
  const path = `/tenants/${slug}`;
  await ok(api.put(path, {}));
  const profile = { servers: [hub.url], auth: { type: "user", user: "plain", password: "plain-password" } };
  await ok(api.put(`${path}/connections/default`, profile));
  await ok(api.put(`${path}/connections/leaf`, { ...profile, domain: "leaf" }));
  const origin = (api) => ({ name: "ORDERS", external: { api } });
  const resources = [
    { kind: "stream", name: "ORDERS", connection: "leaf" },
    { kind: "stream", name: "WORKS", config: { mirror: origin("$JS.leaf.API") } },
    { kind: "stream", name: "MIRROR", config: { mirror: origin("JS.unimported.API") } },
    { kind: "stream", name: "SOURCED", config: { sources: [origin("JS.unimported.API")] } },
  ];
  await ok(api.post(`${path}/apply`, { draft: { manifests: { app: { resources } } } }));

  // The first of these plans is empty and has no warning, and must not be reused once the copies are overdue.
  const plan = await until(async () => {
    const plan = await ok(api.post(`${path}/plans`, { preview: true }));
    return plan.warnings.length > 1 && plan;
  }, "the warnings");
  expect(plan).toMatchObject({
    status: "empty",
    warnings: [
      { code: "copy-stalled", address: "stream/MIRROR", detail: expect.stringContaining("mirror of ORDERS") },
      { code: "copy-stalled", address: "stream/SOURCED", detail: expect.stringContaining("JS.unimported.API") },
    ],
  });
  expect((await ok(api.get(`${path}/resources/stream/MIRROR`))).stalled).toMatchObject([{ origin: "ORDERS" }]);

  const { run, out } = await workspace(headgate, { HEADGATE_TENANT: slug });
  const { stdout, stderr } = await run("headgate resources");
  expect(stdout.match(/^\S+(?=.*not copying)/gm)).toEqual(["stream/MIRROR", "stream/SOURCED"]);
  expect(stderr).toContain("warning: stream/MIRROR: Its mirror of ORDERS");
  expect(await out("headgate fleet plan")).toContain(`warning: stream/MIRROR: For ${slug}:`);
});
