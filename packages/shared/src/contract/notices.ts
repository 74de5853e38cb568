import type { Blocker, Warning } from "./plan.ts";

/** An outage blocks each of its resources in the same words. It is one problem, with `addresses`. */
export function groupNotices<T extends Blocker | Warning>(notices: readonly T[]): (T & { addresses: string[] })[] {
  const groups = new Map<string, T & { addresses: string[] }>();
  for (const notice of notices) {
    const key = [notice.code, notice.detail, notice.document, notice.line ?? notice.pointer].join("\n");
    const group = groups.get(key) ?? { ...notice, addresses: [] };
    if (notice.address) group.addresses.push(notice.address);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Marks words as one tenant's, where they stand for several. */
export const saidOf = (slug: string, detail: string) =>
  detail.startsWith(`For ${slug}: `) ? detail : `For ${slug}: ${detail}`;
