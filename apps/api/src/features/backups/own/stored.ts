// Headgate's own backup in the store: a dump, encrypted as a snapshot is. The secret key opens its label, which has its key.

import type { BackupSchedule } from "@headgate/shared";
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

const timeOf = (name: string) =>
  Date.parse((parseName(name)?.time ?? "").replace(/(.{4})(..)(..)T(..)(..)(..)/, "$1-$2-$3T$4:$5:$6."));

/** Of names in order: the newest `keep`, and the last of each of the newest `keep` periods, which a busy day must not push out. */
export function keptOf(names: string[], { everyMs, keep }: BackupSchedule, start: Date): string[] {
  const lastOfPeriod = new Map(names.map((name) => [Math.floor((timeOf(name) - start.getTime()) / everyMs), name]));
  return [...new Set([...[...lastOfPeriod.values()].slice(-keep), ...names.slice(-keep)])].sort();
}
