import { expect, test } from "vitest";
import { keptOf, nameOf } from "../../apps/api/src/features/backups/own/stored.ts";
import { kinOf, offsetOf } from "../../apps/api/src/features/backups/slots.ts";

const DAY = 86_400_000;

test("streams are spread over the period", () => {
  const hours = Array.from({ length: 2400 }, (_, index) => offsetOf(kinOf(`t${index}`, new Map())("ORDERS"), DAY)).map(
    (offset) => Math.floor(offset / 3_600_000),
  );
  for (let hour = 0; hour < 24; hour++) expect(hours.filter((each) => each === hour).length).toBeGreaterThan(60);
});

test("a copy goes just before its origin, and streams may source each other", () => {
  const kin = kinOf(
    "acme",
    new Map(
      Object.entries({
        ORDERS: {},
        MIRROR: { mirror: { name: "ORDERS" } },
        ALL: { sources: [{ name: "MIRROR" }] },
        EAST: { sources: [{ name: "WEST" }] },
        WEST: { sources: [{ name: "EAST" }] },
      }),
    ),
  );
  const lead = (stream: string) => offsetOf(kin("ORDERS"), DAY) - offsetOf(kin(stream), DAY);
  expect([lead("MIRROR"), lead("ALL")]).toEqual([10_000, 20_000]);
  expect(kin("EAST").family).toBe(kin("WEST").family);
});

test("a busy day's own backups leave the last of each earlier day", () => {
  const hourMs = 3_600_000;
  const at = (hours: number[]) => hours.map((hour) => nameOf("a", new Date(hour * hourMs)));
  const kept = keptOf(at([0, 24, 30, 48, 72, 73, 74, 75]), { everyMs: 24 * hourMs, keep: 3 }, new Date(0));
  expect(kept).toEqual(at([30, 48, 73, 74, 75]));
});
