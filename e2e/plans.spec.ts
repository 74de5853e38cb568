import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ok } from "@headgate/tests/support/headgate";
import { newToken } from "@headgate/tests/support/people";
import { expect, expectAccessible, signIn, test } from "./support/fixtures.ts";

const stream = (name, config = "", rest = "") =>
  `  - { kind: stream, name: ${name}, config: { subjects: [${name.toLowerCase()}], ${config} }, ${rest} }\n`;
const manifest = (...resources) => `defaultLabels: { team: shop }\nresources:\n${resources.join("")}`;

test("a plan shows each field in human units, and its hazards are acknowledged one by one", async ({
  page,
  tenant,
}) => {
  await tenant.apply(manifest(stream("ORDERS", "max_age: 200d"), stream("AUDIT"), stream("OLD"), stream("CACHE")));
  await tenant.publish("old", 3);
  await tenant.jsm.streams.update("AUDIT", { description: "by hand" });
  await tenant.save(
    manifest(
      "  - { kind: stream, name: ORDERS, config: { subjects: [orders, returns], max_age: 200d1ns } }\n",
      stream("AUDIT"),
      stream("CACHE", "storage: memory"),
      stream("NEW", "max_bytes: 1MiB"),
    ),
  );
  await page.goto(tenant.path);
  await page.getByRole("button", { name: "Plan changes" }).click();

  await expect(page.getByRole("status").first()).toContainText("Discards 3 messages");
  const change = (name) => page.getByRole("article", { name });
  await expect(change("update stream/ORDERS").locator("ins")).toHaveText(["+ returns", "200d1ns"]);
  await expect(change("update stream/AUDIT")).toContainText("drift");
  await expect(change("replace stream/CACHE")).toContainText("forces replace");
  await expect(change("create stream/NEW")).toContainText("1MiB");
  await expect(change("create stream/NEW").getByTitle("team=shop, from manifest")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Update 2" }).click();
  await page.reload();
  await expect(page.getByRole("article")).toHaveCount(2);

  const apply = page.getByRole("button", { name: "Apply 5 changes" });
  await page.getByRole("checkbox", { name: "Acknowledge data-loss for stream/CACHE" }).check();
  await page.getByLabel("Type OLD to acknowledge").fill("old");
  await expect(apply).toBeDisabled();
  await page.getByLabel("Type OLD to acknowledge").fill("OLD");
  await apply.click();

  await expect(page.getByRole("status")).toContainText("Applied 5 changes made.");
  expect((await tenant.jsm.streams.names().next()).sort()).toEqual(["AUDIT", "CACHE", "NEW", "ORDERS"]);
  expect((await tenant.request("STREAM.INFO.ORDERS")).config.max_age).toBe(200n * 86_400_000_000_000n + 1n);

  await page.getByRole("link", { name: "Runs" }).click();
  await expect(page.getByRole("row", { name: /Succeeded/ })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Plans" }).click();
  await expect(page.getByRole("row", { name: /1 to delete/ })).toContainText("Applied");
  await expectAccessible(page);
});

test("a protection blocker leads to the override that lifts it, and back to the same draft", async ({
  page,
  headgate,
  tenant,
}) => {
  const protect = `protect: '\${tenant.slug != ""}'`;
  await tenant.apply(manifest(stream("LEDGER", "", protect)));
  await tenant.publish("ledger", 5);
  await page.goto(await tenant.plan(manifest(stream("LEDGER", "max_msgs: 2", protect))));
  await expect(page.getByRole("status")).toContainText("Blocked by protection");
  await expect(page.getByRole("button", { name: /^Apply/ })).toHaveCount(0);

  await page.getByRole("link", { name: "Review protection" }).click();
  await expect(page.locator("#protection")).toContainText('${tenant.slug != ""} came out true');
  await page.getByRole("radio", { name: "Lift once" }).check();
  await page.getByRole("button", { name: "Save override" }).click();
  await page.getByRole("button", { name: "Plan again" }).click();

  await page.getByLabel("Type LEDGER to acknowledge").fill("LEDGER");
  for (const box of await page.getByRole("checkbox", { name: /^Acknowledge/ }).all()) await box.check();
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await expect(page.getByRole("status")).toContainText("Applied");
  expect((await tenant.jsm.streams.info("LEDGER")).state.messages).toBe(2);
  expect((await ok(headgate.api.get(tenant.path))).overrides).toEqual({});
});

test("a stale plan offers a new one, whose curl command applies it", async ({ page, headgate, tenant }) => {
  const description = `it's "$HOME" \`id\` \\ $(id)`;
  await tenant.apply(manifest(stream("ORDERS")));
  const stale = await tenant.plan(manifest(stream("ORDERS", `description: ${JSON.stringify(description)}`)));
  await page.goto(stale);
  await expect(page.getByRole("status")).toContainText("Safe to apply");
  await tenant.jsm.streams.update("ORDERS", { max_msgs: 7 });
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await page.getByRole("button", { name: /Make a new plan|Plan again/ }).click();
  await expect(page.getByRole("article")).toContainText("drift");

  await page.getByRole("button", { name: "Copy as curl" }).click();
  const run = async (name) => {
    const env = { ...process.env, HEADGATE_TOKEN: headgate.token, no_proxy: "*" };
    const command = await page.getByRole("figure", { name }).innerText();
    return JSON.parse((await promisify(execFile)("sh", ["-c", command], { env })).stdout);
  };
  expect((await run("Make this plan again")).changes[0].fields).toContainEqual(
    expect.objectContaining({ after: description }),
  );
  expect((await run("Apply this plan")).status).toBe("succeeded");
  expect((await tenant.jsm.streams.info("ORDERS")).config).toMatchObject({ description, max_msgs: -1 });
  await expectAccessible(page);
});

test("a planner cannot apply, and an operator approves another's plan", async ({ page, headgate, tenant }) => {
  await ok(headgate.api.patch(tenant.path, { requireApproval: "all" }));
  const editor = await newToken(headgate, { role: "operator" });
  await ok(editor.api.put(`${tenant.path}/manifests/main`, manifest(stream("ORDERS"))));
  const { token } = await ok(headgate.api.post("/tokens", { name: "review", role: "planner", tenants: [tenant.slug] }));
  await signIn(page, { url: headgate.url, token });
  await page.goto(tenant.path);
  await page.getByRole("button", { name: "Plan changes" }).click();
  await expect(page.getByText("Applying takes the operator role")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Apply|^Approve/ })).toHaveCount(0);

  await signIn(page, headgate);
  await page.reload();
  await expect(page.getByRole("button", { name: "Apply 1 change" })).toBeDisabled();
  await page.getByRole("button", { name: "Approve" }).click();
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await expect(page.getByRole("status")).toContainText("Applied");
  expect(await tenant.jsm.streams.names().next()).toEqual(["ORDERS"]);
});

test("a long plan renders only what is in view, and can be scrolled and searched to its end", async ({
  page,
  tenant,
}) => {
  const names = Array.from({ length: 400 }, (_, index) => `S${1000 + index}`);
  await page.goto(await tenant.plan(manifest(...names.map((name) => stream(name)))));
  await expect(page.getByRole("article", { name: "stream/S1000" })).toBeVisible();
  expect(await page.getByRole("article").count()).toBeLessThan(40);
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(page.getByRole("article", { name: "stream/S1399" })).toBeInViewport({ timeout: 500 });
  }).toPass();
  await page.getByRole("searchbox").fill("s1234");
  await expect(page.getByRole("article")).toHaveText([/S1234/]);
});
