import { stringifyJson } from "@headgate/shared";
import type { Tx } from "../platform/index.ts";

export interface AuditEvent {
  actor: { name: string; person?: string; address?: string; requestId?: string };
  /** `THING.VERB`, such as `manifest.update`. */
  action: string;
  /** The slug. */
  tenant?: string;
  /** Such as `manifest/orders`. */
  target?: string;
  detail?: string;
  /** Stored as given, for good: leave every secret out. */
  before?: unknown;
  after?: unknown;
}

/** Call it in the transaction that makes the change, so that neither stands without the other. */
export async function record(tx: Tx, ...events: AuditEvent[]): Promise<void> {
  await tx.auditEntry.createMany({ data: events.map(toRow) });
}

function toRow({ actor: { name, person, address, requestId }, before, after, ...event }: AuditEvent) {
  const text = (value: unknown) => (value === undefined || value === null ? null : stringifyJson(value));
  return { ...event, actor: name, person, address, requestId, before: text(before), after: text(after) };
}
