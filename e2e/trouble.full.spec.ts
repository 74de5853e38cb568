import { ok } from "@headgate/tests/support/headgate";
import { freePort } from "@headgate/tests/support/nats";
import { newToken, newUser, PASSWORD } from "@headgate/tests/support/people";
import { button, save, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const orders = (config = "") =>
  `# Ours\nresources:\n  - { kind: stream, name: ORDERS, config: { subjects: [orders]${config} } }\n`;

test("a stream lists what depends on it, and the graph follows every hop", async ({ page, tenant }) => {
  await tenant.apply(`${orders()}
  - { kind: consumer, stream: ORDERS, name: billing }
  - { kind: stream, name: COPY, config: { mirror: { name: ORDERS } } }
  - { kind: stream, name: ALL, config: { sources: [{ name: COPY }] } }
  - { kind: consumer, stream: ALL, name: audit }
  - { kind: stream, name: APART }`);
  await tenant.publish("orders", 100);
  for await (const _ of await (await tenant.js.consumers.get("ORDERS", "billing")).fetch({ max_messages: 100 }));

  await page.goto(`${tenant.path}/resources/stream/ORDERS`);
  await expect(page.getByRole("table", { name: "Consumers and copies" }).getByRole("row")).toHaveText([
    /Backlog/,
    /ORDERS.billing.*100 behind/,
    /COPY.*Mirrors it/,
    /ALL.*Sources stream\/COPY/,
    /ALL.audit/,
  ]);
  await expectAccessible(page);
  await page.goto(`${tenant.path}/graph?q=stream/ORDERS`);
  await expect(page.getByTitle("consumer/ALL.audit")).toBeVisible();
  await expect(page.getByTitle("stream/APART")).toBeHidden();
});

test("a resource's page says what went wrong, and leads out of it", async ({ page, headgate, tenant }) => {
  const others = "  - { kind: stream, name: LOST }\n  - { kind: stream, name: AGAIN, labels: { team: shop } }";
  await tenant.apply(orders() + others);
  const draft = { manifests: { main: orders(", max_bytes: 4000TiB") + others } };
  await headgate.api.post(`${tenant.path}/apply`, { draft, acknowledge: ["data-loss:*"] });
  for (const name of ["LOST", "AGAIN"]) await tenant.jsm.streams.delete(name);
  for (const name of ["AGAIN", "THEIRS"]) await tenant.jsm.streams.add({ name, storage: "memory" });

  await page.goto(tenant.path);
  await expect(page.getByRole("row", { name: /stream\// })).toHaveText([
    /AGAIN.*Remade outside/,
    /LOST.*Deleted outside/,
    /ORDERS.*Failed to update/,
    /THEIRS.*Unmanaged/,
  ]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "stream/ORDERS" }).click();
  await expect(page.getByRole("main")).toContainText(/The last attempt to change it failed.*insufficient storage/i);
  await expectAccessible(page);

  await page.goto(`${tenant.path}/resources/stream/AGAIN`);
  await expect(page.getByRole("row", { name: /^storage/ })).toContainText(/file.*memory/);
  await expect(page.getByRole("link", { name: "Edit the definition" })).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${tenant.path}/resources/stream/LOST`);
  await expect(page.getByText("It was deleted outside Headgate")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Create it again").click();
  await expect(page.getByRole("article", { name: "create stream/LOST" })).toBeVisible();

  const servers = [`127.0.0.1:${await freePort()}`];
  await ok(headgate.api.put(`${tenant.path}/connections/default`, { ...tenant.profile, servers }));
  await page.goto(`${tenant.path}/resources/stream/THEIRS`);
  await expect(page.getByRole("alert")).toContainText(/unreachable.*Cannot tell whether stream\/THEIRS exists/i);
  await expectAccessible(page);
});

test("a label that was changed by hand is drift on its stream's page", async ({ page, tenant }) => {
  await tenant.apply("resources: [{ kind: stream, name: ORDERS, labels: { team: shop } }]");
  const { metadata } = (await tenant.jsm.streams.info("ORDERS")).config;
  await tenant.jsm.streams.update("ORDERS", { metadata: { ...metadata, team: "theirs" } });
  await page.goto(`${tenant.path}/resources/stream/ORDERS`);
  await expect(page.getByRole("row", { name: /^labels.team/ })).toContainText(/shop.*theirs.*drift/);
  await button(page, "Resolve the drift of labels.team").click();
  await expect(page.getByRole("menuitem")).toHaveText([/^Put it back/, /^Take the live value/]);
});

test("a mirror that cannot reach its origin is shown as not copying", async ({ page, tenant }) => {
  const mirror = "{ name: FAR, external: { api: $JS.elsewhere.API } }";
  await tenant.apply(`resources: [{ kind: stream, name: COPY, config: { mirror: ${mirror} } }]`);
  await page.goto(tenant.path);
  await expect(page.getByRole("row", { name: "stream/COPY" })).toContainText("Not copying", { timeout: 60_000 });
});

test("a replace becomes a migration in one click, and a deleted snapshot is not offered", async ({
  page,
  headgate,
  tenant,
}) => {
  await tenant.apply(orders());
  await tenant.publish("orders", 7);
  await page.goto(await tenant.plan(orders(", storage: memory")));
  await expect(page.getByText("Its messages could be kept")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Migrate instead").click();
  await expect(page.getByText("Migrates its messages")).toBeVisible();
  const id = new URL(page.url()).pathname.split("/").at(-1);
  expect((await ok(headgate.api.get(`/plans/${id}`))).draft.manifests.main).toMatch(/^# Ours.*onReplace: migrate/s);
  await ok(headgate.api.post(`/plans/${id}/apply`, { acknowledge: ["interruption"] }));
  expect(await tenant.jsm.streams.info("ORDERS")).toMatchObject({
    config: { storage: "memory" },
    state: { messages: 7 },
  });

  const draft = { manifests: { main: orders(", storage: memory, max_msgs: 2") } };
  const run = await ok(headgate.api.post(`${tenant.path}/apply`, { draft, acknowledge: ["data-loss:*"] }));
  await page.goto(`/runs/${run.id}`);
  await expect(page.getByRole("row", { name: /stream\/ORDERS/ })).toContainText("5 messages");
  await expect(button(page, "Restore stream/ORDERS")).toBeVisible();
  await ok(headgate.api.delete(`/snapshots/${run.steps[0].snapshotId}`));
  await page.reload();
  await expect(page.getByText("Snapshot gone")).toBeVisible();
  await expect(button(page, "Restore stream/ORDERS")).toBeHidden();
  await expectAccessible(page);
});

test("nobody is offered Approve for the plan of their own token", async ({ page, headgate, tenant }) => {
  await ok(headgate.api.patch(tenant.path, { requireApproval: "all" }));
  const user = await newUser(headgate, { role: "admin" });
  const token = await newToken(user, { role: "planner" });
  const plan = await ok(token.api.post(`${tenant.path}/plans`, { draft: { manifests: { main: orders() } } }));
  await page.request.post("/api/v1/session", { data: { email: user.email, password: PASSWORD } });
  await page.goto(`/plans/${plan.id}`);
  await expect(page.getByText("cannot approve it, through a token either")).toBeVisible();
  await expect(button(page, "Approve")).toBeHidden();
  await ok(headgate.api.delete(`/users/${user.id}`));
});

test("a double click makes one token, and a default connection can be cleared", async ({ page, headgate, tenant }) => {
  await page.goto("/team/tokens");
  await button(page, "New token").click();
  await textbox(page, "Name").fill(tenant.slug);
  const posts = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await button(page, "Make the token").evaluate((element) => {
    element.click();
    element.click();
  });
  await expect(page.getByRole("figure", { name: "Token" })).toBeVisible();
  expect(posts).toHaveLength(1);

  await ok(headgate.api.patch(tenant.path, { defaultConnection: "other" }));
  await page.goto(`${tenant.path}/settings`);
  await page.getByLabel("Default connection").first().fill("");
  await page.keyboard.press("Escape");
  await save(page);
  expect((await ok(headgate.api.get(tenant.path))).defaultConnection).toBe("default");
});
