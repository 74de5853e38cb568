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

/** The hazard of a group whose tenants have one of these each. */
function sumOf(...hazards) {
  const tenants = hazards.map((hazard, index) => {
    const change = {
      address: "stream/LOG",
      action: "update",
      fields: [],
      hazards: [{ code: "data-loss", detail: "Same.", ...hazard }],
    };
    return groupable(`t${index}`, `t${index}`, "ready", [change], []);
  });
  const grouping = new Grouping(tenants.map(({ member }) => member));
  for (const { member, details } of tenants) grouping.add(member, details);
  return grouping.groups()[0].changes[0].hazards[0];
}

test("a group's hazard says whose its words are, if they differ", () => {
  expect(sumOf({}, {}, {}).detail).toBe("Same.");
  expect(sumOf({}, {}, { detail: "Other." }, { detail: "Another." }).detail).toBe("For t0: Same.");
});

test("a group's hazard has the sizes of all its tenants, and the worst of what cannot be added", () => {
  const saved = { recoverable: true, snapshotBytes: 300 };
  const unsaved = { recoverable: false, unrecoverableReason: "Too large." };
  expect(sumOf(saved, unsaved, saved)).toMatchObject({ ...unsaved, snapshotBytes: 600 });
  expect(sumOf(unsaved, saved)).toMatchObject({ ...unsaved, snapshotBytes: 300 });
  const online = { online: true, expectedWaitMs: 50, redeliveries: 2 };
  const offline = { online: false, expectedWaitMs: 9000, redeliveries: 3 };
  expect(sumOf(online, offline, online)).toMatchObject({ ...offline, redeliveries: 7 });
});

test("a heading shortens a long list of slugs wherever it stands in a condition", () => {
  const list = whereAmong([..."abcdefg"]);
  expect(shortWhere(`(vars.tier == "pro") && !(${list})`)).toBe(
    '(vars.tier == "pro") && !(tenant.slug in ["a","b","c","d","e", and 2 more])',
  );
});
