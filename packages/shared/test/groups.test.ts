import { expect, test } from "vitest";
import { shortWhere, whereAmong } from "../src/contract/where.ts";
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

test("a group's hazard says whose its words are, if they differ", () => {
  const detailOf = (...details) => {
    const tenants = details.map((detail, index) => {
      const change = {
        address: "stream/LOG",
        action: "update",
        fields: [],
        hazards: [{ code: "interruption", detail }],
      };
      return groupable(`t${index}`, `t${index}`, "ready", [change], []);
    });
    const grouping = new Grouping(tenants.map(({ member }) => member));
    for (const { member, details } of tenants) grouping.add(member, details);
    return grouping.groups()[0].changes[0].hazards[0].detail;
  };
  expect(detailOf("Same.", "Same.", "Same.")).toBe("Same.");
  expect(detailOf("Same.", "Same.", "Other.", "Another.")).toBe("For t0: Same.");
});

test("a heading shortens a long list of slugs wherever it stands in a condition", () => {
  const list = whereAmong([..."abcdefg"]);
  expect(shortWhere(`(vars.tier == "pro") && !(${list})`)).toBe(
    '(vars.tier == "pro") && !(tenant.slug in ["a","b","c","d","e", and 2 more])',
  );
});
