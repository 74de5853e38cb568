import { startHeadgate, uniqueSlug } from "@headgate/tests/support/headgate";
import { applyPlan, textbox } from "./support/editing.ts";
import { bareTest, expect, expectAccessible, signIn, test } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";

bareTest(
  "a first run: add a tenant, set a connection, edit a manifest, read the plan, apply",
  async ({ page, nats }) => {
    const [headgate, { profile, jsm }] = await Promise.all([
      startHeadgate({ command: await builtProduct() }),
      nats.account(),
    ]);
    await signIn(page, headgate);
    await page.goto(headgate.url);
    await textbox(page, "Name").fill("Café <b>Nord</b>");
    await expect(textbox(page, "Slug")).toHaveValue("cafe-b-nord-b");
    await textbox(page, "Slug").fill("nord");
    await expectAccessible(page);
    await page.keyboard.press("Enter");

    await textbox(page, "Servers").fill(profile.servers[0]);
    await page.getByRole("combobox", { name: "Login" }).selectOption("user");
    await textbox(page, "User").fill(profile.auth.user);
    await page.getByLabel("Password", { exact: true }).fill(profile.auth.password);
    await page.getByRole("button", { name: "Test connection" }).click();
    await expect(page.getByText(`Connected to NATS ${nats.version}`)).toBeVisible();
    await page.getByLabel("Password", { exact: true }).press("Enter");

    await page.getByText("Work queue").click();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Edit first" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Café <b>Nord</b>");
    await page.locator("summary", { hasText: "stream/JOBS" }).click();
    await textbox(page, "subjects 1").fill("tasks.>");
    await page.getByRole("button", { name: "Review plan" }).click();

    await expect(page).toHaveURL(/\/plans\//);
    await expect(page.getByRole("article", { name: "create stream/JOBS" })).toContainText("tasks.>");
    await applyPlan(page);
    expect((await jsm.streams.info("JOBS")).config).toMatchObject({ subjects: ["tasks.>"], retention: "workqueue" });
    expect((await jsm.consumers.info("JOBS", "workers")).config.max_deliver).toBe(5);
    await headgate.stop();
  },
);

test("the guide adopts what an account holds, with its messages", async ({ page, tenant }) => {
  await tenant.jsm.streams.add({ name: "OLD", subjects: ["old.>"], max_msgs: 70 });
  await tenant.publish("old.a", 3);
  await page.goto(`/welcome?tenant=${tenant.slug}&step=resources`);
  await expect(page.getByRole("radio", { name: "Adopt what is there" })).toBeChecked();
  await page.getByRole("button", { name: "Review plan" }).click();
  await expect(page.getByRole("article", { name: "import stream/OLD" })).toBeVisible();
  await applyPlan(page);
  expect(await tenant.jsm.streams.info("OLD")).toMatchObject({ config: { max_msgs: 70 }, state: { messages: 3 } });
});

test("the guide refuses a taken slug, and goes on without an address", async ({ page, tenant, headgate }) => {
  await page.goto("/welcome");
  await textbox(page, "Name").fill(tenant.slug);
  await page.keyboard.press("Enter");
  await expect(page.getByText("A tenant has this slug already")).toBeVisible();
  const slug = uniqueSlug();
  await textbox(page, "Slug").fill(slug);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Continue without an address" }).click();
  await page.getByRole("button", { name: "Review plan" }).click();
  await expect(page.getByRole("article", { name: "create stream/EVENTS" })).toContainText("Deferred");
  expect((await headgate.api.get(`/tenants/${slug}/connections/default`)).body.pending).toBe(true);
});
