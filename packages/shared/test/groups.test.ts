import { expect, test } from "vitest";
import { Grouping, groupable } from "../src/fleet/groups.ts";

test("beyond the largest groups, tenants that differ only in fields share one, which keeps every hazard", () => {
  const tenants = Object.entries({ aa: 1, bb: 2, cc: 2, dd: 3 }).map(([slug, limit]) => {
    const fields = [{ path: "max_msgs", before: 100, after: limit }];
    const hazards = [{ code: "data-loss", messages: 10 * limit, accuracy: "exact", detail: "Too many." }];
    return groupable(slug, slug, "ready", [{ address: `stream/LOG_${slug}`, action: "update", fields, hazards }], []);
  });
  const grouping = new Grouping(
    tenants.map(({ member }) => member),
    1,
  );
  for (const { member, details } of tenants) grouping.add(member, details);
  const change = { address: "stream/LOG_${tenant.slug}", hazards: [{ code: "data-loss", messages: 40 }] };
  expect(grouping.groups()).toMatchObject([
    { tenants: ["aa", "dd"], abridged: true, changes: [{ ...change, fields: [] }] },
    { tenants: ["bb", "cc"], changes: [{ ...change, fields: [{ after: 2 }] }] },
  ]);
});
