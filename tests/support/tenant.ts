import { type Http, ok, uniqueSlug } from "./headgate.ts";
import type { TestNats } from "./nats.ts";

/** A plan request whose draft makes the manifest `name` hold these streams. */
export function streams(list: (string | object)[], name = "app") {
  const resources = list.map((each) => ({ kind: "stream", ...(typeof each === "string" ? { name: each } : each) }));
  return { draft: { manifests: { [name]: { resources } } } };
}

/** A tenant with an account of its own. */
export async function addTenant(api: Http, nats: TestNats, document = {}) {
  const account = await nats.account();
  const slug = uniqueSlug();
  const path = `/tenants/${slug}`;
  await ok(api.put(path, document));
  await ok(api.put(`${path}/connections/default`, account.profile));
  const streamNames = async () => (await account.jsm.streams.names().next()).sort();
  return { ...account, slug, path, streamNames };
}
