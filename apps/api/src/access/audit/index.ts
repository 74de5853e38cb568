import { stringifyJson } from "@headgate/shared";
import { arrayOf, type Tx } from "../../platform/index.ts";

export interface AuditEvent {
  actor: { name: string; person?: string; tokenId?: string; address?: string; requestId?: string };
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
async function record(tx: Tx, ...events: AuditEvent[]): Promise<void> {
  const column = (read: (event: AuditEvent) => string | undefined) => events.map((event) => read(event) ?? null);
  const [before, after] = [column((event) => asText(event.before)), column((event) => asText(event.after))];
  // Prisma would compile a query for each number of rows, which costs more than storing them.
  await tx.$executeRaw`
    INSERT INTO audit_entries (actor, person, token_id, address, request_id, action, tenant, target, detail, before, after)
    SELECT * FROM unnest(
      ${column(({ actor }) => actor.name)}::text[], ${column(({ actor }) => actor.person)}::text[],
      ${column(({ actor }) => actor.tokenId)}::text[],
      ${column(({ actor }) => actor.address)}::text[], ${column(({ actor }) => actor.requestId)}::text[],
      ${column(({ action }) => action)}::text[], ${column(({ tenant }) => tenant)}::text[],
      ${column(({ target }) => target)}::text[], ${column(({ detail }) => detail)}::text[],
      ${arrayOf("text", before)}, ${arrayOf("text", after)})`;
}

const asText = (value: unknown) => (value === undefined || value === null ? undefined : stringifyJson(value));

export const audit = { record };
