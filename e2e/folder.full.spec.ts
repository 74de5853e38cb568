import { ok, startHeadgate } from "@headgate/tests/support/headgate";
import { applyPlan, button } from "./support/editing.ts";
import { bareTest, expect, expectAccessible, MARKUP, signIn } from "./support/fixtures.ts";
import { builtProduct } from "./support/product.ts";
import { addTenant } from "./support/tenant.ts";

const manifest = (description) =>
  `resources:\n  - kind: stream\n    name: ORDERS\n    config: { description: "${description}" }\n`;

// A folder covers every tenant, so this has a Headgate of its own.
bareTest(
  "a folder's plan is applied with its overwrite, and the edit that it undid is drafted again",
  async ({ page, nats }) => {
    const headgate = await startHeadgate({ command: await builtProduct() });
    const { api, url } = headgate;
    try {
      const tenant = await addTenant(api, nats, "acme");
      const description = async () => (await tenant.jsm.streams.info("ORDERS")).config.description;
      const deploy = (text) => ok(api.post(`${tenant.path}/apply`, { draft: { manifests: { app: manifest(text) } } }));
      await deploy("first");
      const files = Object.fromEntries(
        (await ok(api.post("/folder/export", {}))).items.map(({ path, text }) => [path, text]),
      );
      await deploy(MARKUP);
      const path = `tenants/${tenant.slug}/manifests/app.yaml`;
      const folder = { files: { ...files, [path]: manifest("second"), "tenants/globex/tenant.yaml": "{}" } };
      const { id } = await ok(api.post("/fleet/plans", { folder, ref: "4f2a9c1" }));

      await signIn(page, headgate);
      await page.goto(`${url}/fleet/plans/${id}`);
      await expect(page.getByText(`"${MARKUP}" → "second"`)).toBeVisible();
      await expect(page.getByText("tenants/globex/tenant.yaml")).toBeVisible();
      await expect(button(page, "Roll out to 1 tenant")).toBeDisabled();
      await expectAccessible(page);
      await page.getByRole("checkbox", { name: `Acknowledge overwrite for ${path}` }).check();
      await button(page, "Roll out to 1 tenant").click();
      await expect.poll(description).toBe("second");

      await page.goto(`${url}${tenant.path}/manifests/app`);
      await expect(page.getByText(/was applied .*, at 4f2a9c1/)).toBeVisible();
      await button(page, "History").click();
      await expect(page.getByRole("dialog")).toContainText(/admin updated it .* 4f2a9c1/);
      await expectAccessible(page);
      await page
        .getByRole("button", { name: /^Draft revision/ })
        .first()
        .click();
      await button(page, "Review plan").click();
      await applyPlan(page);
      expect(await description()).toBe(MARKUP);
    } finally {
      await headgate.stop();
    }
  },
);
