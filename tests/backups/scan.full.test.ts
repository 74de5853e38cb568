// A tenant whose documents ask for no backup is not read for its jobs. Wherever a rule is written, it must be.
import { afterAll, expect, test } from "vitest";
import { newFleet, ordersWith, startUnchecked } from "../fleet/support.ts";
import { ok } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";

const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
afterAll(() => Promise.all([postgres.stop(), nats.close()]));

const RULE = { every: "12h" };
const AUDIT = { kind: "stream", name: "AUDIT" };

const PLACES = {
  "the settings": ({ api }) => ok(api.patch("/settings", { defaultBackup: RULE })),
  "the tenant": ({ api, path }) => ok(api.patch(path, { defaultBackup: RULE })),
  "an override": ({ api, path }) => ok(api.patch(path, { overrides: { "stream/ORDERS": { backup: RULE } } })),
  "a manifest": ({ api, path }) => ok(api.put(`${path}/manifests/own`, { resources: [{ ...AUDIT, backup: RULE }] })),
  "a blueprint": ({ api, fleet }) => ok(api.put(`/blueprints/${fleet.name}`, ordersWith({}, { backup: RULE }))),
  async "a draft that only this tenant follows"({ fleet, slug }) {
    await ok(fleet.apply(await fleet.plan(ordersWith({}, { backup: RULE }), { where: `tenant.slug == "${slug}"` })));
  },
};

test.each(Object.keys(PLACES))("a rule in %s is found", async (place) => {
  const { headgate } = await startUnchecked(postgres);
  const { api } = headgate;
  const fleet = await newFleet(headgate, nats, 2);
  const [{ path, slug }] = fleet.tenants;
  await ok(api.put(`${path}/manifests/own`, { resources: [AUDIT, { kind: "consumer", stream: "AUDIT", name: "c" }] }));
  const standing = async () => (await ok(api.get("/fleet/backups"))).items.find(({ tenant }) => tenant === slug);
  expect(await standing()).toMatchObject({ streams: 0, scheduled: 0 });
  await fleet.applyAll();
  expect(await standing()).toMatchObject({ streams: 2, scheduled: 0 });

  await PLACES[place]({ api, fleet, path, slug });
  expect(await standing()).toMatchObject({ streams: 2, scheduled: place.startsWith("the ") ? 2 : 1 });
});
