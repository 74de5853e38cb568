import { isInArchive, isUsersConsumer, listSome, type StreamBackups } from "@headgate/shared";
import type { Db } from "../../platform/index.ts";
import { contentsOf } from "../../snapshots/index.ts";

/** Gives each good backup that lacks a consumer a note that says so. */
export async function notingLeftOut(db: Db, items: StreamBackups[]): Promise<StreamBackups[]> {
  const ids = items.flatMap(({ status, snapshotId }) => (status === "ok" && snapshotId) || []);
  const rows = new Map((await db.snapshot.findMany({ where: { id: { in: ids } } })).map((row) => [row.id, row]));
  return items.map((item) => {
    const row = rows.get(item.snapshotId ?? "");
    if (!row) return item;
    const { archive, config, consumers, version } = contentsOf(row);
    const names = consumers
      .filter((each) => isUsersConsumer(each.config) && !isInArchive(archive, config, each.config))
      .map(({ name }) => name);
    const detail = `NATS ${version} leaves out consumers with mem_storage or fewer replicas than their stream, so these would lose their positions: ${listSome(names)}.`;
    return names.length > 0 ? { ...item, detail } : item;
  });
}
