import { launchChromium } from "../e2e/support/browser.ts";
import { builtProduct } from "../e2e/support/product.ts";
import { scriptBytes } from "../e2e/support/script-bytes.ts";
import { addTenant } from "../e2e/support/tenant.ts";
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, until } from "../tests/support/nats.ts";

const TENANTS = 1000;
const CHANGES = 5000;
const REPEATS = 5;

type Page = Parameters<typeof scriptBytes>[0];

const streams = (count: number) => `
defaultLabels: { team: shop }
resources:
  - kind: stream
    forEach: ${JSON.stringify(Array.from({ length: count }, (_, index) => `${index}`))}
    name: S_\${each.key}
    config: { subjects: ["s.\${each.key}.>"], max_age: 30d, max_msgs: 1000 }
`;

/** Runs in the page: notes when the first row has been painted and the main thread is free again. */
export const WATCH_FOR_ROWS = `
  window.usable = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[role=cell], [role=article]")) return;
      observer.disconnect();
      requestAnimationFrame(() => requestIdleCallback(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });`;

/** The median time from the last byte of the API's answer to a usable page. */
async function timeToUsable(page: Page, path: string, route: string): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await page.goto(path);
    const time = await page.evaluate<number>(`usable.then((at) =>
      at - performance.getEntriesByType("resource").find(({ name }) => name.includes(${JSON.stringify(route)})).responseEnd)`);
    times.push(time);
  }
  return Math.round(times.sort((a, b) => a - b)[REPEATS >> 1] ?? 0);
}

export async function run(): Promise<void> {
  const headgate = await startHeadgate({ command: await builtProduct() });
  const nats = await startNats();
  const browser = await launchChromium();
  try {
    const { api, url, token } = headgate;
    const page = await browser.newPage({ baseURL: url });
    await page.request.post("/api/v1/session", { data: { token } });
    await page.addInitScript(WATCH_FOR_ROWS);

    const tenant = await addTenant(api, nats);
    await tenant.save(streams(1));
    const smallPlan = await tenant.plan();
    const largePlan = await tenant.plan(streams(CHANGES));

    console.log("Console: gzipped script on a first load (the limit is 250 kB)");
    for (const [name, path] of Object.entries({ tenants: "/tenants", "a tenant": tenant.path, "a plan": smallPlan })) {
      console.log(`  ${name.padEnd(28)}${((await scriptBytes(page, path)) / 1000).toFixed(0).padStart(5)} kB`);
    }

    const report = async (name: string, path: string, route: string) =>
      console.log(`  ${name.padEnd(28)}${String(await timeToUsable(page, path, route)).padStart(5)} ms`);
    console.log(`Console: from the API's answer to a usable page, median of ${REPEATS} (the limit is 1000 ms)`);
    await report("a plan of 1 change", smallPlan, `/api/v1${smallPlan}`);
    await report(`a plan of ${CHANGES} changes`, largePlan, `/api/v1${largePlan}`);
    await report("1 tenant", "/tenants", "/fleet/status");

    await page.goto("about:blank");
    for (let index = 1; index < TENANTS; index++)
      await ok(api.put(`/tenants/customer-${index}`, { name: `Customer ${index}` }));
    // The server's checks of the new tenants would otherwise share the processor with the browser.
    const checked = async () =>
      (await ok(api.get(`/fleet/status?limit=${TENANTS}`))).items.every(
        ({ outdated }: { outdated: boolean }) => !outdated,
      );
    await until(checked, "the tenants' first check", 600_000);
    await report(`${TENANTS} tenants`, "/tenants", "/fleet/status");
  } finally {
    await Promise.all([browser.close(), headgate.stop(), nats.close()]);
  }
}
