import { FIELD_TABLES, SCHEMAS } from "@headgate/shared";
import { expect, test } from "vitest";
import { FIELD_ROWS } from "./cases/fields.ts";
import { CASES } from "./cases/index.ts";
import { runCases } from "./support/runner.ts";

test("every field of every table has a case, but for accounts and their parts, which have their own", () => {
  for (const [kind, table] of Object.entries(FIELD_TABLES).filter(([kind]) => !SCHEMAS[kind].inClaims))
    expect(Object.keys(FIELD_ROWS[kind]).sort()).toEqual(
      Object.keys(table)
        .filter((key) => !table[key].resolved)
        .sort(),
    );
});

await runCases(CASES);
