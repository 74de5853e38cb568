import { describe, expect, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { http, ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { invitationToken, newToken, newUser, PASSWORD, withCookie } from "../support/people.ts";

const headgate = sharedHeadgate();
const { api, url } = headgate;
const anonymous = http(url);
const statusOf = async (client) => (await client.get("/session")).status;
const signIn = async (body) => withCookie(url, await anonymous.post("/session", body));

describe("tokens", () => {
  test("one is shown once, records its use, and is dead once revoked, sessions included", async () => {
    const token = await newToken(headgate, {
      role: "operator",
      tenants: ["acme"],
      manifests: ["shop"],
      expiresIn: "90d",
    });
    expect(Date.parse(token.expiresAt) - Date.parse(token.createdAt)).toBeCloseTo(90 * 86_400_000, -5);
    expect(token.lastUsedAt).toBeNull();
    expect(await ok(token.api.get("/session"))).toMatchObject({
      kind: "token",
      role: "operator",
      tenants: ["acme"],
      manifests: ["shop"],
    });
    const list = await api.get("/tokens?limit=1000");
    expect(list.body.items).toContainEqual(expect.objectContaining({ id: token.id, lastUsedAt: expect.any(String) }));
    expect(list.text).not.toContain(token.token);

    const browser = await signIn({ token: token.token });
    expect((await browser.get("/session")).body.role).toBe("operator");
    expect((await api.delete(`/tokens/${token.id}`)).status).toBe(204);
    expect([await statusOf(token.api), await statusOf(browser)]).toEqual([401, 401]);
  });

  test("revoking one names those that it made, and takes them along unless told not to", async () => {
    const root = await newToken(headgate, { role: "admin" });
    const child = await newToken(root, { role: "admin" });
    const grandchild = await newToken(child, { role: "admin" });
    const last = await newToken(grandchild, { role: "viewer" });
    const { run } = await workspace(headgate);
    expect((await run(`headgate tokens revoke ${child.id} --keep-made`)).stderr).toContain(`Kept ${last.name}`);
    expect([await statusOf(child.api), await statusOf(last.api)]).toEqual([401, 200]);
    expect(await ok(api.delete(`/tokens/${root.id}`))).toMatchObject({
      revoked: [{ id: grandchild.id }, { id: last.id }],
      kept: [],
    });
    expect([await statusOf(grandchild.api), await statusOf(last.api)]).toEqual([401, 401]);
  });

  test.for([
    ["its token is revoked", (_user, token) => api.delete(`/tokens/${token.id}`)],
    ["the token's maker is revoked", (_user, token) => api.delete(`/tokens/${token.parentId}`)],
    ["its user is disabled", (user) => api.patch(`/users/${user.id}`, { disabled: true })],
    ["its user loses the role", (user) => api.patch(`/users/${user.id}`, { role: "planner" })],
    ["its user loses the tenant", (user) => api.patch(`/users/${user.id}`, { tenants: ["another"] })],
    ["its user is deleted", (user) => api.delete(`/users/${user.id}`)],
  ])("a waiting run is cancelled when %s", async ([, end]) => {
    const path = `/tenants/${uniqueSlug()}`;
    await ok(api.put(path, {}));
    await ok(api.put(`${path}/connections/default`, {}));
    const user = await newUser(headgate, { role: "admin" });
    const token = await newToken(await newToken(user, { role: "admin" }), { role: "operator" });
    const draft = { manifests: { app: { resources: [{ kind: "stream", name: "A" }] } } };
    const { id } = await ok(token.api.post(`${path}/apply?wait=0`, { draft }));
    const status = async (wait) => (await ok(api.get(`/runs/${id}?wait=${wait}`))).status;
    await expect.poll(() => status(0), { timeout: 20_000 }).toBe("waiting");
    await ok(api.patch(`/users/${user.id}`, { name: "Renamed" }));
    expect((await ok(api.get(`/audit?action=run.cancel&target=run/${id}`))).items).toEqual([]);
    await ok(end(user, token));
    expect(await status(30)).toBe("cancelled");
  });

  test("one expires", async () => {
    const token = await newToken(headgate, { role: "viewer", expiresIn: "1s" });
    await expect.poll(() => statusOf(token.api), { timeout: 20_000, interval: 300 }).toBe(401);
  });

  test.each([
    [{ expiresIn: 3600 }, "/expiresIn"],
    [{ expiresIn: "soon" }, "/expiresIn"],
    [{ tenants: [] }, "/tenants"],
    [{ tenant: "acme" }, "/tenant"],
    [{ role: "root" }, "/role"],
  ])("%j is refused", async (scope, pointer) => {
    expect((await api.post("/tokens", { name: "ci", role: "viewer", ...scope })).body.errors).toMatchObject([
      { pointer },
    ]);
  });

  test("the list comes newest first, in pages", async () => {
    const made = [];
    for (let count = 0; count < 3; count++) made.unshift((await newToken(headgate, { role: "viewer" })).id);
    const listed = [];
    for (let cursor = ""; cursor !== null && !listed.includes(made[2]); ) {
      const page = await ok(api.get(`/tokens?limit=2&cursor=${cursor}`));
      listed.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    }
    expect(listed.filter((id) => made.includes(id))).toEqual(made);
  });

  test("one follows the user behind it, also through another token", async () => {
    const user = await newUser(headgate, { role: "admin" });
    const grandchild = await newToken(await newToken(user, { role: "admin" }), { role: "operator" });
    await ok(api.patch(`/users/${user.id}`, { role: "viewer", tenants: ["acme"] }));
    expect(await ok(grandchild.api.get("/session"))).toMatchObject({ role: "viewer", tenants: ["acme"] });
    await ok(api.patch(`/users/${user.id}`, { disabled: true }));
    expect(await statusOf(grandchild.api)).toBe(401);
    await ok(api.patch(`/users/${user.id}`, { disabled: false }));
    expect(await statusOf(grandchild.api)).toBe(200);
    await ok(api.delete(`/users/${user.id}`));
    expect((await api.get(`/tokens/${grandchild.id}`)).status).toBe(404);
  });

  test("one does not let its maker approve their own plan", async () => {
    const slug = uniqueSlug();
    await ok(api.put(`/tenants/${slug}`, { requireApproval: "all" }));
    const author = await newUser(headgate, { role: "admin" });
    const grandchild = await newToken(await newToken(author, { role: "admin" }), { role: "operator" });
    const plan = await ok(author.api.post(`/tenants/${slug}/plans`, { draft: { manifests: { shop: {} } } }));
    expect((await grandchild.api.post(`/plans/${plan.id}/approve`)).status).toBe(403);
    await ok((await newToken(headgate, { role: "operator" })).api.post(`/plans/${plan.id}/approve`));
  });

  test("one for a deleted tenant does not reach a new one with its slug", async () => {
    const slug = uniqueSlug();
    await ok(api.put(`/tenants/${slug}`, {}));
    const token = await newToken(headgate, { role: "admin", tenants: [slug] });
    await ok(api.delete(`/tenants/${slug}`));
    await ok(api.put(`/tenants/${slug}`, {}));
    expect((await token.api.get(`/tenants/${slug}`)).status).toBe(404);
    expect((await token.api.get("/tokens")).status).toBe(403);
  });
});

describe("users", () => {
  test("an invitation works once, and then the password does", async () => {
    const email = `${uniqueSlug()}@example.com`;
    const user = await ok(api.post("/users", { email: ` ${email.toUpperCase()}`, role: "planner" }));
    expect(user).toMatchObject({ email, status: "invited", tenants: null });
    expect((await api.post("/users", { email, role: "admin" })).status).toBe(409);
    const token = invitationToken(user.invitation);
    expect((await ok(anonymous.post("/invitations/check", { token }))).email).toBe(email);
    expect((await anonymous.post("/invitations/accept", { token, password: "short" })).text).toContain("12 characters");

    const attempts = await Promise.all(
      [1, 2].map(() => anonymous.post("/invitations/accept", { token, password: PASSWORD })),
    );
    expect(attempts.map(({ status }) => status).sort()).toEqual([200, 401]);
    const browser = await signIn({ email: email.toUpperCase(), password: PASSWORD });
    expect(await ok(browser.get("/session"))).toMatchObject({ name: email, kind: "user", role: "planner" });
    expect(await ok(api.get(`/users/${user.id}`))).toMatchObject({
      status: "active",
      lastSignInAt: expect.any(String),
    });
    expect(await ok(anonymous.get("/session/methods"))).toEqual({ password: true, sso: null });
  });

  test.for([
    ["jörg-ID@example.com", "JO\u0308RG-ID@example.com"],
    ["a-ID@bücher.example", "a-ID@xn--bcher-kva.example"],
    ["a-ID@xn--bcher-kva.example", "a-ID@BÜCHER.example"],
  ])("%s is one user, however it is typed", async (spellings) => {
    const id = uniqueSlug();
    const [email, other] = spellings.map((each) => each.replace("ID", id));
    await newUser(headgate, { email, role: "viewer" });
    for (const typed of [email, other])
      expect((await ok(anonymous.post("/session", { email: typed, password: PASSWORD }))).name).toBe(email);
    expect((await api.post("/users", { email: other, role: "admin" })).status).toBe(409);
  });

  test("disabling a user ends their invitation for good", async () => {
    const user = await ok(api.post("/users", { email: `${uniqueSlug()}@example.com`, role: "admin" }));
    for (const disabled of [true, false]) await ok(api.patch(`/users/${user.id}`, { disabled }));
    expect(
      (await anonymous.post("/invitations/accept", { token: invitationToken(user.invitation), password: PASSWORD }))
        .status,
    ).toBe(401);
  });

  test("a user or a webhook whose only tenant is deleted can still be edited, and reaches none", async () => {
    const slug = uniqueSlug();
    await ok(api.put(`/tenants/${slug}`, {}));
    const user = await ok(api.post("/users", { email: `${slug}@example.com`, role: "viewer", tenants: [slug] }));
    const webhook = `/webhooks/${slug}`;
    await ok(api.put(webhook, { url, tenants: [slug], enabled: false }));
    for (const path of [`/users/${user.id}`, webhook])
      expect((await api.patch(path, { tenants: [] })).status).toBe(422);
    await ok(api.delete(`/tenants/${slug}`));
    expect(await ok(api.patch(`/users/${user.id}`, { name: "New", tenants: [] }))).toMatchObject({
      name: "New",
      tenants: [],
    });
    await ok(api.put(webhook, await ok(api.patch(webhook, { events: ["run.failed"] }))));
    expect(await ok(api.get(webhook))).toMatchObject({ events: ["run.failed"], tenants: [] });
    await ok(api.delete(webhook));
  });

  test("a wrong password, an unknown address and a disabled user read alike", async () => {
    const user = await newUser(headgate, { role: "viewer" });
    const refusal = async (email, password) =>
      (await anonymous.post("/session", { email, password })).text.replace(email, "");
    const wrong = await refusal(user.email, "not the password");
    await ok(api.patch(`/users/${user.id}`, { disabled: true }));
    expect(wrong).toContain('"status":401');
    expect([await refusal("nobody@example.com", PASSWORD), await refusal(user.email, PASSWORD)]).toEqual([
      wrong,
      wrong,
    ]);
    expect(await statusOf(user.api)).toBe(401);
  });

  test("a new password needs the old one, and ends the other sessions", async () => {
    const user = await newUser(headgate, { role: "viewer" });
    const other = await signIn({ email: user.email, password: PASSWORD });
    const password = "another long password";
    expect((await user.api.post("/session/password", { currentPassword: "wrong", password })).status).toBe(403);
    await ok(user.api.post("/session/password", { currentPassword: PASSWORD, password }));
    expect([await statusOf(user.api), await statusOf(other)]).toEqual([200, 401]);
    expect((await anonymous.post("/session", { email: user.email, password })).status).toBe(200);
  });

  test("a new invitation replaces the last, and using it ends every session", async () => {
    const user = await newUser(headgate, { role: "viewer" });
    const accept = (invitation) =>
      anonymous.post("/invitations/accept", { token: invitationToken(invitation), password: PASSWORD });
    const first = await ok(api.post(`/users/${user.id}/invitation`));
    const second = await ok(api.post(`/users/${user.id}/invitation`));
    expect([(await accept(first)).status, (await accept(second)).status]).toEqual([401, 200]);
    expect(await statusOf(user.api)).toBe(401);
  });
});

describe("sessions", () => {
  test("the cookie is closed to scripts, holds no token, and is dead after signing out", async () => {
    const answer = await anonymous.post("/session", { token: headgate.token });
    expect(answer.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    expect(answer.headers.get("set-cookie")).not.toContain(headgate.token);
    const browser = withCookie(url, answer);
    await ok(browser.delete("/session"));
    expect(await statusOf(browser)).toBe(401);
  });

  test("people list and end their own, and an admin anyone's", async () => {
    const [user, stranger] = [
      await newUser(headgate, { role: "viewer" }),
      await newToken(headgate, { role: "operator" }),
    ];
    const laptop = await signIn({ email: user.email, password: PASSWORD });
    const { items } = await ok(user.api.get("/sessions"));
    expect(items).toMatchObject([{ name: user.email, current: false }, { current: true }]);
    expect((await ok(stranger.api.get(`/sessions?userId=${user.id}`))).items).toEqual([]);
    expect((await stranger.api.delete(`/sessions/${items[0].id}`)).status).toBe(404);

    await ok(user.api.delete(`/sessions/${items[0].id}`));
    expect([await statusOf(laptop), await statusOf(user.api)]).toEqual([401, 200]);
    await ok(api.delete(`/sessions/${items[1].id}`));
    expect(await statusOf(user.api)).toBe(401);
  });

  test.each([
    [{ "sec-fetch-site": "cross-site" }, 403],
    [{ "sec-fetch-site": "same-site", origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "https://elsewhere.example" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "same-origin" }, 201],
    [{ origin: url }, 201],
  ])("a write with the cookie and %j gets %i", async (headers, status) => {
    const browser = await signIn({ token: headgate.token });
    expect((await browser.put(`/tenants/${uniqueSlug()}`, {}, headers)).status).toBe(status);
  });

  test("another site cannot sign a browser in", async () => {
    const answer = await anonymous.post("/session", { token: headgate.token }, { "sec-fetch-site": "cross-site" });
    expect(answer.body.code).toBe("cross-site");
  });
});
