import { FIELD_TABLES } from "@headgate/shared";
import { expect, test } from "vitest";
import { FIELD_ROWS } from "./cases/fields.ts";
import { CASES } from "./cases/index.ts";
import { runCases } from "./support/runner.ts";

test("every field of every table has a case", () => {
  for (const [kind, table] of Object.entries(FIELD_TABLES))
    expect(Object.keys(FIELD_ROWS[kind]).sort()).toEqual(Object.keys(table).sort());
});

await runCases(CASES);
