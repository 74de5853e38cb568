import { describe, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { startProxy } from "../support/nats.ts";
import { consumer, S, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { draftOf, statusesOf } from "./support/scene.ts";

const open = useScenes();
const namesOn = async (scene) => (await scene.account.request("STREAM.NAMES")).streams ?? [];
const oneCall = (scene, body, headers?) => scene.api.post(`${scene.path}/apply`, body, headers);

/** Holds back the first request that holds `text`, until `release()`. */
async function holding(scene, text, onTestFinished) {
  const proxy = await startProxy(scene.nats);
  onTestFinished(proxy.close);
  await scene.connect("default", { ...scene.account.profile, servers: [proxy.url] });
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const reached = new Promise<void>((resolve) =>
    proxy.intercept(async (sent) => {
      if (!sent.includes(text)) return;
      resolve();
      await released;
    }),
  );
  return { reached, release };
}

describe.concurrent("plans", () => {
  test("have the documented shape, and count what is unchanged", async () => {
    const scene = await open();
    const main = (config, team) => ({
      defaultLabels: { team },
      resources: [S(config, { protect: true }), stream("B", {}, { labels: { team: false } })],
    });
    await scene.go({ manifests: { main: main({}, false) } });
    await scene.publish("s.a", 100);
    expect(
      await scene.plan({ draft: { manifests: { main: main({ max_msgs: 10 }, "shop") } }, ref: "abc123" }),
    ).toMatchObject({
      tenant: scene.slug,
      status: "blocked",
      ref: "abc123",
      summary: { create: 0, update: 1, replace: 0, delete: 0, import: 0, move: 0, forget: 0, restore: 0, unchanged: 1 },
      changes: [
        {
          address: "stream/S",
          action: "update",
          deferred: false,
          protected: true,
          fields: [
            { path: "max_msgs", before: -1, after: 10, forcesReplace: false, drift: false },
            { path: "labels.team", before: null, after: "shop", forcesReplace: false, drift: false },
          ],
          effectiveLabels: { team: { value: "shop", origin: "manifest" } },
          hazards: [
            { code: "data-loss", messages: 90, detail: "Lowering max_msgs to 10 discards 90 of 100 messages." },
          ],
        },
      ],
      blockers: [{ code: "protected", address: "stream/S", detail: expect.stringContaining("overrides") }],
    });
  });

  test("touch neither the server nor the documents, and a preview is not stored", async () => {
    const scene = await open();
    await scene.save("saved", { resources: [stream("A")] });
    const stored = await scene.plan(draftOf([S()]));
    expect(await scene.plan({ ...draftOf([S()]), preview: true })).toMatchObject({ id: null, changes: stored.changes });
    expect((await scene.read("/plans")).items.map(({ id }) => id)).toEqual([stored.id]);
    expect((await scene.api.get(`${scene.path}/manifests/main`)).status).toBe(404);
    expect(await namesOn(scene)).toEqual([]);
  });

  test("that are empty can be applied for their draft, which keeps its YAML as typed", async () => {
    const scene = await open();
    const text = "# Nothing yet.\nresources: []\n";
    const plan = await scene.plan({ draft: { manifests: { main: text }, tenant: { variables: { a: 1 } } } });
    expect(plan.status).toBe("empty");
    expect(await ok(scene.apply(plan))).toMatchObject({ status: "succeeded", steps: [] });
    expect((await scene.api.get(`${scene.path}/manifests/main`, { accept: "application/yaml" })).text).toBe(text);
    expect(await scene.read()).toMatchObject({ variables: { a: 1 } });
  });
});

describe.concurrent("applying", () => {
  test("twice, also at once, gives one run", async () => {
    const scene = await open();
    const plan = await scene.plan(draftOf([S()]));
    const runs = [...(await Promise.all([1, 2, 3].map(() => ok(scene.apply(plan))))), await ok(scene.apply(plan))];
    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    expect((await scene.read("/runs")).items).toMatchObject([{ planId: plan.id, status: "succeeded" }]);
    expect(await ok(scene.api.get(`/plans/${plan.id}`))).toMatchObject({ status: "applied", runId: runs[0].id });
  });

  test("with an Idempotency-Key repeats the answer, and refuses the key for another request", async () => {
    const scene = await open();
    const key = { "idempotency-key": "deploy-1" };
    const [first, second] = await Promise.all([1, 2].map(() => ok(oneCall(scene, draftOf([S()]), key))));
    expect(second.id).toBe(first.id);
    await scene.go({ resources: [], hazards: "any" });
    expect(await ok(oneCall(scene, draftOf([S()]), key))).toMatchObject({ id: first.id });
    expect((await oneCall(scene, draftOf([stream("B")]), key)).status).toBe(422);
    expect(await namesOn(scene)).toEqual([]);
  });

  test("needs every hazard acknowledged; a bare code only counts for a stored plan", async () => {
    const scene = await open();
    await scene.go({ resources: [stream("A1"), stream("A2"), stream("B")] });
    const refusal = { status: 409, code: "hazards-unacknowledged", plan: { summary: { delete: 3 } } };
    for (const acknowledge of [[], ["data-loss"], ["data-loss:stream/A*"], ["missing:*"]])
      expect((await oneCall(scene, { ...draftOf([]), acknowledge })).body).toMatchObject(refusal);
    expect(await scene.read("/manifests/main")).toMatchObject({ resources: { length: 3 } });

    await ok(oneCall(scene, { ...draftOf([stream("B")]), acknowledge: ["data-loss:stream/A?", "takeover:nothing"] }));
    const plan = await scene.plan(draftOf([]));
    expect((await scene.apply(plan, { acknowledge: ["dataloss"] })).body.detail).toMatch(/nearest is data-loss/);
    expect(await namesOn(scene)).toEqual(["B"]);
    await ok(scene.apply(plan, { acknowledge: ["data-loss"] }));
    expect(await namesOn(scene)).toEqual([]);
  });

  test("in one call takes YAML, and answers a blocked plan with the plan", async () => {
    const scene = await open();
    await ok(
      oneCall(scene, "draft:\n  manifests:\n    main:\n      resources: [{kind: stream, name: S, protect: true}]\n"),
    );
    const { body } = await oneCall(scene, { mode: "destroy", acknowledge: ["data-loss:*", "unprotect:*"] });
    expect(body).toMatchObject({ status: 409, code: "plan-blocked", plan: { blockers: [{ code: "protected" }] } });
    expect(await namesOn(scene)).toEqual(["S"]);
  });

  test("goes on past a step that the server refuses, in its own words, and stops what depends on it", async () => {
    const scene = await open();
    const refused = S({ republish: { src: "s.*", dest: "out.{{nonsense(1)}}" } });
    const { body } = await oneCall(scene, draftOf([refused, consumer("S.c"), stream("FINE")]));
    expect(body).toMatchObject({ status: 409, code: "run-failed", run: { status: "failed" } });
    expect(statusesOf(body.run)).toEqual({
      "stream/FINE": "succeeded",
      "stream/S": "failed",
      "consumer/S.c": "skipped",
    });
    expect(body.run.steps[1].error).toMatchObject({
      natsCode: 10052,
      detail: expect.stringMatching(/republish|mapping/),
    });
    await scene.go({
      resources: [S(), consumer("S.c"), stream("FINE")],
      changes: { "stream/S": "create", "consumer/S.c": "create" },
    });
  });

  test("gives a subject back when the stream that was to take it fails", async () => {
    const scene = await open();
    await scene.go({ resources: [stream("A", { subjects: ["a"] }), stream("B", { subjects: ["b"] })] });
    const broken = { subject_transform: { src: "*", dest: "{{nonsense(1)}}" } };
    const { body } = await oneCall(
      scene,
      draftOf([stream("A", { subjects: ["b"], ...broken }), stream("B", { subjects: ["a"], ...broken })]),
    );
    expect(body.status).toBe(409);
    expect(await scene.config("stream/A")).toMatchObject({ subjects: ["a"] });
    expect(await scene.config("stream/B")).toMatchObject({ subjects: ["b"] });
  });
});

describe.concurrent("a run", () => {
  test("answers 202 while it goes, and sends its steps as events", async ({ onTestFinished }) => {
    const scene = await open();
    const { reached, release } = await holding(scene, "STREAM.CREATE.S", onTestFinished);
    const { status, body: run } = await scene.apply(await scene.plan(draftOf([S(), consumer("S.c")])), {}, "?wait=0");
    expect(status).toBe(202);
    await reached;
    const { url, token } = scene.headgate;
    const response = await fetch(`${url}/api/v1/runs/${run.id}/events`, {
      headers: { authorization: `Bearer ${token}` },
    });
    expect(response.headers.get("content-type")).toMatch(/^text\/event-stream/);
    release();

    const events = [...(await response.text()).matchAll(/event: (\w+)\ndata: (.*)\n\n/g)].map(([, name, data]) => [
      name,
      JSON.parse(data),
    ]);
    expect(events[0]).toMatchObject(["run", { status: "running" }]);
    expect(events).toContainEqual([
      "step",
      expect.objectContaining({ index: 1, address: "consumer/S.c", status: "succeeded" }),
    ]);
    expect(events.at(-1)).toMatchObject(["run", { status: "succeeded", progress: { done: 2, total: 2 } }]);
  });

  test("that is cancelled finishes what it began, and one that is queued does nothing", async ({ onTestFinished }) => {
    const scene = await open();
    const { reached, release } = await holding(scene, "STREAM.CREATE.S", onTestFinished);
    const start = (resources) => ok(scene.api.post(`${scene.path}/apply?wait=0`, draftOf(resources)));
    const running = await start([S(), consumer("S.c")]);
    await reached;
    const queued = await start([stream("NEVER")]);
    const cancels = [running, queued].map(({ id }) => ok(scene.api.post(`/runs/${id}/cancel`)));
    await Promise.all(cancels);
    release();

    expect(statusesOf(await scene.ended(running))).toEqual({ "stream/S": "succeeded", "consumer/S.c": "cancelled" });
    expect(await scene.ended(queued)).toMatchObject({ status: "cancelled" });
    await scene.go({ changes: { "consumer/S.c": "create" } });
  });
});
