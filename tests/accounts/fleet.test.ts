import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { startOperator, text } from "../support/operator.ts";
import { account, closed, messagesIn, newTenant, publish, stream, user } from "./support.ts";

const { api } = sharedHeadgate();
const nats = await startOperator();
afterAll(() => nats.close());

test("limits and permissions roll out in waves, and so does a new signing key", async () => {
  const [operator, name] = [await nats.register(api), uniqueSlug("tier")];
  const tier = (conn, allow) => ({ resources: [account({ conn }), user({ pub: { allow } }), stream()] });
  await ok(api.put(`/blueprints/${name}`, tier(10, [">"])));
  const tenants = await Promise.all([1, 2, 3].map(() => newTenant(api, nats, operator, { blueprints: [name] })));
  const plan = (body?) =>
    ok(
      api.post("/fleet/plans", {
        where: `"${name}" in tenant.blueprints`,
        draft: body && { blueprints: { [name]: body } },
      }),
    );
  const apply = ({ id }, body = {}) => api.post(`/fleet/plans/${id}/apply`, body);
  await ok(apply(await plan()));
  const creds = await Promise.all(tenants.map(async (tenant) => (await tenant.issue()).creds));
  const first = await nats.logIn(creds[0]);

  const change = await plan(tier(20, ["orders.>", "$JS.API.STREAM.INFO.*"]));
  expect((await apply(change)).body.code).toBe("hazards-unacknowledged");
  await ok(apply(change, { acknowledge: ["disconnect:user/app"], waves: [1] }));
  await closed(first);
  for (const tenant of tenants) expect((await tenant.claims()).nats.limits.conn).toBe(20);

  const clients = await Promise.all(creds.map((each) => nats.logIn(each)));
  await ok(api.patch(`/operators/${operator}`, { signingKey: text(nats.spareSigner.getSeed()) }));
  const [{ fields }] = (await tenants[0].plan()).changes;
  expect(fields).toMatchObject([
    { path: "signedBy", before: nats.signer.getPublicKey(), after: nats.spareSigner.getPublicKey() },
  ]);
  await ok(apply(await plan()));
  for (const client of clients) await publish(client, "orders.new", 1);

  await nats.trustOnly(nats.spareSigner);
  for (const each of creds) expect(await messagesIn(await nats.logIn(each), "ORDERS")).toBe(1);
  expect((await plan()).status).toBe("empty");
});

test("a tenant with no account is not there yet, which is not unreachable", async () => {
  const { slug } = await newTenant(api, nats, await nats.register(api));
  const statusOf = async () => (await ok(api.get(`/fleet/status?search=${slug}`))).items[0].reachability;
  await until(async () => (await statusOf()) !== "unknown", "its check");
  expect(await statusOf()).toBe("pending");
});
