import {
  type Candidate,
  type Failure,
  fitsRecord,
  type ManagedRecord,
  originsOf,
  parseJson,
  type Recovery,
  type SnapshotCause,
} from "@headgate/shared";
import pMap from "p-map";
import { OF_STREAMS, unexpired } from "./rows.ts";
import { asOf, contentsOf, type SnapshotRow, type Snapshots } from "./snapshots.ts";
import { SnapshotFailure } from "./store/store.ts";

const LOOKS_AT_ONCE = 8;
/** A copy's newest may be ahead of its origin's. */
const MOST_FOR_A_COPY = 4;

type Found = Pick<Recovery, "candidates" | "unusable" | "unanswered">;

/** The newest snapshots of these streams that are in the store, and were taken by `before`. */
export async function findCandidates(
  snapshots: Snapshots,
  tenantId: string,
  records: ManagedRecord[],
  before?: Date,
): Promise<Found> {
  const isInTime = (row: SnapshotRow) => !before || row.createdAt <= before || asOf(row) <= before;
  const rows = (await snapshots.rows.ofTenant(tenantId)).filter(isInTime);
  const byAddress = new Map<string, SnapshotRow[]>();
  for (const row of rows.sort((a, b) => Number(asOf(b)) - Number(asOf(a))))
    byAddress.set(row.address, [...(byAddress.get(row.address) ?? []), row]);

  const found: Found = { candidates: {}, unusable: {}, unanswered: {} };
  let silence: string | undefined;
  const look = async (record: ManagedRecord) => {
    const { address } = record.definition;
    const own = byAddress.get(address);
    if (!own) return;
    try {
      // One silent store must not be waited for once for each stream.
      if (silence) throw new SnapshotFailure("snapshot-store", silence);
      const { candidates, faults } = await chooseAmong(snapshots, own, record, before);
      found.candidates[address] = candidates;
      if (faults.length > 0) found.unusable[address] = faults;
    } catch (error) {
      if (!(error instanceof SnapshotFailure)) throw error;
      found.unanswered[address] = silence = error.message;
    }
  };
  await pMap(records, look, { concurrency: LOOKS_AT_ONCE });
  return found;
}

async function chooseAmong(snapshots: Snapshots, rows: SnapshotRow[], record: ManagedRecord, before?: Date) {
  const wanted = originsOf(record.readBack).length > 0 ? MOST_FOR_A_COPY : 1;
  const [candidates, faults]: [Candidate[], string[]] = [[], []];
  for (const row of rows) {
    const contents = contentsOf(row);
    if (!fitsRecord(contents, record)) continue;
    const time = (before && before < asOf(row) ? before : asOf(row)).toISOString();
    const fault = row.error ? damageIn(row.error) : await snapshots.glanceAt(row);
    if (!fault) candidates.push({ id: row.id, cause: row.cause as SnapshotCause, asOf: time, contents });
    else if (candidates.length === 0) faults.push(`Snapshot ${row.id}, as of ${time}, ${fault}.`);
    if (candidates.length === wanted) break;
  }
  return { candidates, faults };
}

const damageIn = (error: string) => parseJson<Failure>(error).detail.replace(/^The snapshot |\.$/g, "");

/** A sentence that names the snapshot to use in place of a damaged one. */
export async function offerEarlier(snapshots: Snapshots, damaged: SnapshotRow): Promise<string> {
  const { tenantId, address, createdAt } = damaged;
  const rows = await snapshots.platform.db.snapshot.findMany({
    where: {
      tenantId,
      address,
      status: "ready",
      error: null,
      createdAt: { lt: createdAt },
      ...OF_STREAMS,
      ...unexpired(),
    },
    orderBy: { createdAt: "desc" },
  });
  for (const row of rows) {
    if (await snapshots.glanceAt(row).catch(() => "unknown")) continue;
    return `The one before it is ${row.id}, as of ${asOf(row).toISOString()}.`;
  }
  return "It has none before it.";
}
