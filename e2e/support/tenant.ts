import { type Http, ok, uniqueSlug } from "@headgate/tests/support/headgate";
import type { TestNats } from "@headgate/tests/support/nats";

export type TestTenant = Awaited<ReturnType<typeof addTenant>>;

/** A tenant with a NATS account of its own. `jsm`, `js` and `client` are a plain client in that account. */
export async function addTenant(api: Http, nats: TestNats, slug = uniqueSlug(), body = {}) {
  const account = await nats.account();
  const path = `/tenants/${slug}`;
  await ok(api.put(path, body));
  await ok(api.put(`${path}/connections/default`, account.profile));
  const draft = (yaml: string) => ({ draft: { manifests: { main: yaml } } });
  return {
    ...account,
    slug,
    /** In the API and in the console alike. */
    path,
    /** Saves the manifest `main`. */
    save: (yaml: string) => ok(api.put(`${path}/manifests/main`, yaml)),
    /** Saves it and applies it. */
    apply: (yaml: string) => ok(api.post(`${path}/apply`, draft(yaml))),
    /** Stores a plan, with this as the draft of `main` if given, and gives the path of its page. */
    plan: async (yaml?: string) =>
      `/plans/${(await ok(api.post(`${path}/plans`, yaml === undefined ? {} : draft(yaml)))).id}`,
    publish: (subject: string, count: number) =>
      Promise.all(Array.from({ length: count }, (_, index) => account.js.publish(subject, `{"n":${index + 1}}`))),
  };
}
