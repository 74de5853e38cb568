// Onboards customers from nothing: an account, a user and five streams each. Beside it, a bare client that signs the
// same JWT with Node's own Ed25519, pushes it, logs in and creates the streams. Each has a fresh server.
import { credsParts, keyFromSeed, keyOf } from "../apps/api/src/nats/nkey.ts";
import { newCreds, signClaims } from "../apps/api/src/nats/operator/jwt.ts";
import { ownTemplate } from "../apps/api/src/nats/operator/login.ts";
import { ok, startHeadgate } from "../tests/support/headgate.ts";
import { connect } from "../tests/support/nats.ts";
import { JETSTREAM, NO_LIMITS, startOperator } from "../tests/support/operator.ts";
import { startPostgres } from "../tests/support/postgres.ts";
import { streamsManifest, writeStreams } from "./bare.ts";
import { cpuOf, fromRest, inParallel, median, ratio } from "./measure.ts";

const TENANTS = Array.from({ length: Number(process.env.BENCH_TENANTS ?? 1000) }, (_, index) => `t${index}`);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const DATABASES = (process.env.BENCH_DATABASES ?? "embedded,postgres").split(",");
const [STREAMS, IN_FLIGHT] = [5, 64];
/** The prefix of an account's key. */
const ACCOUNT = 0;
const PERMISSIONS = { pub: { allow: ["s.>"] }, sub: { allow: ["_INBOX.>"] } };

async function bare() {
  const nats = await startOperator();
  const signer = keyFromSeed(nats.document.signingKey);
  const clients = [];
  const taken = await fromRest(() =>
    inParallel(TENANTS, IN_FLIGHT, async (name) => {
      const [{ publicKey: account }, admin, app] = [keyOf(ACCOUNT), keyOf(ACCOUNT), keyOf(ACCOUNT)];
      const scope = ({ publicKey: key }, role, template) => ({
        kind: "user_scope",
        key,
        role,
        template: { subs: -1, payload: -1, ...template },
      });
      const claims = {
        limits: { ...NO_LIMITS, ...JETSTREAM },
        signing_keys: [scope(admin, "admin", ownTemplate(undefined)), scope(app, "app", PERMISSIONS)],
      };
      await nats.system.request(
        "$SYS.REQ.CLAIMS.UPDATE",
        signClaims({ sub: account, name, nats: claims }, "account", signer),
        { timeout: 60_000 },
      );
      const { creds } = await newCreds({ account, signer: admin, name: "admin" });
      const { jwt, seed } = credsParts(creds);
      const user = keyFromSeed(seed);
      const authenticator = (nonce) => ({ jwt, nkey: user.publicKey, sig: user.sign(nonce).toString("base64url") });
      const client = await connect({
        servers: nats.document.servers,
        authenticator,
        timeout: 60_000,
        inboxPrefix: "_INBOX.headgate",
        noAsyncTraces: true,
      });
      clients.push(client);
      await writeStreams(client, "CREATE", STREAMS, name);
    }),
  );
  await Promise.all(clients.map((client) => client.close()));
  await nats.close();
  return taken;
}

async function ours(env) {
  const [nats, headgate] = await Promise.all([startOperator(), startHeadgate({ env })]);
  const { api, pid } = headgate;
  const operator = await nats.register(api);
  const { variables, resources } = streamsManifest(STREAMS);
  const access = [
    { kind: "account", name: "main" },
    { kind: "user", name: "app", config: PERMISSIONS },
  ];
  await ok(
    api.put("/blueprints/main", {
      variables,
      defaultLabels: { team: "${tenant.slug}" },
      resources: [...access, ...resources],
    }),
  );
  await inParallel(TENANTS, 8, async (slug) => {
    await ok(api.put(`/tenants/${slug}`, { blueprints: ["main"] }));
    await ok(api.put(`/tenants/${slug}/connections/default`, { operator }));
  });
  const cpuBefore = cpuOf(pid);
  const taken = await fromRest(async () => {
    const { id } = await ok(api.post("/fleet/plans", {}));
    const { status } = await ok(api.post(`/fleet/plans/${id}/apply?wait=600`, {}));
    if (status !== "succeeded") throw new Error(`The rollout is ${status}.`);
  });
  const cpu = cpuOf(pid) - cpuBefore;
  const made = (await nats.accountKeys()).length - 1;
  if (made !== TENANTS.length) throw new Error(`${made} accounts were made.`);
  await Promise.all([headgate.kill(), nats.close()]);
  return { taken, cpu };
}

export async function run() {
  const postgres = await startPostgres({ durable: true });
  const rows = {};
  for (const database of DATABASES) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      // The machine's speed drifts, so rounds take turns at going first.
      const early = round % 2 === 0 ? await bare() : undefined;
      const own = await ours(database === "postgres" ? await postgres.createDatabase() : {});
      rounds.push({ ...own, baseline: early ?? (await bare()) });
    }
    const of = (read) => median(rounds.map(read));
    rows[database] = {
      "bare ms": Math.round(of(({ baseline }) => baseline)),
      "plan and apply ms": Math.round(of(({ taken }) => taken)),
      "its CPU ms": of(({ cpu }) => cpu),
      ratio: of(({ taken, baseline }) => ratio(taken, baseline)),
      rounds: rounds.map(({ taken, baseline }) => ratio(taken, baseline)).join(" "),
    };
  }
  console.table(rows);
  await postgres.stop();
}
