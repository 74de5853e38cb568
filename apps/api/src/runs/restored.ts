import type { Failure } from "@headgate/shared";
import { type RunnablePlan, rulesOf, stale } from "../plans/index.ts";
import { failureOf, offerEarlier, reporter, type SnapshotRow } from "../snapshots/index.ts";
import type { Services } from "../state/index.ts";
import type { Journal } from "./journal.ts";

/** Holds the snapshots that a plan restores, and reads them through, so that a damaged one changes not even a document. */
export async function checkRestored(
  { snapshots }: Services,
  journal: Journal,
  runId: string,
  { purpose, steps, mode, preconditions }: RunnablePlan,
): Promise<Failure | undefined> {
  if (!rulesOf(purpose).readsSnapshots) return undefined;
  const wanted = steps.flatMap(({ writes }, index) =>
    writes.flatMap((write) =>
      (write.op === "restore" || write.op === "republish") && write.snapshotId ? { index, id: write.snapshotId } : [],
    ),
  );
  const held = await Promise.all(wanted.map(({ id }) => snapshots.rows.hold({ id, runId })));
  const gone = wanted.find((_, at) => !held[at]);
  if (gone) return stale(`Snapshot ${gone.id} has expired, or has been deleted.`);
  // A plan has evidence only where the accounts hold no stream. Nothing can be harmed there, and a restore finds damage too.
  if (mode === "recover" && preconditions.evidence) return undefined;

  async function check(index: number, row: SnapshotRow): Promise<Failure[]> {
    try {
      await snapshots.examine(
        row,
        reporter((facts) => journal.note({ facts: [[index, facts]] })),
      );
      journal.note({ facts: [[index, { transfer: null }]] });
      return [];
    } catch (error) {
      const failure = failureOf(
        "restore-failed",
        `Nothing was changed, because of snapshot ${row.id} of ${row.address}.`,
        error,
      );
      if (failure.code === "snapshot-damaged") {
        const next = mode === "recover" ? " Plan the recovery again to go on without it." : "";
        failure.detail += ` ${await offerEarlier(snapshots, row)}${next}`;
      }
      journal.note({ ended: [[index, "failed", failure]] });
      return [failure];
    }
  }
  const rows = await Promise.all(wanted.map(({ id }) => snapshots.rows.byId(id)));
  // All are read, so that the next plan knows of every damaged one.
  const failures = await Promise.all(wanted.map(({ index }, at) => check(index, rows[at] as SnapshotRow)));
  return failures.flat()[0];
}
