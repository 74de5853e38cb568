// The tests check each of these against its schema, and send the requests to a running Headgate.
import {
  emptySummary,
  type FleetPlan,
  type Plan,
  type Problem,
  type Rollout,
  type Run,
  type Snapshot,
} from "@headgate/shared";

const MANIFEST = {
  variables: { retention: "30d" },
  resources: [
    { kind: "stream", name: "ORDERS", config: { subjects: ["orders.>"], max_age: "${vars.retention}" }, protect: true },
    { kind: "consumer", stream: "ORDERS", name: "billing", config: { ack_wait: "1m" } },
  ],
};
const TENANT = { name: "Acme", variables: { tier: "pro" }, defaultLabels: { support: "gold" } };
const PROFILE = { servers: ["tls://nats.example.com:4222"], auth: { type: "user", user: "acme", password: "…" } };
const OPERATOR = { servers: PROFILE.servers, systemCreds: "-----BEGIN NATS USER JWT-----…", signingKey: "SO…" };
const DEPLOY = { draft: { manifests: { orders: MANIFEST } }, scope: { manifests: ["orders"] }, ref: "4f2a9c1" };
const FLEET_DRAFT = { settings: { defaultLabels: { env: "prod" } } };
const DRAFT_VERSION = { document: "blueprint/shop", revision: "r5d41402abc4b2a76b9719d911017c592" };
const POLICY = {
  rules: [
    {
      name: "replicated",
      where: 'resource.kind == "stream" && tenant.tags.env == "prod"',
      require: "resource.config.num_replicas >= 3",
      message: "Production streams need three replicas.",
    },
  ],
};
const PASSWORD = "a long passphrase";

/** By operation. */
export const REQUEST_EXAMPLES: Record<string, object> = {
  signIn: { email: "ops@example.com", password: PASSWORD },
  checkInvitation: { token: "the end of the link" },
  acceptInvitation: { token: "the end of the link", password: PASSWORD },
  changePassword: { currentPassword: PASSWORD, password: "another long passphrase" },
  inviteUser: { email: "ops@example.com", role: "operator", tenants: ["acme"] },
  patchUser: { role: "viewer" },
  putOperator: OPERATOR,
  patchOperator: { signingKey: "SO…" },
  checkOperator: {},
  exportFolder: {},
  addFolderPart: { files: { "tenants/acme/tenant.yaml": "name: Acme\n" } },
  adoptAccounts: { accounts: ["customer-*"] },
  issueCredential: { user: "app", name: "billing", expiresIn: "90d" },
  silenceFinding: { address: "consumer/ORDERS.billing", code: "consumer-lag", until: "2h", reason: "Backfill" },
  approvePlan: {},
  approveFleetPlan: {},
  createToken: { name: "deploy", role: "operator", tenants: ["acme"], manifests: ["orders"], expiresIn: "90d" },
  putSettings: { defaultLabels: { customer: "${tenant.slug}" }, variables: { tier: "free" } },
  beginUpload: {
    config: { name: "ORDERS", subjects: ["orders.>"], retention: "limits", storage: "file" },
    state: {
      messages: 2,
      bytes: 96,
      first_seq: 1,
      first_ts: "2027-01-31T12:00:00Z",
      last_seq: 2,
      last_ts: "2027-01-31T12:00:05Z",
    },
  },
  assignSnapshot: { tenant: "acme" },
  patchSettings: { requireApproval: "hazards" },
  putBlueprint: MANIFEST,
  patchBlueprint: { variables: { retention: "90d" } },
  putPolicy: POLICY,
  patchPolicy: { description: "What production needs." },
  tryPolicies: { policies: { production: POLICY } },
  createTenant: { slug: "acme", ...TENANT },
  putTenant: TENANT,
  patchTenant: { variables: { tier: "enterprise" }, defaultLabels: { support: null } },
  putManifest: MANIFEST,
  patchManifest: { defaultLabels: { team: "shop" } },
  putConnection: PROFILE,
  patchConnection: { auth: { password: "…" } },
  checkConnection: {},
  importResources: { format: "live", only: ["stream/ORDERS", "consumer/ORDERS.*"] },
  createPlan: DEPLOY,
  applyPlan: { acknowledge: ["data-loss:stream/CLICKS"] },
  planAndApply: DEPLOY,
  previewReach: { draft: FLEET_DRAFT },
  resolveDrift: { address: "stream/ORDERS", paths: ["max_age"], resolution: "revert" },
  createFleetPlan: { where: 'vars.tier != "free"', draft: FLEET_DRAFT },
  applyFleetPlan: { waves: [5, 50, 100] },
  planFleetAgain: { where: null },
  planMove: { to: "dedicated" },
  planMigration: { address: "stream/ORDERS" },
  finishVersion: DRAFT_VERSION,
  moveVersionBack: DRAFT_VERSION,
  takeSnapshot: { address: "stream/ORDERS" },
  restoreSnapshot: { ref: "undo 4f2a9c1" },
  putWebhook: { url: "https://hooks.example.com/headgate", events: ["run.failed", "drift.found"] },
  patchWebhook: { enabled: false },
};

const IDS = {
  plan: "0b6f2c1e-5d0a-4c57-9d43-7a1f3e8b2c90",
  run: "7c1d9e52-83b4-4a6f-b0e7-2f5a6c4d8e13",
  snapshot: "e3a84f07-19c2-4d5b-8a61-b94c0d7e2f35",
  fleetPlan: "52d0b7a9-6e41-4f83-a2c5-0c8e1b3f9d74",
  rollout: "a9f3c6d1-2b78-4e05-91d4-6d7b5e0a8c42",
};
const authored = { author: "deploy", createdAt: "2030-01-31T09:30:00.000Z" };
const endedAt = "2030-01-31T09:30:01.000Z";
const approval = { required: false, by: null, at: null };
const change: FleetPlan["groups"][0]["changes"][0] = {
  address: "stream/CLICKS",
  action: "update",
  deferred: false,
  fields: [{ path: "max_msgs", before: -1, after: 10, forcesReplace: false, drift: false }],
  hazards: [
    {
      code: "data-loss",
      messages: 90,
      affects: ["stored", "later"],
      recoverable: true,
      detail: "Lowering max_msgs to 10 discards 90 of 100 messages.",
    },
  ],
};

/** By schema. */
export const ANSWER_EXAMPLES = {
  Plan: {
    id: IDS.plan,
    tenant: "acme",
    status: "ready",
    summary: { ...emptySummary(), update: 1, unchanged: 7 },
    mode: "apply",
    ref: "4f2a9c1",
    ...authored,
    expiresAt: "2030-02-01T09:30:00.000Z",
    runId: null,
    runStatus: null,
    approval,
    changes: [
      {
        ...change,
        protected: false,
        protectedBy: null,
        effectiveLabels: { team: { value: "shop", origin: "manifest" } },
      },
    ],
    blockers: [],
    warnings: [],
  } satisfies Plan,
  Run: {
    id: IDS.run,
    planId: IDS.plan,
    tenant: "acme",
    status: "succeeded",
    error: null,
    ref: "4f2a9c1",
    ...authored,
    startedAt: authored.createdAt,
    endedAt,
    waitsUntil: null,
    progress: { done: 1, total: 1 },
    steps: [{ address: "stream/CLICKS", action: "update", status: "succeeded", error: null, snapshotId: IDS.snapshot }],
  } satisfies Run,
  FleetPlan: {
    id: IDS.fleetPlan,
    status: "ready",
    progress: { done: 1, total: 1 },
    summary: { ...emptySummary(), update: 1 },
    tenants: { total: 1, empty: 0, ready: 1, blocked: 0 },
    where: null,
    ref: null,
    ...authored,
    rolloutId: null,
    unapproved: [],
    approval,
    groups: [{ tenants: ["acme"], status: "ready", changes: [change], blockers: [] }],
    plans: { acme: IDS.plan },
    warnings: [],
  } satisfies FleetPlan,
  Rollout: {
    id: IDS.rollout,
    fleetPlanId: IDS.fleetPlan,
    status: "succeeded",
    ...authored,
    endedAt,
    tenants: { acme: "succeeded" },
    waves: [["acme"]],
    runs: { acme: IDS.run },
    reasons: {},
    progress: { done: 1, total: 1 },
    ahead: [],
    finishedBy: null,
    advice: null,
    advisesAgain: false,
  } satisfies Rollout,
  Snapshot: {
    id: IDS.snapshot,
    tenant: "acme",
    address: "stream/CLICKS",
    stream: "CLICKS",
    connection: "default",
    status: "ready",
    cause: "update",
    messages: 100,
    bytes: 7100,
    storedBytes: 2900,
    consumers: 1,
    serverVersion: "2.15.1",
    runId: IDS.run,
    ...authored,
    expiresAt: "2030-02-07T09:30:00.000Z",
    asOf: "2030-01-31T09:30:00.000Z",
    error: null,
  } satisfies Snapshot,
  Installation: { standbySince: null },
  Problem: {
    type: "about:blank",
    title: "Not Found",
    status: 404,
    code: "not-found",
    detail: 'There is no tenant "acme".',
  } satisfies Problem,
};
