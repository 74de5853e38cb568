import type { Http } from "@headgate/tests/support/headgate";
import { expect, type Page } from "@playwright/test";

export const textbox = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const preview = (page: Page) => page.getByRole("region", { name: "Preview" });

export async function save(page: Page) {
  await button(page, "Save").click();
  await expect(page.getByRole("status").getByText("Saved", { exact: true })).toBeVisible();
}

/** From a plan's page, to the end of its run. */
export async function applyPlan(page: Page) {
  await page.getByRole("button", { name: /^Apply \d/ }).click();
  await expect(page).toHaveURL(/\/runs\//);
  await expect(page.getByRole("status").getByText("Applied")).toBeVisible();
}

export async function storedYaml(api: Http, path: string) {
  return (await api.get(path, { accept: "application/yaml" })).text;
}
