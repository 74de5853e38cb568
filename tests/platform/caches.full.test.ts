// A replica that has seen everything must answer as one that has just started, whose caches are empty.
import { expect, onTestFinished, test } from "vitest";
import { newFleet, ordersWith } from "../fleet/support.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";
import { streams } from "../support/tenant.ts";

/** Too long for its lines to be found on the main thread. */
const longYaml = (blankLines) =>
  `# ${"x".repeat(40_000)}${"\n".repeat(blankLines)}resources:\n- { kind: stream, name: "\${vars.absent}" }\n`;

test("after each kind of change on any replica, cached answers are the uncached ones", async () => {
  const [nats, postgres] = await Promise.all([startNats(), startPostgres()]);
  const env = { ...(await postgres.createDatabase()), HEADGATE_DRIFT_INTERVAL: "0" };
  const [warm, writer] = [await startHeadgate({ env }), await startHeadgate({ env })];
  onTestFinished(() => Promise.all([warm.kill(), writer.kill(), nats.close(), postgres.stop()]));
  const { api } = writer;
  const described = (text) => ordersWith({ description: `\${vars.note + tenant.slug + "${text}"}` });
  await ok(api.patch("/settings", { variables: { note: "first" } }));
  const fleet = await newFleet(writer, nats, 2, described("a"));
  const [{ path, slug, byHand, publish }] = fleet.tenants;
  await fleet.applyAll();

  async function answers({ api }) {
    const plans = [];
    for (const tenant of fleet.tenants) {
      for (const request of [{}, streams(["DRAFTED"], "draft"), streams(["OTHER"], "draft")]) {
        const plan = await ok(api.post(`${tenant.path}/plans`, { ...request, preview: true }));
        plans.push({ ...plan, createdAt: null, expiresAt: null });
      }
    }
    return plans;
  }
  const canary = async () => ok(fleet.apply(await fleet.plan(described("c"), { where: `tenant.slug == "${slug}"` })));
  const changes = {
    "messages, and a change by hand": () => publish(3).then(() => byHand({ description: "by hand" })),
    "a run": () => ok(api.post(`${path}/apply`)),
    "its own runs, with another replica's between them": async () => {
      await ok(warm.api.post(`${path}/apply`, streams(["KEPT", "DROPPED"], "own")));
      await ok(api.post(`${path}/apply`, streams(["BETWEEN"], "theirs")));
      const kept = streams([{ name: "KEPT", labels: { by: "itself" } }], "own");
      await ok(warm.api.post(`${path}/apply`, { ...kept, acknowledge: ["data-loss:stream/DROPPED"] }));
    },
    "the settings": () => ok(api.patch("/settings", { variables: { note: "second" } })),
    "a blueprint": () => ok(api.put(`/blueprints/${fleet.name}`, described("b"))),
    "a rollout to one tenant": canary,
    "moving it back": () => ok(api.put(`/blueprints/${fleet.name}`, described("b"))),
    "the tenant": () => ok(api.patch(path, { variables: { note: "own" } })),
    "a connection": async () => ok(api.put(`${path}/connections/default`, (await nats.account()).profile)),
    "a manifest with an error": () => ok(api.put(`${path}/manifests/long`, longYaml(1))),
    "the error's line": () => ok(api.put(`${path}/manifests/long`, longYaml(2))),
  };
  let before = await answers(warm);
  for (const [name, change] of Object.entries(changes)) {
    await change();
    const cold = await startHeadgate({ env });
    const uncached = await answers(cold).finally(cold.kill);
    expect(uncached, name).not.toEqual(before);
    expect(await answers(warm), name).toEqual(uncached);
    expect(await answers(warm), `${name}, asked again`).toEqual(uncached);
    before = uncached;
  }
});
