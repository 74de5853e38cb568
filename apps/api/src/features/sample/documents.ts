export const SETTINGS = {
  defaultLabels: { managed_by: "headgate", customer: "${tenant.slug}" },
  variables: { tier: "free" },
};

export const OPERATOR = "sample";

const ACCOUNT = `# Each tenant's NATS account, with the limits of its tier, and a user for its applications.
variables:
  tiers:
    free: { connections: 50, disk: 256MiB, streams: 20 }
    pro: { connections: 200, disk: 1GiB, streams: 50 }
    enterprise: { connections: 1000, disk: 4GiB, streams: 200 }
resources:
  - kind: account
    name: main
    config:
      limits:
        conn: \${vars.tiers[vars.tier].connections}
        disk_storage: \${vars.tiers[vars.tier].disk}
        streams: \${vars.tiers[vars.tier].streams}

  - kind: user
    name: app
    config:
      pub:
        allow: ["orders.>", "payments.>", "refunds.>", "clicks.>", "prices.>", "$KV.>", "$JS.>"]
      sub:
        allow: ["_INBOX.>"]
`;

const SHOP = `# What every customer of the shop gets.
variables:
  regions: [eu, us]
  retention: 30d
defaultLabels: { team: shop }
resources:
  # One stream for each region. The licence decides which of them are protected.
  - kind: stream
    forEach: \${vars.regions}
    when: \${each.key == "eu" || vars.tier != "free"}
    name: ORDERS_\${each.key}
    config:
      subjects: ["orders.\${each.key}.>"]
      max_age: \${vars.retention}
      max_bytes: 64MiB
    labels: { role: orders }
    protect: \${each.key == "eu" || vars.tier != "free"}

  # Its sources follow the labels, so a new region joins by itself.
  - kind: stream
    name: ALL_ORDERS
    config:
      sources:
        - select: { labels: { role: orders } }

  - kind: consumer
    stream: ALL_ORDERS
    name: billing
    config: { ack_wait: 1m }

  - kind: kv
    name: carts
    config: { history: 5, ttl: 7d }
    backingStream:
      config: { duplicate_window: 30s }
      labels: { backup: nightly }
`;

const ANALYTICS = `# An add-on, which Umbrella has just ordered.
variables:
  channels: [web, app]
defaultLabels: { team: analytics }
resources:
  - kind: stream
    forEach: \${vars.channels}
    name: CLICKS_\${each.key}
    config:
      subjects: ["clicks.\${each.key}.>"]

  # One fixed source, and one for each channel.
  - kind: stream
    name: FUNNEL
    config:
      sources:
        - name: ALL_ORDERS
        - forEach: \${vars.channels}
          item: { name: "CLICKS_\${each.key}" }

  # The plan that creates this bucket also imports its backing stream.
  - kind: kv
    name: visitors
    config: { ttl: 30m }
    backingStream:
      config: { duplicate_window: 10s }

  - kind: object-store
    name: reports
`;

export const BLUEPRINTS = { account: ACCOUNT, shop: SHOP, analytics: ANALYTICS };

const payments = (limits: string, more = "") => `defaultLabels: { team: payments }
resources:
  - kind: stream
    name: PAYMENTS
    config:
      subjects: ["payments.>"]
${limits}
    protect: true

  - kind: consumer
    stream: PAYMENTS
    name: ledger
    config: { max_deliver: 5 }
${more}`;

const PAYMENTS = payments("      max_age: 90d\n      max_msgs: 100000");

const REFUNDS = `
  - kind: stream
    name: REFUNDS
    config:
      subjects: ["refunds.>"]
      max_age: 365d

  # Joins the sources of a stream that the blueprint defines.
  - kind: source
    stream: ALL_ORDERS
    name: REFUNDS
`;

const DEDICATED = `resources:
  # This customer's own server is still being built, so a run waits for it. To play its
  # arrival, give the connection "dedicated" the sample's NATS address.
  - kind: stream
    name: EVENTS
    connection: dedicated
    config:
      subjects: ["events.>"]

  # The customer's application creates this one. Headgate adopts it when it appears.
  - kind: stream
    name: UPLOADS
    connection: dedicated
    adopt: only
    labels: { backup: weekly }
`;

const SHARED_PRICES = `resources:
  # These tenants may copy it. Headgate writes the exports and the imports.
  - kind: stream
    name: PRICES
    config:
      subjects: ["prices.>"]
    shareWith: [acme, globex]
`;

const COPIED_PRICES = `resources:
  - kind: stream
    name: PRICES
    config:
      mirror: { name: PRICES, tenant: catalog }
`;

const FULFILMENT = `resources:
  # A queue that refuses orders when it is full, as it is now.
  - kind: stream
    name: ORDERS
    config:
      subjects: ["orders.>"]
      retention: workqueue
      max_msgs: 200
      discard: new

  # It takes one order at a time, and cannot read the one in front.
  - kind: consumer
    stream: ORDERS
    name: packing
    config: { max_ack_pending: 1 }
    alerts: { lag: 100 }
`;

/** Accounts that Headgate did not make, each with a stream that its application made. */
export const NSC_ACCOUNTS = {
  toAdopt: { name: "hooli", stream: { name: "VIDEOS", subjects: ["videos.>"] } },
  dedicated: { name: "umbrella-dedicated", stream: { name: "UPLOADS", subjects: ["uploads.>"] } },
};

export interface SampleTenant {
  slug: string;
  tenant: object;
  /** Applied at the first start. */
  manifests: Record<string, string>;
  /** How many messages go to each subject then. */
  messages: Record<string, number>;
  /** Saved afterwards, and left for the user to review. */
  waiting: { manifests?: Record<string, string>; tenant?: object };
  /** Published before those, and refused by this consumer each time that it gets it. */
  poison?: { subject: string; body: string; consumer: string };
  /** It has the pending profile "dedicated". */
  dedicated?: true;
}

export const HUB: SampleTenant = {
  slug: "catalog",
  tenant: { name: "Catalog", blueprints: ["account"] },
  manifests: { prices: SHARED_PRICES },
  messages: { "prices.changed": 40 },
  waiting: {},
};

export const TENANTS: SampleTenant[] = [
  {
    slug: "acme",
    tenant: { name: "Acme", blueprints: ["account", "shop"], variables: { tier: "pro" } },
    manifests: { payments: PAYMENTS, prices: COPIED_PRICES },
    messages: { "orders.eu.created": 120, "orders.us.created": 80, "payments.captured": 150, "$KV.carts.cart-1042": 3 },
    waiting: { manifests: { payments: payments("      max_age: 180d\n      max_msgs: 250000", REFUNDS) } },
  },
  {
    slug: "globex",
    tenant: {
      name: "Globex",
      blueprints: ["account", "shop"],
      variables: { tier: "enterprise" },
      defaultLabels: { support: "gold" },
    },
    manifests: { payments: PAYMENTS },
    messages: { "orders.eu.created": 60, "orders.us.created": 240, "payments.captured": 400 },
    // Blocked: it would discard messages of a protected stream.
    waiting: { manifests: { payments: payments("      max_age: 90d\n      max_msgs: 100") } },
  },
  {
    slug: "initech",
    tenant: { name: "Initech", blueprints: ["account", "shop"], variables: { tier: "pro" } },
    manifests: {},
    messages: { "orders.eu.created": 45, "orders.us.created": 32 },
    // A licence downgrade: the limits fall, one region goes, and the other stays protected.
    waiting: { tenant: { variables: { tier: "free" } } },
  },
  {
    slug: "umbrella",
    tenant: { name: "Umbrella", blueprints: ["account", "shop"] },
    manifests: {},
    messages: { "orders.eu.created": 12 },
    waiting: { manifests: { dedicated: DEDICATED }, tenant: { blueprints: ["account", "shop", "analytics"] } },
    dedicated: true,
  },
  {
    slug: "stark",
    tenant: { name: "Stark", blueprints: ["account"] },
    manifests: { fulfilment: FULFILMENT },
    poison: { subject: "orders.eu.created", body: '{"id":999,"cents":"free"}', consumer: "ORDERS.packing" },
    messages: { "orders.eu.created": 139, "orders.test.created": 60 },
    waiting: {},
  },
];
