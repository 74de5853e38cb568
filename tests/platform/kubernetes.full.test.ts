// The chart is rendered, and what it renders is run as two replicas. No cluster is involved.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { ROOT } from "../../scripts/bundle.ts";
import { http, newSecretKey, runHeadgate, startHeadgate, temporaryFolder } from "../support/headgate.ts";
import { newToken, newUser } from "../support/people.ts";
import { startPostgres } from "../support/postgres.ts";

const SECRETS = ["databaseUrl", "secretKey", "adminToken"].map((name) => `secrets.${name}.name=headgate`);
const VALUES = ["image.repository=example/headgate", ...SECRETS];
const helm = (verb, values) =>
  execFileSync("helm", [...verb, join(ROOT, "deploy/helm/headgate"), ...values.map((value) => `--set=${value}`)], {
    encoding: "utf8",
    stdio: "pipe",
  });
const render = (values) =>
  Object.fromEntries(
    parseAllDocuments(helm(["template", "prod"], values)).map((each) => [each.get("kind"), each.toJS()]),
  );

test("the chart passes its linter, and names the value that is missing or is a secret", () => {
  expect(helm(["lint", "--strict"], VALUES)).toContain("0 chart(s) failed");
  const { Deployment, Service, PodDisruptionBudget } = render(VALUES);
  const { labels } = Deployment.spec.template.metadata;
  expect([Service.spec.selector, PodDisruptionBudget.spec.selector.matchLabels]).toEqual([labels, labels]);
  expect(() => render(VALUES.slice(0, -1))).toThrow(/Set secrets.adminToken.name/);
  expect(() => render([...VALUES, "settings.HEADGATE_SECRET_KEY=x"])).toThrow(/is a secret/);
  const [moved] = render([...VALUES, "settings.HEADGATE_PORT=8000"]).Deployment.spec.template.spec.containers;
  expect(moved.ports).toEqual([{ name: "http", containerPort: 8000 }]);
});

test("replicas start from the chart's files, answer its probes, and share their limits", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const token = "the-admin-token-from-a-mounted-file";
  const { HEADGATE_DATABASE_URL: url } = await postgres.createDatabase();
  const secret = { "database-url": url, "secret-key": newSecretKey(), "admin-token": token };
  const { containers, volumes } = render([...VALUES, "settings.HEADGATE_RATE_LIMIT=20"]).Deployment.spec.template.spec;
  const folder = temporaryFolder();
  for (const { key, path } of volumes[0].projected.sources.flatMap((source) => source.secret.items))
    writeFileSync(join(folder, path), `${secret[key]}\r\n`);
  const mounted = ({ name, value }) => [name, name.endsWith("_FILE") ? join(folder, basename(value)) : value];
  const env = { HEADGATE_ADMIN_TOKEN: "", ...Object.fromEntries(containers[0].env.map(mounted)) };

  const replicas = await Promise.all([startHeadgate({ env }), startHeadgate({ env })]);
  onTestFinished(() => Promise.all(replicas.map((each) => each.kill())));
  const [a, b] = replicas.map(({ url }) => ({ url, api: http(url, token) }));
  for (const probe of ["startupProbe", "livenessProbe", "readinessProbe"])
    expect((await fetch(a.url + containers[0][probe].httpGet.path)).status).toBe(200);

  const { email } = await newUser(a, { role: "viewer" });
  const viewer = await newToken(a, { role: "viewer" });
  for (let count = 0; count < 20; count++) await viewer.api.get("/tenants");
  const guess = ({ url }) => http(url).post("/session", { email, password: "not the password at all" });
  await Promise.all(Array.from({ length: 10 }, () => guess(a)));
  // Fewer tries than either limit, so the other replica cannot reach it by itself.
  const patiently = { interval: 1000, timeout: 8000 };
  await expect.poll(async () => (await http(b.url, viewer.token).get("/tenants")).status, patiently).toBe(429);
  await expect.poll(async () => (await guess(b)).status, patiently).toBe(429);

  const refusal = async (more) => (await runHeadgate(["serve"], { ...env, ...more })).stderr;
  expect(await refusal({ HEADGATE_SECRET_KEY: newSecretKey() })).toMatch(
    /Both HEADGATE_SECRET_KEY and HEADGATE_SECRET_KEY_FILE/,
  );
  expect(await refusal({ HEADGATE_SECRET_KEY_FILE: join(folder, "absent") })).toMatch(
    /HEADGATE_SECRET_KEY_FILE: Cannot read/,
  );
});
