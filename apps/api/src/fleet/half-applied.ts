import { formatCount, parseJson } from "@headgate/shared";
import type { OutlineEntry } from "../plans/index.ts";
import type { Tx } from "../platform/index.ts";
import { type Entry, Progress } from "../runs/index.ts";

/** What these cancelled runs had done, by id. One that left its tenant untouched is not listed. */
export async function doneBeforeCancel(tx: Tx, runIds: string[]): Promise<Map<string, string>> {
  const done = new Map<string, string>();
  if (runIds.length === 0) return done;
  const runs = await tx.$queryRaw<{ id: string; outline: string; entries: string[] }[]>`
    SELECT runs.id::text, plans.outline, ARRAY(SELECT body FROM run_entries WHERE run_id = runs.id ORDER BY seq) AS entries
    FROM runs JOIN plans ON plans.id = runs.plan_id WHERE runs.id = ANY(${runIds}::uuid[]) AND runs.checked`;
  for (const { id, outline, entries } of runs) {
    const { ended } = new Progress(entries.map((body) => parseJson<Entry>(body)));
    const statuses = parseJson<OutlineEntry[]>(outline).map(([, , step]) => ended.get(step)?.status);
    const made = statuses.filter((status) => status === "succeeded").length;
    // Such a step may have changed something too, as a replace does that has deleted.
    const broken = statuses.filter((status) => status === "failed" || status === "unknown").length;
    if (made + broken === 0) continue;
    const more = broken > 0 ? ` ${formatCount(broken)} had failed, or got no answer.` : "";
    const share = `${formatCount(made)} of its ${formatCount(statuses.length, "change")}`;
    done.set(id, `Its run was cancelled when it had made ${share}.${more}`);
  }
  return done;
}
