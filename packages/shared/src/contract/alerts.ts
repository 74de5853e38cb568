// Apart from the schemas, so that the console can use these without loading zod.

/** What can be wrong with a tenant. Of findings with one severity, those whose code is first here come first. */
export const HEALTH_CODES = [
  "unreachable",
  "unfinished-copy",
  "replica-down",
  "near-limit",
  "consumer-overtaken",
  "consumer-stuck",
  "copy-stalled",
  "backup-late",
  "consumer-lag",
  "credentials-expiring",
] as const;
export type HealthCode = (typeof HEALTH_CODES)[number];

export const HEALTH_TITLES: Record<HealthCode, string> = {
  unreachable: "Server unreachable",
  "unfinished-copy": "Unfinished copy",
  "replica-down": "Replica down",
  "near-limit": "Near a limit",
  "consumer-overtaken": "Consumer overtaken",
  "consumer-stuck": "Consumer stuck",
  "copy-stalled": "Copy stalled",
  "backup-late": "Backup late or failed",
  "consumer-lag": "Consumer behind",
  "credentials-expiring": "Credentials expiring",
};

/** Each is set in place of its code, and turns that on or off. */
export const THRESHOLDS = {
  fill: { code: "near-limit", default: 0.8, help: "The share of a limit, up to 1, at which near-limit is raised." },
  lag: { code: "consumer-lag", default: 10_000, help: "The backlog above which consumer-lag is raised." },
} as const satisfies Record<string, { code: HealthCode; default: number; help: string }>;
export type Threshold = keyof typeof THRESHOLDS;

/** One layer of `alerts`, or several spread over each other. A code that it leaves out is on. */
export type Alerts = Partial<Record<Threshold, number> & Record<HealthCode, boolean>>;
