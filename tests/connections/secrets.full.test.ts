import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newAuthority, newNkey, newOperator } from "../support/nats-logins.ts";

test("secrets outlast a restart, and are in no answer, log, audit entry or database file", async () => {
  const [headgate, nats] = await Promise.all([
    startHeadgate({ env: { HEADGATE_LOG_LEVEL: "debug" } }),
    startNats({ accounts: 1 }),
  ]);
  const authority = newAuthority("CA");
  onTestFinished(() => Promise.all([headgate.stop(), nats.close(), authority.remove()]));
  const { profile } = await nats.login();
  const { servers } = profile;
  const [{ seed }, { creds }, { cert, key }] = [newNkey(), await newOperator(), authority.issue()];
  const profiles = {
    user: profile,
    token: { servers, auth: { type: "token", token: "a-token-to-hide" }, domain: "stored-in-clear" },
    nkey: { servers, auth: { type: "nkey", seed } },
    creds: { servers, auth: { type: "creds", creds }, tls: { cert, key } },
  };
  const secrets = [profile.auth.password, "a-token-to-hide", seed, /SU\w{56}/.exec(creds)[0], key.split("\n")[2]];

  const answers = [await headgate.api.put("/tenants/acme", {})];
  for (const [name, body] of Object.entries(profiles)) {
    const path = `/tenants/acme/connections/${name}`;
    answers.push(await headgate.api.put(path, body), await headgate.api.post(`${path}/check`, body));
    answers.push(await headgate.api.put(path, { ...body, unknown: true }));
    answers.push(await headgate.api.put(path, JSON.stringify(body).slice(0, -1)));
  }
  await headgate.restart();
  expect(await ok(headgate.api.post("/tenants/acme/connections/user/check"))).toMatchObject({ ok: true });
  const audit = await headgate.api.get("/audit?action=connection.create");
  expect(audit.body.items).toHaveLength(4);
  answers.push(audit, await headgate.api.get("/tenants/acme/connections"));
  await headgate.stop();

  const files = readdirSync(headgate.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  const holds = (text) => files.some((bytes) => bytes.includes(text));
  expect(holds("stored-in-clear")).toBe(true);
  expect(secrets.filter(holds)).toEqual([]);
  const printed = headgate.output() + answers.map((answer) => answer.text).join();
  expect(secrets.filter((secret) => printed.includes(secret))).toEqual([]);
});
