// Apart from the schemas, so that the console can use these without loading zod.

export const BACKUP_KEYS = {
  every: { default: "24h", help: "How often it is backed up." },
  keep: { default: 7, help: "How many backups are kept." },
} as const;

export interface BackupSchedule {
  everyMs: number;
  keep: number;
}

export const DEFAULT_SCHEDULE: BackupSchedule = { everyMs: 24 * 60 * 60_000, keep: BACKUP_KEYS.keep.default };

/** One layer of `backup`, or several spread over each other. */
export interface BackupRule extends Partial<BackupSchedule> {
  on: boolean;
}

/** The layers come weakest first. Undefined if they ask for no backups. */
export function scheduleOf(...layers: (BackupRule | undefined)[]): BackupSchedule | undefined {
  const { on, ...schedule }: BackupRule & BackupSchedule = Object.assign({ on: false, ...DEFAULT_SCHEDULE }, ...layers);
  return on ? schedule : undefined;
}

export const overBackup = (weaker: BackupRule | undefined, stronger: BackupRule | undefined) =>
  stronger ? { ...weaker, ...stronger } : weaker;
