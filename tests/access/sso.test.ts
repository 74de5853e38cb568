import { afterAll, expect, onTestFinished, test } from "vitest";
import { http, ok } from "../support/headgate.ts";
import { newToken, newUser, PASSWORD } from "../support/people.ts";
import { startWithProvider } from "../support/sso.ts";

const { headgate, accounts, provider, browse, atConsole, signOn, close } = await startWithProvider(
  "platform=admin; shop=operator:acme; billing=operator:globex; cn=staff,ou=groups=viewer",
);
afterAll(close);

test("groups give the role, and the browser ends on the page that it asked for", async () => {
  const { api, page } = await signOn(
    "first",
    { groups: ["shop", "billing", "cn=staff,ou=groups", "other"] },
    "/tenants/acme?a=b",
  );
  expect(page).toBe("/tenants/acme?a=b");
  expect(await ok(api.get("/session"))).toMatchObject({
    name: "first@example.com",
    role: "operator",
    tenants: ["acme", "globex"],
  });
});

test("each sign-in takes today's groups, and someone with none keeps nothing", async () => {
  const { api } = await signOn("second", { groups: ["platform"] });
  const token = await newToken({ url: headgate.url, api }, { role: "admin" });
  const { userId } = await ok(api.get("/session"));
  expect((await headgate.api.patch(`/users/${userId}`, { role: "viewer" })).status).toBe(409);
  await signOn("second", { groups: "cn=staff,ou=groups" });
  expect(await ok(api.get("/session"))).toMatchObject({ userId, role: "viewer", tenants: null });

  expect((await signOn("second", { groups: [] })).page).toBe("/sign-in?error=no-role");
  expect((await api.get("/session")).status).toBe(401);
  expect((await token.api.get("/session")).body.tenants).toEqual([]);
  const { items } = await ok(headgate.api.get("/audit?action=session.refuse"));
  expect(items).toMatchObject([{ actor: "second@example.com" }]);
});

test("an account becomes an existing user only if the provider vouches for the address", async () => {
  const { id, email } = await newUser(headgate, { role: "admin" });
  expect((await signOn("third", { email, groups: ["shop"] })).page).toBe("/sign-in?error=email-taken");
  const { api } = await signOn("third", { email, email_verified: true, groups: ["shop"] });
  expect(await ok(api.get("/session"))).toMatchObject({ userId: id, role: "operator" });
  expect((await http(headgate.url).post("/session", { email, password: PASSWORD })).status).toBe(401);

  await ok(headgate.api.patch(`/users/${id}`, { disabled: true }));
  expect((await signOn("third", { email, groups: ["shop"] })).page).toBe("/sign-in?error=disabled");
});

test("UserInfo is asked for any claim that the ID token lacks", async () => {
  provider.inIdToken = ["email", "name", "groups"];
  onTestFinished(() => void provider.inIdToken.splice(0));
  const { id, email } = await newUser(headgate, { role: "viewer" });
  const { api } = await signOn("okta", { email, name: "Okta", email_verified: true, groups: ["shop"] });
  expect((await ok(api.get("/session"))).userId).toBe(id);
});

test("the provider's answer works only in the browser that asked, and only once", async () => {
  accounts.set("fourth", { email: "fourth@example.com", groups: ["platform"] });
  const begin = () => browse("/api/v1/sso/start", "fourth", ({ pathname }) => pathname.endsWith("/sso/callback"));
  const [{ address, jar }, other] = [await begin(), await begin()];
  const finish = async (cookies) => (await browse(address, "", atConsole, new Map(cookies))).page;
  expect(await finish([])).toBe("/sign-in?error=expired");
  expect(await finish(other.jar)).toBe("/sign-in?error=provider");
  expect([await finish(jar), await finish(jar)]).toEqual(["/", "/sign-in?error=provider"]);
  expect(headgate.output()).not.toContain(address.searchParams.get("code"));
});

test.each(["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/elsewhere.example"])(
  "next=%j does not lead off the site",
  async (next) => {
    expect((await signOn("fifth", { groups: ["shop"] }, next)).page).toBe("/");
  },
);
