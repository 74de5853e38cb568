import { AxeBuilder } from "@axe-core/playwright";
import { type Headgate, startHeadgate } from "@headgate/tests/support/headgate";
import { startNats, type TestNats } from "@headgate/tests/support/nats";
import { test as base, expect, type Page } from "@playwright/test";
import { builtProduct } from "./product.ts";
import { addTenant, type TestTenant } from "./tenant.ts";

export { expect };

/** Text that would be an element, if a page took it for markup. */
export const MARKUP = "<mark>a&amp;b</mark>";

export async function signIn(page: Page, { url, token }: { url: string; token: string }) {
  await expect(await page.request.post(`${url}/api/v1/session`, { data: { token } })).toBeOK();
}

/** For a spec that starts its own Headgate. Any error in the browser's console fails a test, as does a request to another host. */
export const bareTest = base.extend<object, { nats: TestNats }>({
  nats: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const nats = await startNats();
      await use(nats);
      await nats.close();
    },
    { scope: "worker" },
  ],
  async page({ page }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      // The browser logs each answer of 400 and up. Those are the API's refusals, which pages show and tests provoke.
      const isAnswer = message.text().startsWith("Failed to load resource") && message.location().url.includes("/api/");
      if ((message.type() === "error" && !isAnswer) || /Content.Security.Policy/i.test(message.text()))
        faults.push(`${message.text()} (${message.location().url})`);
    });
    page.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (request.isNavigationRequest() || !protocol.startsWith("http")) return;
      if (origin !== new URL(page.url()).origin) faults.push(`A request left for ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** `page` is signed in as the admin of a Headgate that the whole run shares. */
export const test = bareTest.extend<{ tenant: TestTenant }, { headgate: Headgate }>({
  headgate: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const headgate = await startHeadgate({ command: await builtProduct() });
      await use(headgate);
      await headgate.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ headgate }, use) => use(headgate.url),
  tenant: async ({ headgate, nats }, use) => use(await addTenant(headgate.api, nats)),
  async page({ page, headgate }, use) {
    await signIn(page, headgate);
    await use(page);
  },
});

/** axe finds nothing in either theme, and nothing sticks out of a phone's screen. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    await page.waitForFunction(() =>
      document
        .getAnimations()
        .every((animation) => !(animation instanceof CSSTransition) || animation.playState !== "running"),
    );
    // The legacy mode runs in the page itself, which has no frames, and saves opening another.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === "dark"
      ? axe.withRules(["color-contrast", "link-in-text-block"])
      : axe
    ).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect(found, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
  const size = page.viewportSize() ?? { width: 1280, height: 800 };
  await page.setViewportSize({ width: 390, height: size.height });
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), "the page's width on a phone")
    .toBeLessThanOrEqual(390);
  await page.setViewportSize(size);
}
