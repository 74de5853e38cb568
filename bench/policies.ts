// A fleet plan with ten rules, beside the same plan with none. Names, subjects, sizes, labels and tags differ by tenant.
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { startNats, type TestAccount } from "../tests/support/nats.ts";
import { streamKeys } from "./bare.ts";
import { cpuOf, inParallel, median, milliseconds, ratio } from "./measure.ts";

const [TENANTS, STREAMS] = (process.env.BENCH_FLEETS ?? "300x10").split(",")[0].split("x").map(Number);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 8);

const STREAM = 'resource.kind == "stream"';
const PROD = `${STREAM} && tenant.tags.env == "prod"`;
const RULES = [
  { name: "on-disk", where: PROD, require: 'resource.config.storage == "file"' },
  {
    name: "replicated",
    where: `${STREAM} && tenant.tags.tier == "gold"`,
    require: "resource.config.num_replicas >= 3",
  },
  {
    name: "bounded",
    where: STREAM,
    require: "resource.config.max_bytes > 0 && resource.config.max_bytes <= 1073741824",
  },
  { name: "expires", where: STREAM, require: "resource.config.max_age > 0", except: ["t1*:stream/ARCHIVE*"] },
  { name: "owned", require: 'has(resource.labels.team) && resource.labels.team != ""' },
  { name: "billed", require: "resource.labels.customer == tenant.slug" },
  { name: "named", where: STREAM, require: 'resource.name.matches("^[A-Z][A-Z0-9_]*$")' },
  { name: "own-subjects", where: STREAM, require: 'resource.config.subjects.all(s, s.startsWith(tenant.slug + "."))' },
  { name: "acked", where: 'resource.kind == "consumer"', require: 'resource.config.ack_policy == "explicit"' },
  { name: "guarded", where: `${PROD} && resource.name.endsWith("_0")`, require: "resource.protected", enforce: "warn" },
];

const BLUEPRINT = `defaultLabels: { customer: "\${tenant.slug}" }
resources:
  - kind: stream
    forEach: ${JSON.stringify(streamKeys(STREAMS))}
    name: \${tenant.slug.upperAscii()}_\${each.key}
    config: { subjects: ["\${tenant.slug}.\${each.key}.>"], max_age: 30d, max_bytes: "\${vars.bytes}" }
`;

export async function run(): Promise<void> {
  const [nats, { api, pid, kill }] = await Promise.all([startNats({ accounts: TENANTS }), startHeadgate()]);
  const accounts: TestAccount[] = [];
  while (accounts.length < TENANTS) accounts.push(await nats.account());
  await ok(api.put("/settings", { defaultLabels: { team: "shop" } }));
  await ok(api.put("/blueprints/main", BLUEPRINT));
  await inParallel([...accounts.entries()], 8, async ([index, { profile }]) => {
    // One tenant in twenty breaks the rule for gold, and every second one the rule that warns.
    const tags = { env: index % 2 === 0 ? "prod" : "dev", tier: index % 20 === 0 ? "gold" : "plain" };
    await ok(api.put(`/tenants/t${index}`, { blueprints: ["main"], tags, variables: { bytes: 1024 + index } }));
    await ok(api.put(`/tenants/t${index}/connections/default`, profile));
  });
  await ok(api.post(`/fleet/plans/${(await ok(api.post("/fleet/plans", {}))).id}/apply?wait=600`));

  let drafts = 0;
  const plans = {
    "no changes, first after a policy is saved": () => ["unchanged", {}] as const,
    "no changes, again": () => ["unchanged", {}] as const,
    "one label on every stream": () =>
      ["update", { draft: { settings: { defaultLabels: { team: `team-${drafts++}` } } } }] as const,
  };
  const taken: Record<string, { ms: number; cpu: number }[]> = {};
  // The first round warms up. Saving a policy, even one with no rules, ends whatever was remembered under the last.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const rules of round % 2 === 0 ? [RULES, []] : [[], RULES]) {
      await ok(api.put("/policies/house", { description: `Round ${round}`, rules }));
      for (const [name, request] of Object.entries(plans)) {
        const [[action, body], cpu] = [request(), cpuOf(pid)];
        const ms = await milliseconds(async () => {
          const { summary, tenants, warnings } = await ok(api.post("/fleet/plans", body));
          if (summary[action] !== TENANTS * STREAMS || tenants.blocked > 0 || warnings.length > 0 !== rules.length > 0)
            throw new Error(`Unexpected plan: ${JSON.stringify({ summary, tenants, warnings }).slice(0, 1000)}`);
        });
        const key = `${name} ${rules.length}`;
        if (round > 0) taken[key] = [...(taken[key] ?? []), { ms, cpu: cpuOf(pid) - cpu }];
      }
    }
  }

  console.log(`${TENANTS} tenants x ${STREAMS} streams, medians of ${ROUNDS} rounds. The target is 1.2.`);
  const rows = Object.keys(plans).map((name) => {
    const [none, ten] = [taken[`${name} 0`], taken[`${name} ${RULES.length}`]];
    const ratioOf = (key: "ms" | "cpu") => median(ten.map((each, round) => ratio(each[key], none[round][key])));
    const msOf = (rounds: typeof none) => Math.round(median(rounds.map(({ ms }) => ms)));
    return [name, { "no rules, ms": msOf(none), "ten, ms": msOf(ten), ratio: ratioOf("ms"), "of CPU": ratioOf("cpu") }];
  });
  console.table(Object.fromEntries(rows));
  await Promise.all([kill(), nats.close()]);
}
