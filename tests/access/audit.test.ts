import { expect, test } from "vitest";
import { http, ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { invitationToken, newToken, newUser, PASSWORD } from "../support/people.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const entries = async (filter, client = api) => (await ok(client.get(`/audit?${new URLSearchParams(filter)}`))).items;
const actions = async (filter, client = api) => (await entries(filter, client)).map(({ action }) => action).reverse();

async function newTenant() {
  const slug = uniqueSlug();
  await ok(api.put(`/tenants/${slug}`, {}));
  return slug;
}

test("each change has who, when, before and after, and outlives its tenant", async () => {
  const tenant = await newTenant();
  const { id, name, api: operator } = await newToken(headgate, { role: "operator", tenants: [tenant] });
  const path = `/tenants/${tenant}/manifests/shop`;
  await ok(operator.put(path, { variables: { n: 2n ** 60n } }));
  await ok(operator.put(path, "# typed\nresources: []\n", { "x-request-id": "deploy-7" }));
  await ok(operator.put(path, "# typed\nresources: []\n"));
  await operator.put(path, { nonsense: true });
  await ok(operator.delete(path));
  await ok(api.delete(`/tenants/${tenant}`));

  expect(await actions({ tenant })).toEqual([
    "tenant.create",
    "manifest.create",
    "manifest.update",
    "manifest.delete",
    "tenant.delete",
  ]);
  const [update] = await entries({ tenant, action: "manifest.update" });
  expect(update).toMatchObject({
    actor: name,
    target: "manifest/shop",
    before: { variables: { n: 2n ** 60n } },
    after: "# typed\nresources: []\n",
    address: "127.0.0.1",
    requestId: "deploy-7",
    tokenId: id,
    person: `token:${id}`,
  });
  expect(await actions({ actor: name, action: "manifest" })).toHaveLength(3);
  expect(await actions({ tenant, since: update.at, action: "tenant" })).toEqual(["tenant.delete"]);
  expect(await actions({ tenant, until: "2000-01-01" })).toEqual([]);
  const first = await ok(api.get(`/audit?tenant=${tenant}&limit=4`));
  expect(await actions({ tenant, cursor: first.nextCursor })).toEqual(["tenant.create"]);
});

test("sign-ins and refusals are there, and no secret is", async () => {
  const [tenant, hidden] = [await newTenant(), await newTenant()];
  const user = await newUser(headgate, { role: "viewer", tenants: [tenant] });
  const token = await newToken(headgate, { role: "viewer" });
  await user.api.put(`/tenants/${tenant}`, {});
  await user.api.get(`/tenants/${hidden}`);
  await http(headgate.url).post("/session", { email: user.email, password: "a mistyped password" });
  await http(headgate.url).post("/session", { email: "my-p@ssword.example", password: "swapped by mistake" });
  await ok(user.api.delete("/session"));

  expect((await entries({ actor: user.email })).reverse()).toMatchObject([
    { action: "user.set-password" },
    { action: "session.create" },
    {
      action: "request.refuse",
      tenant,
      target: `PUT /api/v1/tenants/${tenant}`,
      detail: expect.stringContaining("operator"),
    },
    { action: "request.refuse", target: `GET /api/v1/tenants/${hidden}` },
    { action: "session.delete" },
  ]);
  const { text } = await api.get(`/audit/export?format=jsonl&since=${user.createdAt}`);
  expect(text).toContain(`The password is wrong, or ${user.email}`);
  for (const secret of [
    PASSWORD,
    "a mistyped password",
    "my-p@ssword",
    "scrypt",
    token.token,
    headgate.token,
    invitationToken(user.invitation),
  ]) {
    expect(text).not.toContain(secret);
  }
});

test("a tenant's reader sees nothing of other tenants, of access, or of an earlier tenant with that slug", async () => {
  const [tenant, other] = [await newTenant(), await newTenant()];
  await ok(api.delete(`/tenants/${tenant}`));
  await ok(api.put(`/tenants/${tenant}`, {}));
  const reader = await newToken(headgate, { role: "admin", tenants: [tenant] });
  expect(await actions({ tenant }, reader.api)).toEqual(["tenant.create"]);
  expect(await actions({ tenant: other }, reader.api)).toEqual([]);
  expect(await actions({ action: "token" }, reader.api)).toEqual([]);
  const [{ id }] = await entries({ tenant: other });
  expect((await reader.api.get(`/audit/${id}`)).status).toBe(404);
});

test("a person is found behind their tokens, and no token passes for a person", async () => {
  const tenant = await newTenant();
  const user = await newUser(headgate, { role: "admin" });
  const token = await newToken(user, { role: "operator" });
  const draft = { manifests: { shop: {} } };
  for (const name of [user.email, "admin", "Headgate", "\u0430dmin"]) {
    const impostor = await newToken(headgate, { name, role: "operator" });
    await ok(impostor.api.put(`/tenants/${tenant}/manifests/other`, { description: name }));
    const plan = await ok(impostor.api.post(`/tenants/${tenant}/plans`, { draft }));
    expect([plan.author, (await entries({ tenant }))[0].actor]).toEqual([`token:${name}`, `token:${name}`]);
    if (name === "admin") await ok(token.api.post(`/plans/${plan.id}/approve`));
  }
  expect(await entries({ tenant, actor: user.email })).toMatchObject([
    { action: "plan.approve", actor: token.name, user: user.email },
  ]);
  await ok(api.delete(`/users/${user.id}`));
  expect(await actions({ tenant, actor: user.email.toUpperCase() })).toEqual(["plan.approve"]);
});

test("a large change is left out of the list, and is whole by its id and in the export", async () => {
  const tenant = await newTenant();
  const description = "x".repeat(20_000);
  await ok(api.put(`/tenants/${tenant}/manifests/large`, { description }));
  const [entry] = await entries({ tenant });
  expect(entry).toMatchObject({ truncated: true, after: null });
  expect((await ok(api.get(`/audit/${entry.id}`))).after).toEqual({ description });
  const lines = (await api.get(`/audit/export?format=jsonl&tenant=${tenant}`)).text.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { after: { description } },
    { action: "tenant.create" },
  ]);
});

test("a spreadsheet reads the CSV's cells as text", async () => {
  const tenant = await newTenant();
  const token = await newToken(headgate, { name: '=SUM(1,"2")', role: "operator" });
  await ok(token.api.put(`/tenants/${tenant}/manifests/shop`, "---\nresources: []"));
  const { text, headers } = await api.get(`/audit/export?tenant=${tenant}&action=manifest`);
  expect(headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(text).toMatch(/^id,at,actor,action,tenant,target,detail,before,after,address,requestId,person,tokenId\r\n/);
  expect(text).toContain(`,"'=SUM(1,""2"")",manifest.create,${tenant},manifest/shop,,,"'---\nresources: []",`);
});
