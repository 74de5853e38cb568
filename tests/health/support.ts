import { type Http, ok } from "../support/headgate.ts";
import { until } from "../support/nats.ts";

export const stream = (name, config = {}, more = {}) => ({
  kind: "stream",
  name,
  config: { subjects: [`${name}.>`], ...config },
  ...more,
});
export const consumer = (address, config = {}, more = {}) => {
  const [parent, name] = address.split(".");
  return { kind: "consumer", stream: parent, name, config, ...more };
};

/** Ways to cause trouble for a tenant with a plain client, and to wait for its findings. */
export function watch(api: Http, tenant) {
  const { path, client, js } = tenant;
  const findings = async (query = "") => (await ok(api.get(`${path}/health${query}`))).items;
  const brief = async () => (await findings()).map(({ code, address }) => `${code} ${address}`).sort();
  const checkedAt = async () => (await ok(api.get(`/fleet/status?search=${tenant.slug}`))).items[0].checkedAt;

  /** The next message of `STREAM.NAME`. With `expires`, there need not be one. */
  async function next(name, expires?: number) {
    const request = JSON.stringify({ batch: 1, expires });
    const message = await client.request(`$JS.API.CONSUMER.MSG.NEXT.${name}`, request, {
      noMux: true,
      timeout: 20_000,
    });
    const answer = (verdict) => client.request(message.reply, verdict, { timeout: 20_000 });
    return message.reply ? { seq: Number(message.reply.split(".")[5]), answer } : undefined;
  }
  return {
    ...tenant,
    findings,
    next,
    apply: (resources) => ok(api.post(`${path}/apply`, { draft: { manifests: { app: { resources } } } })),
    async publish(subject, count, body = "x") {
      for (let sent = 0; sent < count; sent++) await js.publish(subject, body);
    },
    /** Takes `count` deliveries, and acknowledges all but those of the sequence `poison`. */
    async work(name, count, poison = 0) {
      for (let taken = 0; taken < count; taken++) {
        const message = await next(name);
        await message.answer(message.seq === poison ? "-NAK" : "+ACK");
      }
    },
    /** Waits until the findings are exactly these, each as `CODE ADDRESS`, and gives them. */
    async has(...wanted) {
      await until(async () => {
        const found = await brief();
        if (String(found) !== String(wanted.sort())) throw new Error(`The findings are: ${found}`);
        return true;
      }, `the findings ${wanted}`);
      return findings();
    },
    /** The findings of a check that begins after this call. */
    async afresh() {
      const now = new Date().toISOString();
      await until(async () => (await findings()) && (await checkedAt()) > now, "another check");
      return brief();
    },
    /** What webhooks are sent for, oldest first. */
    async told() {
      const { items } = await ok(api.get(`/audit?tenant=${tenant.slug}&action=health`));
      return items
        .reverse()
        .flatMap(({ action, target }) => (/raised|cleared/.test(action) ? `${action} ${target}` : []));
    },
  };
}
