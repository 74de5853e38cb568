import { applyPlan, button, textbox } from "./support/editing.ts";
import { expect, expectAccessible, MARKUP, test } from "./support/fixtures.ts";

const MAIN = `resources:
  - { kind: stream, name: ORDERS, config: { subjects: ["orders.>"] } }
  - { kind: consumer, stream: ORDERS, name: billing, config: { ack_wait: 1h } }
`;

test("a stuck consumer is freed and rewound, and messages are found, deleted and purged", async ({ page, tenant }) => {
  await tenant.apply(MAIN);
  await tenant.js.publish("orders.eu", JSON.stringify({ note: MARKUP }));
  await tenant.publish("orders.test", 3);
  await (await tenant.js.consumers.get("ORDERS", "billing")).next();
  const [stream, consumer] = ["stream/ORDERS", "consumer/ORDERS.billing"].map((at) => `${tenant.path}/resources/${at}`);
  const info = () => tenant.jsm.consumers.info("ORDERS", "billing");
  const verdict = page.getByRole("status").first();

  await page.goto(`${consumer}?do=stuck`);
  await page.getByText("JSON", { exact: true }).click();
  await expect(page.getByRole("figure", { name: "Body of #1" })).toContainText(`"note": "${MARKUP}"`);
  await expectAccessible(page);
  await button(page, "Skip it…").click();
  await expect(verdict).toContainText("Skips 1 message");
  await page.getByRole("checkbox", { name: /Acknowledge skip/ }).check();
  await applyPlan(page);
  expect((await info()).num_ack_pending).toBe(0);

  await page.goto(consumer);
  await button(page, "Reset…").click();
  await page.getByRole("radio", { name: "The start" }).check();
  await button(page, "Review the plan").click();
  await expect(verdict).toContainText("Delivers 1 message again");
  await page.getByRole("checkbox", { name: /Acknowledge replay/ }).check();
  await applyPlan(page);
  expect((await info()).num_pending).toBe(4);

  await page.goto(`${stream}?view=messages`);
  await page.getByLabel("Start at").selectOption("seq");
  await textbox(page, "Sequence").fill("3");
  await button(page, "Show").click();
  await expect(page.getByRole("article")).toHaveText([/^#3/, /^#4/]);
  await page.getByText("Bytes", { exact: true }).click();
  await expectAccessible(page);
  await button(page, "Delete #3").click();
  await textbox(page, "Type ORDERS to acknowledge").fill("ORDERS");
  await applyPlan(page);
  await button(page, "Restore stream/ORDERS").click();
  await applyPlan(page);

  await page.goto(`${stream}?do=purge`);
  await textbox(page, "Subject").fill("orders.test");
  await button(page, "Review the plan").click();
  await expect(verdict).toContainText("Discards 3 messages");
  await textbox(page, "Type ORDERS to acknowledge").fill("ORDERS");
  await applyPlan(page);
  expect((await tenant.jsm.streams.info("ORDERS")).state).toMatchObject({ messages: 1, last_seq: 5 });
});
