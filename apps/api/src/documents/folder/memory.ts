// What a folder last gave for each document.
import { hash } from "node:crypto";
import { type Json, parseJson, stringifyJson } from "@headgate/shared";
import { batched, type Db, selectRows, type Tx } from "../../platform/index.ts";

/** A file, as it is remembered. */
export interface Given {
  path: string;
  tenantId?: string;
  text: string;
  value: Json;
}

const ROWS_AT_ONCE = 500;

export const digestOf = (text: string) => hash("sha256", text, "base64url").slice(0, 22);

/** An export is remembered only where nothing is yet, so that it cannot hide an edit from the folder that is in use. */
export async function remember(tx: Tx, files: Given[], applied?: { ref: string | null }): Promise<void> {
  for (let at = 0; at < files.length; at += ROWS_AT_ONCE) {
    const some = files.slice(at, at + ROWS_AT_ONCE);
    const rows = selectRows([
      ["text", some.map(({ path }) => path)],
      ["uuid", some.map(({ tenantId }) => tenantId ?? null)],
      ["text", some.map(({ text }) => text)],
      ["text", some.map(({ text }) => digestOf(text))],
      ["text", some.map(({ value }) => stringifyJson(value))],
    ]);
    await tx.$executeRaw`
      INSERT INTO folder_files (path, tenant_id, text, digest, value, ref, applied_at)
      SELECT given.*, ${applied?.ref ?? null}::text, CASE WHEN ${applied !== undefined}::boolean THEN now() END
      FROM (${rows}) AS given (path, tenant_id, text, digest, value)
      WHERE given.tenant_id IS NULL OR EXISTS (SELECT FROM tenants WHERE id = given.tenant_id)
      ON CONFLICT (path) DO UPDATE SET text = excluded.text, digest = excluded.digest, value = excluded.value,
        ref = excluded.ref, applied_at = excluded.applied_at
      WHERE excluded.applied_at IS NOT NULL`;
  }
}

export async function forget(tx: Tx, paths: string[]): Promise<void> {
  if (paths.length > 0) await tx.folderFile.deleteMany({ where: { path: { in: paths } } });
}

/** The memory as one plan reads it. Most files are unchanged, and for those a digest is enough. */
export async function readMemory(db: Db) {
  const [row] = await db.$queryRaw<{ digests: string | null }[]>`
    SELECT json_object_agg(path, digest)::text AS digests FROM folder_files WHERE applied_at IS NOT NULL`;
  const digests = new Map(Object.entries<string>(JSON.parse(row?.digests ?? "{}")));
  return {
    hasApplied: (path: string, text: string) => digests.get(path) === digestOf(text),
    valueAt: batched(async (paths: string[]) => {
      const rows = await db.folderFile.findMany({
        where: { path: { in: paths } },
        select: { path: true, value: true },
      });
      const values = new Map(rows.map(({ path, value }) => [path, parseJson(value)]));
      return paths.map((path) => values.get(path));
    }),
  };
}

export type Memory = Awaited<ReturnType<typeof readMemory>>;
