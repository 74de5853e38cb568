import { hash } from "node:crypto";
import { append, own, type SampleFigures } from "@headgate/shared";
import { type Db, Prisma, selectRows } from "../../platform/index.ts";

export interface NewSample {
  id: string;
  tier: number;
  slot: number;
  at: number;
  figures: Map<string, SampleFigures>;
}

const RESOURCES_PER_PART = 200;

const hashOf = (address: string) => Number.parseInt(hash("md5", address).slice(0, 7), 16);

export function savingSamples(samples: NewSample[]): Prisma.Sql {
  const rows = samples.flatMap(({ figures, ...sample }) => {
    const parts = Math.ceil(figures.size / RESOURCES_PER_PART);
    const byPart = new Map<number, [string, SampleFigures][]>();
    for (const entry of figures) append(byPart, parts > 1 ? hashOf(entry[0]) % parts : 0, entry);
    return [...byPart].map(([part, own]) => ({
      ...sample,
      part,
      parts,
      text: JSON.stringify(Object.fromEntries(own)),
    }));
  });
  return Prisma.sql`
    INSERT INTO samples (tenant_id, tier, slot, part, parts, at, figures)
    ${selectRows([
      ["uuid", rows.map(({ id }) => id)],
      ...(["tier", "slot", "part", "parts"] as const).map((key): [string, number[]] => [
        "int",
        rows.map((row) => row[key]),
      ]),
      ["timestamptz", rows.map(({ at }) => new Date(at).toISOString())],
      ["text", rows.map(({ text }) => text)],
    ])}
    ON CONFLICT (tenant_id, tier, slot, part) DO UPDATE SET parts = excluded.parts, at = excluded.at, figures = excluded.figures`;
}

/** Oldest first. */
export async function readSamples(db: Db, tenantId: string, address: string, since: Date) {
  const rows = await db.$queryRaw<{ at: Date; figures: string }[]>`
    SELECT at, figures FROM samples
    WHERE tenant_id = ${tenantId}::uuid AND at >= ${since} AND part = ${hashOf(address)}::int % parts ORDER BY at`;
  return rows.flatMap(({ at, figures: text }) => {
    const figures = own(JSON.parse(text) as Record<string, SampleFigures>, address);
    return figures ? { at: at.getTime(), figures } : [];
  });
}
