// No edit is lost: not to another person's save, to the form, or to a reload.
import { ok } from "@headgate/tests/support/headgate";
import { newToken } from "@headgate/tests/support/people";
import { applyPlan, button, save, storedYaml, textbox } from "./support/editing.ts";
import { expect, expectAccessible, signIn, test } from "./support/fixtures.ts";
import { addTenant } from "./support/tenant.ts";

const MAIN = `description: orders
resources:
  - name: ORDERS # since 2024
    kind: stream
    config:
      storage: \${"file"} # for now
      max_age: 30d   # ticket 42
      max_msgs: 100
    labels:
      # who is paged
      team: shop # not sales
      tier: gold
`;
const AT_MAX_AGE = "manifests/main?pointer=/resources/0/config/max_age";
const EXTRA = "  - kind: stream\n    name: EXTRA\n";

test("a stale draft that is planned again meets the other save, as a plain Save does", async ({
  page,
  tenant,
  headgate,
}) => {
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/${AT_MAX_AGE}`);
  await textbox(page, "max_age").fill("45d");
  await button(page, "Review plan").click();
  await expect(button(page, "Apply 1 change")).toBeVisible();
  await tenant.save(MAIN + EXTRA);
  await button(page, "Apply 1 change").click();
  await expect(button(page, "Make a new plan")).toBeVisible();
  // As for someone who has only the plan's address.
  await page.evaluate(() => sessionStorage.clear());
  await button(page, "Make a new plan").click();
  await expect(page.getByRole("region", { name: "Their version" }).getByRole("insertion")).toContainText("EXTRA");
  await expect(page.getByRole("region", { name: "Your version" }).getByRole("insertion")).toContainText("45d");
  await button(page, "Combine both").click();
  await button(page, "Review plan").click();
  await applyPlan(page);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/main`)).toBe(MAIN.replace("30d", "45d") + EXTRA);

  // Edits that were applied do not come back as unsaved ones.
  await tenant.save(MAIN);
  await page.goto(`${tenant.path}/${AT_MAX_AGE}`);
  await expect(textbox(page, "max_age")).toHaveValue("30d");
});

test("later edits go on from the user's own applied plan, and a stale plan links to them", async ({ page, tenant }) => {
  async function reviewThenEdit(reviewed, later) {
    await textbox(page, "max_age").fill(reviewed);
    await button(page, "Review plan").click();
    await expect(button(page, "Apply 1 change")).toBeVisible();
    const plan = page.url();
    await page.goBack();
    await textbox(page, "max_age").fill(later);
    await page.goto(plan);
  }
  page.on("dialog", (dialog) => dialog.accept());
  await tenant.apply(MAIN);
  await page.goto(`${tenant.path}/${AT_MAX_AGE}`);
  await reviewThenEdit("45d", "50d");
  await applyPlan(page);
  await page.goto(`${tenant.path}/${AT_MAX_AGE}`);
  await expect(textbox(page, "max_age")).toHaveValue("50d");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await reviewThenEdit("55d", "60d");
  await expect(button(page, "Apply 1 change")).toBeVisible();
  await tenant.save(MAIN + EXTRA);
  await button(page, "Apply 1 change").click();
  await button(page, "Make a new plan").click();
  await expect(page.getByRole("link", { name: "Go on with them" })).toBeVisible();
  await page.getByRole("link", { name: "Go on with them" }).click();
  await expect(page.getByRole("region", { name: "Your version" }).getByRole("insertion")).toContainText("60d");
});

test("of two imports with one name, the second becomes another manifest", async ({ page, tenant, headgate }) => {
  const plans = [];
  for (const name of ["A", "B"]) {
    const { config } = await tenant.jsm.streams.add({ name });
    await page.goto(`${tenant.path}/import?format=nats-cli`);
    await textbox(page, "Contents").fill(JSON.stringify(config));
    await button(page, "Find resources").click();
    await button(page, "Review plan").click();
    await expect(page).toHaveURL(/\/plans\//);
    plans.push(new URL(page.url()).pathname);
  }
  await ok(headgate.api.post(`${plans[0]}/apply`));
  await page.reload();
  await button(page, "Make a new plan").click();
  await expect(page.getByRole("dialog")).toContainText("The name is taken");
  await button(page, "Open it as imported-2").click();
  await button(page, "Review plan").click();
  await expect(page.getByRole("article")).toHaveAccessibleName("import stream/B");
});

test("a stale plan that reverts one field is planned again for that field", async ({ page, tenant, headgate }) => {
  await tenant.apply(MAIN);
  await tenant.jsm.streams.update("ORDERS", { max_msgs: 70, description: "by hand" });
  const drift = { address: "stream/ORDERS", paths: ["max_msgs"], resolution: "revert" };
  const { id } = await ok(headgate.api.post(`${tenant.path}/drift`, drift));
  await tenant.jsm.streams.update("ORDERS", { max_msgs: 80 });
  await tenant.save(MAIN + EXTRA);
  expect((await headgate.api.post(`/plans/${id}/apply`)).body.code).toBe("plan-stale");
  await page.goto(`/plans/${id}`);
  await button(page, "Make a new plan").click();
  await applyPlan(page);
  expect((await tenant.jsm.streams.info("ORDERS")).config).toMatchObject({ max_msgs: 100, description: "by hand" });
  expect(await tenant.jsm.streams.names().next()).toEqual(["ORDERS"]);
});

test("retyping a value, a name or a key changes only that, and { } twice changes nothing", async ({
  page,
  tenant,
  headgate,
}) => {
  await tenant.save(MAIN);
  await page.goto(`${tenant.path}/${AT_MAX_AGE}`);
  await page.locator("summary", { hasText: "Labels" }).click();
  for (const [field, text] of [
    ["max_age", "45d"],
    ["name", "SALES"],
    ["Name of label 1", "owner"],
  ]) {
    const input = textbox(page, field);
    await input.press("End");
    for (const _ of await input.inputValue()) await input.press("Backspace");
    await input.pressSequentially(text);
  }
  await button(page, "Expression for storage").click();
  await button(page, "Expression for storage").click();
  await textbox(page, "storage").fill("${vars.storage}");
  await button(page, "Expression for storage").click();
  await button(page, "Expression for storage").click();
  await save(page);
  expect(await storedYaml(headgate.api, `${tenant.path}/manifests/main`)).toBe(
    MAIN.replace("30d", "45d").replace("ORDERS", "SALES").replace("team:", "owner:").replace('"file"', "vars.storage"),
  );
});

test("edits outlive a reload, Back and a new sign-in, and nobody else gets them", async ({
  page,
  tenant,
  headgate,
}) => {
  page.on("dialog", (dialog) => dialog.accept());
  await tenant.save(MAIN);
  const editor = `${tenant.path}/${AT_MAX_AGE}`;
  await page.goto(editor);
  await textbox(page, "max_age").fill("45d");
  await button(page, "Review plan").click();
  await expect(page).toHaveURL(/\/plans\//);
  await page.reload();
  await page.goBack();
  await expect(textbox(page, "max_age")).toHaveValue("45d");

  await signIn(page, { url: headgate.url, token: (await newToken(headgate, { role: "operator" })).token });
  await page.reload();
  await expect(textbox(page, "max_age")).toHaveValue("30d");
  await signIn(page, headgate);

  // A blueprint's page asks nothing more once it has loaded, so it is the save that finds the session gone.
  await page.goto(`/blueprints/${tenant.slug}`);
  await page.getByText("Variables and defaults").click();
  await textbox(page, "description").fill("typed before");
  await expect(page.getByText("This reaches no resource.")).toBeVisible();
  await page.context().clearCookies();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Your session has ended");
  await page.getByRole("link", { name: "Sign in" }).click();
  await page.getByLabel("Token", { exact: true }).fill(headgate.token);
  await page.keyboard.press("Enter");
  await page.getByText("Variables and defaults").click();
  await expect(textbox(page, "description")).toHaveValue("typed before");

  await page.goto(editor);
  await expect(textbox(page, "max_age")).toHaveValue("45d");
  await page.getByRole("link", { name: "Connections" }).click();
  await button(page, "Discard changes").click();
  await page.getByRole("link", { name: "default" }).click();
  await page.getByLabel("Password", { exact: true }).fill("a new secret");
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toMatch(/a new secret|45d/);
});

test("a partial rollout shows who follows what, is guarded from a save, and is undone or finished", async ({
  page,
  headgate: { api },
  nats,
  tenant: { slug: name },
}) => {
  const blueprint = `/blueprints/${name}`;
  await ok(api.put(blueprint, MAIN));
  const fleet = [];
  for (const letter of "abc") {
    fleet.push(await addTenant(api, nats, `${name}-${letter}`, { blueprints: [name] }));
    await ok(api.post(`${fleet.at(-1).path}/apply`, {}));
  }
  const [a, b, c] = fleet;
  async function rollOut(text, tenants, meanwhile = async () => {}) {
    const where = `tenant.slug in ${JSON.stringify(tenants.map(({ slug }) => slug))}`;
    const { id } = await ok(api.post("/fleet/plans", { where, draft: { blueprints: { [name]: text } } }));
    await meanwhile();
    return (await api.post(`/fleet/plans/${id}/apply`, { waves: [50, 100] })).body;
  }
  const { rollout } = await rollOut(MAIN + EXTRA, [a, c], () =>
    ok(api.patch(`${c.path}/connections/default`, { auth: { password: "wrong" } })),
  );
  await ok(api.put(`${c.path}/connections/default`, c.profile));
  await rollOut(MAIN.replace("100", "200"), [b]);

  await page.goto(`${a.path}/resources/stream/EXTRA`);
  await expect(page.getByText(/This tenant follows draft/)).toContainText(`blueprint/${name}`);
  await page.evaluate(() => localStorage.setItem("headgate.editor", '"YAML"'));
  await page.getByRole("link", { name: `blueprint/${name}` }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("  - kind: stream");
  await expect(textbox(page, "YAML text")).toContainText("EXTRA");

  await page.getByRole("link", { name: "View the saved version" }).click();
  const draftOf = ({ slug }) => page.getByRole("region", { name: /^Draft/ }).filter({ hasText: slug });
  await expect(page.getByRole("region", { name: /^Draft/ })).toContainText([b.slug, a.slug]);
  await expect(page.getByRole("region", { name: "Preview" }).getByRole("link")).toHaveText([c.slug]);
  await expectAccessible(page);
  await textbox(page, "YAML text").getByText("description: orders").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # a note");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toContainText(`${a.slug} and ${b.slug}`);
  await button(page, "Keep editing").click();
  expect((await ok(api.post(`${a.path}/plans`))).status).toBe("empty");
  await button(page, "Discard").click();
  await button(page, "Discard changes").click();

  await draftOf(b).getByRole("button", { name: "Undo" }).click();
  await button(page, "Move back and plan").click();
  await expect(page.getByRole("main")).toContainText(/max_msgs.*200.*100/);
  await page.goto(`/rollouts/${rollout.id}`);
  await expect(page.getByText("The draft is in use")).toBeVisible();
  await page.goto(blueprint);
  await draftOf(a).getByRole("button", { name: "Finish the rollout" }).click();
  await page.getByRole("button", { name: /^Roll out to/ }).click();
  await expect(page).toHaveURL(/\/rollouts\//);
  const later = page.url().split("/").at(-1);
  await ok(api.get(`/rollouts/${later}?wait=60`));
  expect(await storedYaml(api, blueprint)).toBe(MAIN + EXTRA);

  await page.goto(`/rollouts/${rollout.id}`);
  await expect(page.getByRole("status")).toContainText(`Rollout ${later.slice(-7)} has since finished it`);

  // An old rollout that nothing has finished, after the blueprint has changed.
  const halted = await rollOut(`${MAIN}${EXTRA}    config: { description: older }\n`, [a, c], () =>
    ok(api.patch(`${c.path}/connections/default`, { auth: { password: "wrong" } })),
  );
  await page.goto(blueprint);
  await textbox(page, "YAML text").getByText("description: orders").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # newer");
  await button(page, "Save").click();
  await button(page, "Save and move back").click();
  await expect(page.getByRole("status").getByText("Saved", { exact: true })).toBeVisible();
  await page.goto(`/rollouts/${halted.rollout.id}`);
  await button(page, "Plan again").click();
  await expect(page.getByRole("region", { name: "Their version" }).getByRole("insertion")).toContainText("# newer");
  await expect(page.getByRole("region", { name: "Your version" }).getByRole("insertion")).toContainText("older");
  await ok(api.put(`${c.path}/connections/default`, c.profile));
});
