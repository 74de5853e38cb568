import { ok } from "@headgate/tests/support/headgate";
import { startProxy } from "@headgate/tests/support/nats";
import { newToken } from "@headgate/tests/support/people";
import { applyPlan, button, storedYaml, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { addTenant } from "./support/tenant.ts";

const SALES = "resources:\n  - kind: stream\n    name: SALES\n    config:\n      max_msgs: 100 # a day's\n";

test("a blueprint's edit is reviewed once, halts at a failure, and is planned again for the rest", async ({
  page,
  headgate: { api },
  nats,
  tenant: { slug: name },
}) => {
  const blueprint = `/blueprints/${name}`;
  await ok(api.put(blueprint, SALES));
  const fleet = [];
  for (const letter of "abc") {
    const tenant = await addTenant(api, nats, `${name}-${letter}`, { blueprints: [name] });
    await ok(api.post(`${tenant.path}/apply`, {}));
    fleet.push(tenant);
  }
  const [, second, third] = fleet;
  await third.publish("SALES", 8);
  const limits = () => Promise.all(fleet.map(async ({ jsm }) => (await jsm.streams.info("SALES")).config.max_msgs));

  await page.goto(`${blueprint}?pointer=/resources/0/config/max_msgs`);
  await textbox(page, "max_msgs").fill("5");
  await expectAccessible(page);
  await button(page, "Review for the fleet").click();
  await button(page, "Choose tenants").click();
  await textbox(page, "Only tenants where").fill("tenant.slug ==");
  await page.keyboard.press("Enter");
  await expect(textbox(page, "Only tenants where")).toHaveAttribute("aria-invalid", "true");
  await textbox(page, "Only tenants where").fill(`tenant.slug.startsWith("${name}-")`);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("status")).toContainText(/2 tenants: this change.*; 1: also loses messages.*discards 3/);
  await expect(page.locator("#hazards").getByText(/^In /)).toHaveText(`In ${third.slug}`);
  await expect(page.getByRole("heading", { level: 3 })).toHaveText([/^1 tenant Discards 3 messages/, /^2 tenants/]);
  await expectAccessible(page);
  await page.getByRole("link", { name: third.slug }).click();
  await expect(page.getByRole("status")).toContainText("Discards 3 messages");
  await page.goBack();

  const rollOut = page.getByRole("button", { name: /^Roll out to/ });
  await expect(rollOut).toBeDisabled();
  await page.getByLabel("Type SALES to acknowledge").fill("SALES");
  await page.getByLabel("Waves, as cumulative percentages").fill("30, 60, 100");
  await ok(api.patch(`${second.path}/connections/default`, { auth: { password: "wrong" } }));
  await rollOut.click();
  await expect(page.getByRole("status")).toContainText("Halted by a failure");
  const cells = page.getByRole("listbox", { name: "Tenants by wave" });
  await expect(cells.getByRole("option", { name: `${third.slug}: Not reached` })).toBeVisible();
  await cells.press("Home");
  await cells.press("ArrowRight");
  await expect(cells.getByRole("option", { selected: true })).toHaveAccessibleName(`${second.slug}: Failed`);
  await expectAccessible(page);
  await expect(page.getByText("The draft is in use by 1 tenant")).toBeVisible();
  await expect(page.getByText("2 of 3 runs ended")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Runs that succeeded" })).toHaveAttribute("aria-valuenow", /^33/);
  expect(await limits()).toEqual([5, 100, 100]);
  expect(await storedYaml(api, blueprint)).toBe(SALES);

  await ok(api.put(`${second.path}/connections/default`, second.profile));
  await button(page, "Plan again").click();
  await page.getByLabel("Type SALES to acknowledge").fill("SALES");
  await button(page, "Roll out to 2 tenants").click();
  await expect(page.getByRole("status")).toContainText("Rolled out");
  expect(await limits()).toEqual([5, 5, 5]);
  expect(await storedYaml(api, blueprint)).toBe(SALES.replace("100", "5"));

  await page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link").click();
  await expect(page.getByRole("table", { name: "Rollouts" })).toContainText(/Succeeded.*Halted/);
  await expectAccessible(page);
});

test("a rollout's outcome and its count of runs agree, beside a tenant that needed no change", async ({
  page,
  headgate: { api },
  nats,
  tenant: { slug: name },
}) => {
  const fleet = [];
  for (const letter of "abc") fleet.push(await addTenant(api, nats, `${name}-${letter}`));
  for (const tenant of fleet.slice(1)) await tenant.save(SALES);
  const plan = await ok(api.post("/fleet/plans", { where: `tenant.slug.startsWith("${name}-")` }));
  await ok(api.patch(`${fleet[2].path}/connections/default`, { auth: { password: "wrong" } }));
  await page.goto(`/rollouts/${(await ok(api.post(`/fleet/plans/${plan.id}/apply?wait=0`, {}))).id}`);
  await expect(page.getByRole("status")).toContainText(/1 succeeded, 1 failed,? and 1 needed no change/);
  await expect(page.getByText("2 of 2 runs ended")).toBeVisible();
});

test("another's fleet plan is approved, and its rollout is cancelled half-way and moved back", async ({
  page,
  headgate,
  nats,
  tenant: { slug: name },
}) => {
  const { api } = headgate;
  await ok(api.put(`/blueprints/${name}`, SALES));
  const body = { blueprints: [name], requireApproval: "all" };
  const [first, second] = [
    await addTenant(api, nats, `${name}-a`, body),
    await addTenant(api, nats, `${name}-b`, body),
  ];
  const proxy = await startProxy(nats, { byMessage: true });
  await ok(api.put(`${first.path}/connections/default`, { ...first.profile, servers: [proxy.url] }));
  let release: (() => void) | undefined;
  proxy.intercept((sent) =>
    sent.includes("STREAM.CREATE")
      ? new Promise((resolve) => {
          release = () => resolve("pass");
        })
      : "pass",
  );
  const draft = {
    blueprints: { [name]: `${SALES.replace("100", "200")}  - { kind: consumer, stream: SALES, name: billing }\n` },
  };
  const author = await newToken(headgate, { role: "planner" });
  const plan = await ok(author.api.post("/fleet/plans", { where: `"${name}" in tenant.blueprints`, draft }));

  await page.goto(`/fleet/plans/${plan.id}`);
  await expect(button(page, "Roll out to 2 tenants")).toBeDisabled();
  await button(page, "Approve").click();
  await expect(page.getByText(/^Approved by admin/)).toBeVisible();
  await page.getByLabel("Waves, as cumulative percentages").fill("50, 100");
  await button(page, "Roll out to 2 tenants").click();
  await expect.poll(() => release).toBeDefined();
  await button(page, "Cancel rollout").click();
  await button(page, "Stop it").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  release?.();
  await expect(page.getByRole("status")).toContainText(/Cancelled.*2 cancelled. Plan the same again/);
  await expect(page.getByText(`Cancelled: ${first.slug}`, { exact: true })).toBeVisible();
  await expect(page.getByText("it had made 1 of its 2 changes")).toBeVisible();
  expect([await first.jsm.streams.names().next(), await second.jsm.streams.names().next()]).toEqual([["SALES"], []]);

  await button(page, "Move back").click();
  await page.getByRole("dialog").getByRole("button", { name: "Move back" }).click();
  await expect(page.getByText("The draft is in use")).toBeHidden();
  expect((await ok(api.post(`${first.path}/plans`))).changes[0].fields).toMatchObject([{ before: 200, after: 100 }]);
  await proxy.close();
});

test("each drifted field is put back, taken into the definition, or ignored", async ({ page, headgate, tenant }) => {
  await tenant.apply(SALES);
  await tenant.jsm.streams.update("SALES", { max_msgs: 70, max_msg_size: 512, description: "by hand" });
  for (const [field, way] of [
    ["max_msgs", "Take the live value"],
    ["description", "Ignore this field"],
    ["max_msg_size", "Put it back"],
  ]) {
    await page.goto(`${tenant.path}/resources/stream/SALES`);
    await button(page, `Resolve the drift of ${field}`).click();
    await page.getByRole("menuitem", { name: way }).click();
    await applyPlan(page);
  }
  const { config } = await tenant.jsm.streams.info("SALES");
  expect(config).toMatchObject({ max_msgs: 70, max_msg_size: -1, description: "by hand" });
  expect((await ok(headgate.api.post(`${tenant.path}/plans`, {}))).status).toBe("empty");
});
