import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Headgate, http, ok, startHeadgate } from "../support/headgate.ts";
import { newToken, newUser, PASSWORD } from "../support/people.ts";
import { PAST_LIMITS, send, streamsYaml } from "./past-limits.ts";

const RATE = 300;
const MANIFEST = "/tenants/acme/manifests/shop";
let headgate: Headgate;

beforeAll(async () => {
  headgate = await startHeadgate({
    env: { NODE_OPTIONS: "--max-old-space-size=1024", HEADGATE_RATE_LIMIT: String(RATE) },
  });
  await ok(headgate.api.put("/tenants/acme", {}));
});
afterAll(() => headgate.kill());

test.each(PAST_LIMITS)("$name is refused, naming the limit", async ({ body, status, detail, ...how }) => {
  const answer = await send(headgate.api, how, body());
  expect(answer).toMatchObject({ status, body: { detail: expect.stringMatching(detail) } });
  expect((await headgate.api.get(MANIFEST)).status).toBe(404);
});

test("a token that the operator set is never printed", () => {
  expect(headgate.output()).toContain("/sign-in");
  expect(headgate.output()).not.toContain(headgate.token);
});

test("brackets and dashes inside texts count for no limit", async () => {
  const text = `${"[a".repeat(100)}\\"${"{:".repeat(100)}`;
  expect((await headgate.api.put("/tenants/acme/manifests/json", { description: text })).status).toBe(201);
  const yaml = `variables:\n  a: '${text}'\n  b: |\n${"    - x\n".repeat(20_001)}resources:\n- kind: stream\n  name: A\n`;
  expect((await headgate.api.put("/tenants/acme/manifests/yaml", yaml)).status).toBe(201);
});

test("others are served while the largest manifest is read", async () => {
  let served = 0;
  let done = false;
  const saving = headgate.api.put("/blueprints/largest", streamsYaml(20_000)).finally(() => {
    done = true;
  });
  while (!done) served += Number((await fetch(`${headgate.url}/readyz`)).ok);
  expect((await saving).body.resources).toHaveLength(20_000);
  // Read on the main thread, it would let only the few requests through that come while it is sent and stored.
  expect(served).toBeGreaterThan(50);
});

test("one caller's bodies cannot fill the heap while they wait, and others' are still taken", async () => {
  const { api } = await newToken(headgate, { role: "admin" });
  const path = "/tenants/waiting";
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, {}));
  const padded = Buffer.from("{}".padEnd(9 * 2 ** 20));
  const json = { "content-type": "application/json" };
  const draft = { manifests: { shop: streamsYaml(1) } };
  const { id: planId } = await ok(api.post(`${path}/plans`, { draft }));
  const { id } = await ok(api.post(`/plans/${planId}/apply?wait=0`));

  // Each waits for the run, which waits for the profile's address.
  const answers = Array.from({ length: 12 }, () => api.post(`/plans/${planId}/apply`, padded, json));
  expect(await Promise.race(answers)).toMatchObject({
    status: 429,
    body: { detail: expect.stringContaining("100MiB") },
  });
  await ok(headgate.api.post(`${path}/plans`, padded, json));
  await ok(api.post(`/runs/${id}/cancel`));
  expect((await Promise.all(answers)).map(({ status }) => status).sort()).toEqual([...Array(11).fill(409), 429]);
  await ok(api.post(`${path}/plans`, padded, json));
});

test("a token past its rate is told when to come back, and others go on", async () => {
  const { api } = await newToken(headgate, { role: "viewer" });
  const answers = [];
  while (answers.length < RATE * 3 && answers.at(-1)?.status !== 429) answers.push(await api.get("/session"));
  expect(answers.length).toBeGreaterThan(RATE);
  expect(answers.at(-1).body).toMatchObject({
    code: "rate-limited",
    detail: expect.stringContaining("300 requests a minute"),
  });
  expect(Number(answers.at(-1).headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await headgate.api.get("/session")).status).toBe(200);
});

test("guessing a password is slowed, and its owner still gets in", async () => {
  const { email } = await newUser(headgate, { role: "viewer" });
  const signIn = (password, headers = {}) => http(headgate.url).post("/session", { email, password }, headers);
  const guess = async (count) =>
    Promise.all(Array.from({ length: count }, async () => (await signIn("a guess")).status));
  expect((await guess(12)).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  const owner = await signIn(PASSWORD);
  expect(owner.status).toBe(200);

  // Past a queue's length, guesses are not even looked at. A browser that has signed in before does not join it.
  const flood = Array.from({ length: 20 }, () => signIn("a guess").catch(() => undefined));
  expect((await Promise.race(flood)).body.detail).toContain("Too many attempts are waiting");
  const cookie = owner.headers.getSetCookie().find((text) => text.startsWith("headgate_browser="));
  expect((await signIn(PASSWORD, { cookie: cookie.split(";")[0] })).status).toBe(200);
});

test("wrong tokens are slowed, and right ones go on", async () => {
  const { api } = await newToken(headgate, { role: "viewer" });
  const wrong = await Promise.all(Array.from({ length: 55 }, () => http(headgate.url, "a-guess").get("/session")));
  expect(wrong.map(({ status }) => status).sort()).toEqual([...Array(50).fill(401), ...Array(5).fill(429)]);
  expect((await http(headgate.url).post("/session", { token: "a-guess" })).status).toBe(429);
  for (const right of [api, headgate.api]) await ok(right.get("/session"));
});

test("a short admin token cannot be found by guessing in parallel", async () => {
  const own = await startHeadgate({ env: { HEADGATE_ADMIN_TOKEN: "short" } });
  onTestFinished(() => own.kill());
  const guess = (token) => http(own.url, token).get("/session");
  await Promise.all(Array.from({ length: 50 }, () => guess("wrong")));
  const queue = Array.from({ length: 10 }, () => guess("wrong").catch(() => undefined));
  await Promise.race(queue);
  expect((await guess("short")).body.detail).toContain("Too many attempts are waiting");
});
