// Headgate's own backup in the store: a dump, encrypted as a snapshot is. The secret key opens its label, which has its key.

import type { Seal } from "../../../snapshots/index.ts";

export interface OwnLabel extends Seal {
  /** In base64. */
  key: string;
  /** The data key, which opens the labels of the streams' backups. In base64. */
  dataKey: string;
}

/** Several installations may share a store. */
export const prefixOf = (installationId: string) => `headgate-${installationId}-`;

/** One installation's names sort by time. */
export const nameOf = (installationId: string, at: Date) =>
  prefixOf(installationId) + at.toISOString().replace(/[-:.]/g, "");

export function parseName(name: string): { installationId: string; time: string } | undefined {
  const [, installationId, time] = /^headgate-(\w+)-(\d{8}T\d{9}Z)$/.exec(name) ?? [];
  return installationId && time ? { installationId, time } : undefined;
}
