import { expect } from "vitest";
import { http, ok, type Reachable } from "../support/headgate.ts";
import { newToken } from "../support/people.ts";
import { addWebhook } from "../support/webhooks.ts";

const MANIFEST = "# Zürich\nresources:\n  - { kind: stream, name: ORDERS, config: { max_msgs: 9007199254740993 } }\n";

/** Fills an installation, and gives a check that another holds the same and can go on from there. */
export async function fillInstallation(headgate: Reachable, nats) {
  const { api } = headgate;
  await ok(api.put("/tenants/acme", {}));
  const { profile, js, jsm } = await nats.account();
  await ok(api.put("/tenants/acme/connections/default", profile));
  const run = await ok(api.post("/tenants/acme/apply", { draft: { manifests: { shop: MANIFEST } } }));
  await js.publish("ORDERS", "the first order");
  const { id } = await ok(api.post("/tenants/acme/snapshots", { address: "stream/ORDERS" }));
  const { token } = await newToken(headgate, { role: "admin" });
  const webhook = await addWebhook(api, { events: ["drift.cleared"] });
  const history = (await ok(api.get("/audit?tenant=acme"))).items;

  return {
    close: webhook.close,

    async expectSame({ url }: Reachable) {
      const api = http(url, token);
      expect((await api.get("/tenants/acme/manifests/shop", { accept: "application/yaml" })).text).toBe(MANIFEST);
      expect(await ok(api.get(`/runs/${run.id}`))).toEqual(run);
      expect((await ok(api.get("/audit?tenant=acme"))).items).toEqual(history);
      // An empty plan needs the records, the installation's id and the profile's password.
      const plan = await ok(api.post("/tenants/acme/plans", { preview: true }));
      expect(plan).toMatchObject({ status: "empty", summary: { unchanged: 1 } });
      await ok(api.post("/tokens", { name: "later", role: "viewer" }));
      const pings = webhook.events().length;
      await ok(api.post(`${webhook.path}/ping`));
      expect(webhook.events()).toHaveLength(pings + 1);
    },

    /** It changes the tenant, so it comes last. */
    async expectSnapshotRestores({ url }: Reachable) {
      const api = http(url, token);
      await jsm.streams.purge("ORDERS");
      const plan = await ok(api.post(`/snapshots/${id}/restore`));
      await ok(api.post(`/plans/${plan.id}/apply`, { acknowledge: ["data-loss"] }));
      expect((await jsm.streams.getMessage("ORDERS", { seq: 1 })).string()).toBe("the first order");
    },
  };
}
