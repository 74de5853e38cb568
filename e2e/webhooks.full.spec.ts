import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { button, textbox } from "./support/editing.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("a webhook is added, signs with the secret shown, lists its deliveries, and is deleted", async ({
  page,
  headgate,
  tenant,
}) => {
  const received = [];
  let statusCode = 200;
  const receiver = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(statusCode).end();
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");

  await page.goto("/webhooks");
  await button(page, "New webhook").click();
  await textbox(page, "Name").fill("on-call");
  await textbox(page, "URL").fill("not an address");
  await page.getByRole("radio", { name: "Chosen events" }).check();
  await page.getByRole("checkbox", { name: "run.succeeded" }).check();
  await button(page, "Add webhook").click();
  await expect(textbox(page, "URL")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await textbox(page, "URL").fill(`http://127.0.0.1:${receiver.address().port}/hook`);
  await button(page, "Add webhook").click();
  const secret = await page.getByRole("figure", { name: "Secret" }).innerText();
  await button(page, "Done").click();

  await tenant.apply("resources: [{ kind: stream, name: ORDERS }]");
  await expect.poll(() => received.length).toBe(1);
  const [{ headers, body }] = received;
  const signature = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`)
    .digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
  await button(page, "Send a test").click();
  await expect(page.getByText("The test was delivered")).toBeVisible();
  await expectAccessible(page);
  await button(page, "run.succeeded").click();
  await expect(page.getByRole("figure", { name: "Payload" })).toContainText(tenant.slug);
  await button(page, "Send again").click();
  await expect.poll(() => received.length).toBe(3);
  await page.keyboard.press("Escape");

  await page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link").click();
  await expect(page.getByRole("row", { name: /on-call/ })).toContainText("Enabled");
  await expectAccessible(page);

  statusCode = 500;
  await tenant.apply("resources: [{ kind: stream, name: ORDERS }, { kind: stream, name: MORE }]");
  const failing = async () => (await headgate.api.get("/webhooks/on-call/deliveries?status=failing")).body.items;
  await expect.poll(failing).toHaveLength(1);
  await page.reload();
  await expect(page.getByRole("row", { name: /on-call/ })).toContainText("Failing");
  await page.getByRole("link", { name: "on-call" }).click();
  await button(page, "Failed").click();
  await expect(page.getByRole("row", { name: /run.succeeded/ })).toHaveText([/Retrying/]);
  await expectAccessible(page);
  const [{ id }] = await failing();
  await headgate.api.post(`/webhooks/on-call/deliveries/${id}/resend`);
  const sent = () => received.filter(({ headers }) => headers["webhook-id"] === id).length;
  await expect.poll(async () => (await failing())[0].attempts - sent()).toBe(0);

  await button(page, "Actions for on-call").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete webhook").click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  expect((await headgate.api.get("/webhooks/on-call")).status).toBe(404);
  receiver.close();
});
