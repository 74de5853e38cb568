import { ok, startHeadgate } from "@headgate/tests/support/headgate";
import { button, preview, save, storedYaml, textbox } from "./support/editing.ts";
import { bareTest, expect, expectAccessible, MARKUP, signIn } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";
import { addTenant } from "./support/tenant.ts";

const POLICY = `rules:
  - name: bounded # for the disks' sake
    where: tenant.tags.env == "prod"
    require: resource.config.max_bytes > 0
    message: "${MARKUP}"
`;
const OLD = "resources:\n  - { kind: stream, name: OLD }\n";

// Policies judge every tenant, so this has a Headgate of its own.
bareTest("a policy is tried and saved, and shows in compliance and at a manifest's line", async ({ page, nats }) => {
  const headgate = await startHeadgate({ command: await builtProduct() });
  const { api, url } = headgate;
  try {
    const tenant = await addTenant(api, nats, "acme");
    await tenant.apply(OLD);
    await tenant.jsm.streams.add({ name: "WILD" });
    await signIn(page, headgate);
    await page.goto(`${url}${tenant.path}/settings`);
    await button(page, "Add tag").click();
    await page.keyboard.type("env");
    await textbox(page, "Value of tag env").fill("prod");
    await save(page);

    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Policies" }).click();
    await button(page, "New policy").click();
    await textbox(page, "Name").fill("production");
    await button(page, "Continue").click();
    await textbox(page, "YAML text").fill(POLICY.replace("max_bytes", "max_byte"));
    await expect(button(page, "Go to line 4")).toBeVisible();
    await textbox(page, "YAML text").fill(POLICY);
    await expect(preview(page).getByRole("article", { name: "bounded" })).toContainText(
      `${MARKUP}acmestream/OLDstream/WILD`,
    );
    await expectAccessible(page);
    await save(page);
    expect(await storedYaml(api, "/policies/production")).toBe(POLICY);

    await page.goto(`${url}/compliance`);
    await expect(page.getByRole("row", { name: /stream\/WILD/ })).toContainText("Unmanaged");
    await expectAccessible(page);
    await page.getByRole("link", { name: "manifest/main, line 2" }).click();
    await expect(preview(page)).toContainText('stream/OLD already breaks the rule "bounded"');
    await page.getByText("YAML", { exact: true }).click();
    await textbox(page, "YAML text").fill(`${OLD}  - { kind: stream, name: NEW }\n`);
    await expect(preview(page)).toContainText("line 3: stream/NEW would break");
    await expect(page.locator(".cm-lintRange-error")).toContainText(["name"]);
    await expect(button(page, "Go to line 3")).toBeVisible();
    await expectAccessible(page);
    await save(page);

    await page.goto(`${url}${tenant.path}/settings`);
    await button(page, "Remove tag env").click();
    await save(page);
    expect(await ok(api.get(tenant.path))).not.toHaveProperty("tags");
  } finally {
    await headgate.stop();
  }
});
