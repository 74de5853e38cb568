// Folders that are valid, and are most likely not what was meant.
import { equal, formatCount, listSome } from "@headgate/shared";
import { invalidAt } from "../../http/index.ts";
import type { TenantState } from "../../state/index.ts";
import type { Comparison } from "./comparison.ts";
import { settingsOf } from "./connections.ts";
import type { TenantFiles } from "./read.ts";

/** So many tenants can always be offboarded at once. Beyond that, most of the fleet has to stay. */
const FEW = 2;

export function refuseWrongFolder(isEmpty: boolean, leaving: string[], stored: number): void {
  if (isEmpty)
    throw invalidAt("/folder", "The folder has no document. Check its path, or write it with: headgate export --dir");
  const staying = stored - leaving.length;
  if (leaving.length === 0 || (staying > 0 && leaving.length <= Math.max(FEW, staying))) return;
  const detail = `The folder lacks ${formatCount(leaving.length)} of the ${formatCount(stored, "tenant")} (${listSome(leaving)}), so it may be the wrong one, and nothing is pruned. If they are to go, offboard at most half at a time, and the last with: headgate destroy`;
  throw invalidAt("/folder/prune", detail);
}

/** A renamed folder would delete the tenant's data, and then start it again empty. */
export function refuseRenaming(
  arriving: TenantFiles[],
  leaving: Pick<TenantState, "slug" | "profiles">[],
  comparison: Comparison,
): void {
  for (const { tenant, connections } of arriving) {
    const twin = leaving.find(({ profiles }) =>
      [...profiles].some(([name, profile]) => equal(settingsOf(profile), connections.get(name)?.value.settings)),
    );
    if (!twin) continue;
    const detail = `This new tenant has the connection of ${twin.slug}, which would be offboarded with all its data. A slug cannot change: put the folder's name back, and set name in this file. If they are two customers, add one and remove the other in separate commits.`;
    comparison.refuse(tenant, [{ pointer: "", line: 1, detail }]);
  }
}
