import { stringifyJson } from "@headgate/shared";
import { Prisma, selectRows, type Tx } from "../platform/index.ts";

export interface AuditEvent {
  actor: { name: string; person?: string; tokenId?: string; address?: string; requestId?: string; ref?: string | null };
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

const COLUMNS = Prisma.raw(
  "actor, person, token_id, address, request_id, ref, action, tenant, target, detail, before, after",
);

/** Call it in the transaction that makes the change, so that neither stands without the other. */
export async function audit(tx: Tx, ...events: AuditEvent[]): Promise<void> {
  if (events.length > 0) await tx.$executeRaw(auditStatement(events));
}

/** For a part of a larger statement. `condition` may read each event's `position`, which counts from 1. */
export function auditStatement(events: AuditEvent[], condition = Prisma.sql`true`): Prisma.Sql {
  const columns = [
    ...(["name", "person", "tokenId", "address", "requestId", "ref"] as const).map((key) =>
      events.map(({ actor }) => actor[key]),
    ),
    ...(["action", "tenant", "target", "detail"] as const).map((key) => events.map((event) => event[key])),
    ...(["before", "after"] as const).map((key) => events.map((event) => asText(event[key]))),
  ];
  // Prisma would compile a query for each number of rows, which costs more than storing them.
  const rows = selectRows([
    ["int", events.map((_, index) => index + 1)],
    ...columns.map((values): [string, unknown[]] => ["text", values.map((value) => value ?? null)]),
  ]);
  return Prisma.sql`
    INSERT INTO audit_entries (${COLUMNS}) SELECT ${COLUMNS} FROM (${rows}) AS event (position, ${COLUMNS}) WHERE ${condition}`;
}

/** A `before` or `after` that is JSON already. */
export class JsonText {
  constructor(readonly text: string) {}
}

function asText(value: unknown): string | undefined {
  if (value instanceof JsonText) return value.text;
  return value === undefined || value === null ? undefined : stringifyJson(value);
}
