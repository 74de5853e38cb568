import { expect, expectAccessible, test } from "./support/fixtures.ts";

const waitingFor = (name) => `
resources:
  - { kind: stream, name: FIRST }
  - { kind: stream, name: ${name}, adopt: only }
`;

test("a waiting run says what it waits for, goes on live, and can be cancelled", async ({ page, tenant }) => {
  await page.goto(await tenant.plan(waitingFor("LATE")));
  await expect(page.getByRole("article", { name: "import stream/LATE" })).toContainText("Deferred");
  await page.getByLabel("How long deferred steps wait").selectOption("30m");
  await page.getByRole("button", { name: "Apply 2 changes" }).click();

  await expect(page.getByRole("status")).toContainText(/Waiting .*gives up in (29|30) minutes/);
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "50");
  await expectAccessible(page);
  // With its polling held back, the page can only learn the rest from the events.
  await page.route("**/api/v1/runs/*", () => {});
  await tenant.jsm.streams.add({ name: "LATE" });
  await expect(page.getByRole("row", { name: /stream\/LATE/ })).toContainText("Succeeded");
  await expect(page.getByRole("status")).toContainText("Applied");
  await page.unrouteAll();

  await page.goto(await tenant.plan(`${waitingFor("LATE")}  - { kind: stream, name: NEVER, adopt: only }\n`));
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(page.getByRole("status")).toContainText("Cancelled");
  expect((await tenant.jsm.streams.names().next()).sort()).toEqual(["FIRST", "LATE"]);
});

test("a failed step shows the server's own error", async ({ page, tenant }) => {
  await page.goto(await tenant.plan("resources: [{ kind: stream, name: HUGE, config: { max_bytes: 900PiB } }]"));
  await page.getByRole("button", { name: "Apply 1 change" }).click();
  await expect(page.getByRole("row", { name: /stream\/HUGE/ })).toContainText(/insufficient storage.*10047/);
  await expect(page.getByRole("button", { name: "Plan again" })).toBeVisible();
  expect(await tenant.jsm.streams.names().next()).toEqual([]);
});
