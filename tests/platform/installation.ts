import { expect } from "vitest";
import { http, ok, type Reachable } from "../support/headgate.ts";
import { newToken } from "../support/people.ts";

const MANIFEST = "# Zürich\nresources:\n  - { kind: stream, name: ORDERS, config: { max_msgs: 9007199254740993 } }\n";

/** Fills an installation, and gives a check that another holds the same and can go on from there. */
export async function fillInstallation(headgate: Reachable, nats) {
  const { api } = headgate;
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", (await nats.account()).profile));
  const run = await ok(api.post("/tenants/acme/apply", { draft: { manifests: { shop: MANIFEST } } }));
  const { token } = await newToken(headgate, { role: "admin" });
  const history = await ok(api.get("/audit?tenant=acme"));

  return async ({ url }: Reachable) => {
    const api = http(url, token);
    expect((await api.get("/tenants/acme/manifests/shop", { accept: "application/yaml" })).text).toBe(MANIFEST);
    expect(await ok(api.get(`/runs/${run.id}`))).toEqual(run);
    expect(await ok(api.get("/audit?tenant=acme"))).toEqual(history);
    // An empty plan needs the records, the installation's id and the profile's password.
    const plan = await ok(api.post("/tenants/acme/plans", { preview: true }));
    expect(plan).toMatchObject({ status: "empty", summary: { unchanged: 1 } });
    await ok(api.post("/tokens", { name: "later", role: "viewer" }));
  };
}
