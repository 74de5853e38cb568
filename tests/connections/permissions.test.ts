import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { subjectCovers } from "@headgate/shared";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { endOf, setScene } from "../faults/scene.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { streams } from "../support/tenant.ts";

const { api } = sharedHeadgate();
// Only the newest can pause a consumer.
const nats = await startNats({ version: "2.15" });
afterAll(() => nats.close());

const page = readFileSync(new URL("../../docs/deploying.md", import.meta.url), "utf8");
const documented = (verb) => {
  const [, list] = new RegExp(`${verb}: { allow: \\[([^\\]]+)\\]`).exec(page);
  return { allow: [...list.matchAll(/"(.+?)"/g)].map(([, subject]) => subject) };
};

test("the permissions in the manual are enough for everything, and each is used", async () => {
  const permissions = { publish: documented("publish"), subscribe: documented("subscribe") };
  const scene = await setScene(api, nats, { account: { permissions } });
  const { path, js, jsm, wiretap } = scene;
  onTestFinished(wiretap.close);
  await scene.apply(api);
  expect(await endOf(api, scene)).toMatchObject({ status: "succeeded" });
  await scene.expectWhole(api);

  const [snapshot] = (await ok(api.get(`${path}/snapshots?address=stream/GONE`))).items;
  await ok(api.post(`/plans/${(await ok(api.post(`/snapshots/${snapshot.id}/restore`))).id}/apply`));
  expect((await jsm.streams.info("GONE")).state.messages).toBe(3);

  async function applyLog(config, pause = {}) {
    const request = streams([{ name: "LOG", onReplace: "migrate", config }], "log");
    request.draft.manifests.log.resources.push({ kind: "consumer", stream: "LOG", name: "tail", config: pause });
    await ok(api.post(`${path}/apply`, { ...request, acknowledge: ["data-loss:*", "interruption:*"] }));
  }
  await applyLog({});
  // A snapshot needs acknowledgements only once it has several parts.
  for (let count = 0; count < 3; count++) await js.publish("LOG", randomBytes(300_000));
  await applyLog({ max_msgs: 2 });
  await applyLog({ max_msgs: 2, storage: "memory" });
  await applyLog({ max_msgs: 2, storage: "memory" }, { pause_until: "2999-01-01T00:00:00Z" });
  expect(await jsm.streams.info("LOG")).toMatchObject({ config: { storage: "memory" }, state: { messages: 2 } });
  expect((await jsm.consumers.info("LOG", "tail")).paused).toBe(true);

  const entries = ["a", "b"].map((name) => ({ kind: "kv-entry", bucket: "flags", name, config: { value: "on" } }));
  const manifests = { flags: { resources: [{ kind: "kv", name: "flags" }, ...entries] } };
  await ok(api.post(`${path}/apply`, { draft: { manifests } }));

  expect((await ok(api.get(`${path}/resources/stream/LOG/messages`))).items).toHaveLength(2);
  await jsm.consumers.add("LOG", { durable_name: "stuck", ack_policy: "explicit" });
  await (await js.consumers.get("LOG", "stuck")).next();
  const actions = [
    { type: "skip-message", address: "consumer/LOG.stuck", seq: 2 },
    { type: "reset", address: "consumer/LOG.tail", to: "end" },
    { type: "delete-message", address: "stream/LOG", seq: 3 },
    { type: "purge", address: "stream/LOG" },
  ];
  await ok(api.post(`${path}/apply`, { actions, acknowledge: ["data-loss:*", "skip:*"] }));
  expect((await ok(api.post(`${path}/connections/default/check`))).ok).toBe(true);
  expect(JSON.stringify(await ok(api.post(`${path}/import`, { format: "live" })))).toContain("RELEASED");

  const used = [...wiretap.subjects].filter(Boolean);
  const { allow } = permissions.publish;
  expect(
    used.filter((subject) => !allow.some((rule) => subjectCovers(rule, subject))),
    "not listed",
  ).toEqual([]);
  expect(
    allow.filter((rule) => !used.some((subject) => subjectCovers(rule, subject))),
    "not used",
  ).toEqual([]);
});
