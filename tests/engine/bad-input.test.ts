import { describe, expect, test } from "vitest";
import { consumer, kv, S, source, stream } from "./support/define.ts";
import { useScenes } from "./support/runner.ts";
import { draftOf } from "./support/scene.ts";

const open = useScenes();

const FAULTY = `resources:
  - kind: stream
    name: ORDERS
    protcet: true
    config:
      max_age: 1x
      max_mesages: 10
      max_bytes: 10G
  - kind: consumer
    name: a.b
    stream: ORDERS
    when: \${vars.tier ==}
`;

test("a faulty manifest gets every fault with its place, however it is sent, and nothing is saved", async () => {
  const scene = await open();
  const faults = [
    ["/resources/0/protcet", 4, /"protect"/],
    ["/resources/0/config/max_age", 6, /unknown unit "x"/],
    ["/resources/0/config/max_mesages", 7, /"max_msgs"/],
    ["/resources/0/config/max_bytes", 8, /10GiB.*10GB/],
    ["/resources/1/name", 10, /no dot/],
    ["/resources/1/when", 12, /not valid CEL/],
  ];
  const expected = (root, skipped = 0) => ({
    status: 422,
    errors: faults.map(([pointer, line, detail]) => ({
      pointer: root + pointer,
      line: line + skipped,
      detail: expect.stringMatching(detail),
    })),
  });
  expect((await scene.api.put(`${scene.path}/manifests/main`, FAULTY)).body).toMatchObject(expected(""));
  const inYaml = `draft:\n  manifests:\n    main:\n${FAULTY.replace(/^/gm, "      ")}`;
  for (const route of ["plans", "apply"]) {
    const post = async (body) => (await scene.api.post(`${scene.path}/${route}`, body)).body;
    expect(await post({ draft: { manifests: { main: FAULTY } } })).toMatchObject(expected("/draft/manifests/main"));
    const { errors } = await post(inYaml);
    expect(errors.sort((a, b) => a.line - b.line)).toMatchObject(expected("/draft/manifests/main", 3).errors);
  }
  for (const list of ["/manifests", "/plans", "/runs"]) expect((await scene.read(list)).items).toEqual([]);
});

test("a request that names nothing is refused, rather than planned as no change", async () => {
  const scene = await open();
  await scene.save("orders", { resources: [S()] });
  const requests = {
    "/scope/manifests/0": { scope: { manifests: ["order"] } },
    "/draft/manifests/orders": { draft: { manifests: { orders: "# nothing\n" } } },
    "/draft/tenant/blueprints/0": { draft: { tenant: { blueprints: ["absent"] } } },
    "/draft/tenant/overrides/ORDERS": { draft: { tenant: { overrides: { ORDERS: { protect: false } } } } },
    "/drafts": { drafts: {} },
  };
  for (const [pointer, request] of Object.entries(requests))
    expect((await scene.api.post(`${scene.path}/plans`, request)).body).toMatchObject({
      status: 422,
      errors: [{ pointer }],
    });
});

const REGIONS = `resources:
  - kind: stream
    forEach: \${vars.regions}
    when: \${each.value.on}
    name: R_\${each.value.name}
    config:
      max_msgs: \${each.value.most}
  - kind: stream
    name: PLAIN
`;
const region = (name, more = {}) => ({ name, on: true, most: 5, ...more });

describe.concurrent("an expression that fails names its document, line and instance, and deletes nothing:", () => {
  const BREAKS = {
    "a missing variable": [null, 3, undefined, /vars.regions is not set/],
    "a forEach of text": ["eu", 3, undefined, /needs a list or a map/],
    "a missing key in when": [{ us: { on: null } }, 4, "us", /each.value.on is not set/],
    "a when that is no boolean": [{ us: { on: "false" } }, 4, "us", /true or false/],
    "a name that NATS refuses": [{ us: { name: "u.s" } }, 5, "us", /no dot/],
    "a name twice": [{ us: { name: "eu" } }, 5, "us", /also defined/],
    "a wrong type": [{ us: { most: "many" } }, 7, "us", /whole number/],
  };
  test.for(Object.entries(BREAKS))("%s", async ([_name, [regions, line, key, detail]]) => {
    const scene = await open();
    const variables = { regions: { eu: region("eu"), us: region("us") } };
    await scene.go({ manifests: { main: REGIONS }, tenant: { variables } });
    await scene.patch({ variables: { regions } });

    const plan = await scene.plan();
    expect(plan).toMatchObject({ status: "blocked", changes: [] });
    expect(plan.blockers).toMatchObject([
      { code: "invalid", document: "manifest/main", line, detail: expect.stringMatching(detail) },
    ]);
    expect(plan.blockers[0].key).toBe(key);
    const { items } = await scene.read("/resources");
    expect(items.filter(({ action }) => action !== null)).toEqual([]);
  });
});

test("a blocked plan still shows the rest of the diff, and no loss that an error made up", async () => {
  const scene = await open();
  const all = stream("ALL", { sources: [{ select: { labels: { role: "orders" } } }] });
  const orders = (role) => stream("A", {}, { labels: { role } });
  await scene.go({ resources: [all, orders("orders"), source("ALL.B"), S(), consumer("S.c")] });
  await scene.go({
    resources: [
      all,
      orders("orders"),
      source("ALL.B", { filter_subject: "${vars.no}" }),
      S({ max_msgs: "${vars.no}" }),
      consumer("S.c"),
      stream("NEW"),
    ],
    changes: { "stream/NEW": "create" },
    blockers: ["invalid:source/ALL.B", "invalid:stream/S"],
  });
  await scene.go({
    resources: [source("AL.B"), all, orders("orders"), S(), consumer("S.c")],
    blockers: ["invalid:source/AL.B"],
    says: /nearest is stream\/ALL/,
  });
  await scene.go({
    resources: [all, orders("${vars.no}"), source("ALL.B"), S(), consumer("S.c")],
    changes: {},
    blockers: ["invalid:stream/A"],
  });
});

test("one team's broken manifest does not take its streams out of another team's select", async () => {
  const scene = await open();
  const regions = stream("R_${each.key}", {}, { forEach: "${vars.regions}" });
  await scene.go({
    tenant: { variables: { regions: ["eu"] } },
    manifests: {
      a: { resources: [regions] },
      b: { resources: [stream("ALL", { sources: [{ select: { name: "R_*" } }] })] },
    },
  });
  await scene.patch({ variables: { regions: null } });
  await scene.go({ scope: ["b"], changes: {}, blockers: ["invalid:stream/ALL"], says: /manifest\/a/ });
});

test("slips that are allowed warn, and those that are not say what was meant", async () => {
  const scene = await open();
  await scene.go({
    resources: [
      S(),
      consumer("S.c", { filter_subject: "typo.>" }),
      stream("ALL", { sources: [{ select: { name: "s" } }] }),
    ],
    ...(scene.since("2.10")
      ? { warns: ["filter-unmatched", "select-unmatched"] }
      : { blockers: ["unsupported:consumer/S.c"] }),
  });
  const bucket = kv("b", { ttl: "10s" }, { backingStream: { config: { duplicate_window: "1m" } } });
  expect((await scene.plan(draftOf([bucket]))).blockers).toMatchObject([
    { pointer: "/resources/0/backingStream/config" },
  ]);

  const refusal = async (yaml) => (await scene.api.put(`${scene.path}/manifests/main`, yaml)).body.detail;
  expect(await refusal("resources:\n  - kind: stream\n    name: ${var.name}\n")).toMatch(/vars\.NAME/);
  expect(await refusal("description:\u00A0pasted\nresources: []\n")).toMatch(/line 1.*no-break space/);
});

test("a resource or an override with too many expressions is refused with its place", async () => {
  const scene = await open();
  const labels = Object.fromEntries(Array.from({ length: 8000 }, (_, at) => [`l${at}`, `\${tenant.slug + "${at}"}`]));
  const answers = [
    await scene.api.put(`${scene.path}/manifests/main`, { resources: [{ kind: "stream", name: "S", labels }] }),
    await scene.api.patch(scene.path, { overrides: { "stream/S": { labels } } }),
  ];
  expect(answers.map(({ body }) => body.errors)).toMatchObject(
    ["/resources/0", "/overrides/stream~1S"].map((pointer) => [
      { pointer, detail: expect.stringContaining("100,000 characters") },
    ]),
  );
});
