// Someone who is removed at the provider keeps neither their session nor their tokens.
import { afterAll, expect, test } from "vitest";
import { ok, runHeadgate } from "../support/headgate.ts";
import { newToken } from "../support/people.ts";
import { startWithProvider } from "../support/sso.ts";

const { headgate, accounts, provider, signOn, close } = await startWithProvider("platform=admin; staff=viewer", {
  env: { HEADGATE_OIDC_MAX_AGE: "12s" },
});
afterAll(close);

const patiently = { timeout: 40_000, interval: 250 };

async function join(login, refreshes) {
  provider.refreshes = refreshes;
  const { api } = await signOn(login, { groups: ["platform"] });
  const token = await newToken({ url: headgate.url, api }, { role: "admin" });
  const roles = () => Promise.all([api, token.api].map(async (client) => (await client.get("/session")).body.role));
  return { token, roles };
}

test("the provider is asked again, and whoever it does not confirm lapses", async () => {
  const [stays, removed, demoted, ungrouped] = [
    await join("stays", true),
    await join("removed", true),
    await join("demoted", true),
    await join("ungrouped", true),
  ];
  const unconfirmed = await join("unconfirmed", false);
  expect(await unconfirmed.roles()).toEqual(["admin", "admin"]);
  accounts.delete("removed");
  accounts.get("demoted").groups = ["staff"];
  accounts.get("ungrouped").groups = [];
  await expect.poll(demoted.roles, patiently).toEqual(["viewer", "viewer"]);
  for (const { roles } of [removed, ungrouped, unconfirmed])
    await expect.poll(roles, patiently).toEqual([undefined, undefined]);
  // The first sign-in is older than the one that has just lapsed.
  expect(await stays.roles()).toEqual(["admin", "admin"]);
  const { items } = await ok(headgate.api.get("/audit?action=user.lapse"));
  expect(items.map(({ target }) => target).sort()).toEqual(["user/removed@example.com"]);
  const refused = await runHeadgate(["whoami"], {
    HEADGATE_URL: headgate.url,
    HEADGATE_TOKEN: unconfirmed.token.token,
  });
  expect(refused.stderr).toMatch(/no longer confirms\s+unconfirmed@example.com/);

  await signOn("unconfirmed", { groups: ["platform"] });
  expect(await unconfirmed.roles()).toEqual([undefined, "admin"]);
});

test("what it asks with outlives a new secret key", async () => {
  const { roles } = await join("rotated", true);
  await headgate.stop();
  expect(await runHeadgate(["rotate-key"], { HEADGATE_DATA_DIR: headgate.dataDir })).toMatchObject({ code: 0 });
  accounts.get("rotated").groups = ["staff"];
  await headgate.restart();
  await expect.poll(roles, patiently).toEqual(["viewer", "viewer"]);
});
